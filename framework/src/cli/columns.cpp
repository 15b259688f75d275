#include "cli/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "attune/text.hpp"

namespace attune::cli {
namespace {

constexpr std::size_t most_items = 60;

Rows table_of(const std::vector<Value>& items) {
  Rows rows;
  if (items.front().is_map()) rows.push_back(names_of(items.front().entries()));
  for (std::size_t i = 0; i < std::min(items.size(), most_items); ++i) {
    auto& row = rows.emplace_back();
    if (items[i].is_map()) {
      for (const Value::Entry& entry : items[i].entries()) row.push_back(in_brief(entry.value));
    } else {
      for (const Value& cell : items[i].items()) row.push_back(in_brief(cell));
    }
  }
  if (items.size() > most_items)
    rows.push_back({fmt::format("and {} more", items.size() - most_items)});
  return rows;
}

}  // namespace

std::string columns(const Rows& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    // A row's last cell may run on without pushing the other rows' cells along.
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("  {:{}}", row[i], widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string in_brief(const Value& value) {
  if (value.is_null()) return "none";
  if (value.is_scalar()) {
    const bool is_fraction = value.kind() == Value::Kind::plain && value.text().contains('.');
    const auto number = is_fraction ? parse_number(value.text()) : std::nullopt;
    return number ? fmt::format("{:.5g}", *number) : value.text();
  }
  std::vector<std::string> pieces;
  if (value.is_list()) {
    for (const Value& item : value.items()) pieces.push_back(in_brief(item));
  } else {
    for (const auto& entry : value.entries())
      pieces.push_back(entry.name + ": " + in_brief(entry.value));
  }
  if (pieces.size() > most_items) {
    pieces[most_items] = fmt::format("and {} more", pieces.size() - most_items);
    pieces.resize(most_items + 1);
  }
  return value.is_list() ? "[" + join(pieces, ", ") + "]" : "{" + join(pieces, ", ") + "}";
}

std::string outline(const Value& map) {
  const auto is_row = [](const Value& item) { return item.is_map() || item.is_list(); };
  Rows simple;
  std::string sections;
  for (const auto& [name, value, where] : map.entries()) {
    if (value.is_map() && !value.entries().empty()) {
      Rows rows;
      for (const auto& entry : value.entries()) rows.push_back({entry.name, in_brief(entry.value)});
      sections += "\n" + name + "\n" + columns(rows);
    } else if (value.is_list() && !value.items().empty() &&
               std::ranges::all_of(value.items(), is_row)) {
      sections += "\n" + name + "\n" + columns(table_of(value.items()));
    } else {
      simple.push_back({name, in_brief(value)});
    }
  }
  return columns(simple) + sections;
}

}  // namespace attune::cli
