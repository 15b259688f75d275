#include "attune/formats/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "../language/spellings.hpp"
#include "attune/files.hpp"
#include "attune/text.hpp"

namespace attune {
namespace {

constexpr std::size_t max_file_size = 256 * megabyte;
constexpr std::size_t max_line_size = megabyte;
constexpr int max_header_line = 30;

/// "Start X" and "start-x" both stand for start_x.
std::string plain_name(const std::string& heading) {
  std::string name = heading;
  std::erase(name, '"');
  name = fold_case(trim(name));
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return name;
}

/// A field takes 32 times the room of its separator, so an endless line is refused unparsed.
std::string_view take_checked_line(std::string_view& text, const std::string& file, int number) {
  const std::string_view line = take_line(text);
  if (line.size() > max_line_size) {
    throw InputError({file, number}, "the line is longer than the limit of 1 MB",
                     "Check that the file is a table, with a line for each row.");
  }
  return line;
}

struct Layout {
  std::string_view text;  ///< From the header on.
  int line = 1;
  char separator = ',';
};

Layout find_header(std::string_view text, const std::vector<std::string>& required,
                   const std::string& file) {
  Location nearest{file, 1};
  std::vector<std::string> fewest_missing = required;
  const bool is_empty = trim(text).empty();
  for (int number = 1; number <= max_header_line && !text.empty(); ++number) {
    const std::string_view from_here = text;
    const std::string_view line = take_checked_line(text, file, number);
    for (const char separator : {',', ';', '\t'}) {
      std::vector<std::string> missing = required;
      for (const std::string& cell : split(line, {&separator, 1})) {
        const std::string heading = plain_name(cell);
        if (heading.empty()) continue;
        std::erase_if(missing, [&](const auto& name) { return plain_name(name) == heading; });
      }
      if (missing.empty()) return {from_here, number, separator};
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = missing;
        nearest.line = number;
      }
    }
  }
  throw InputError(nearest,
                   is_empty ? "the file is empty"
                            : "the header has no column '" + join(fewest_missing, "' or '") + "'",
                   "Start with a line that names the columns: " + join(required, ",") + ".");
}

std::vector<Table::Row> parse_rows(Layout layout, const std::string& file) {
  struct Parse {
    std::vector<Table::Row> rows;
    Table::Row row;
    int line = 0;
  } parse;
  const auto on_cell = [](void* bytes, std::size_t size, void* state) {
    auto& self = *static_cast<Parse*>(state);
    if (self.row.cells.empty()) self.row.line = self.line;
    self.row.cells.emplace_back(static_cast<const char*>(bytes), size);
  };
  const auto on_row = [](int /*ending*/, void* state) {
    auto& self = *static_cast<Parse*>(state);
    if (!std::ranges::all_of(self.row.cells, &std::string::empty)) self.rows.push_back(self.row);
    self.row.cells.clear();
  };

  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);  // Or an unclosed quote swallows later rows.
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(layout.separator));
  const auto refuse = [&] {
    throw InputError({file, parse.rows.empty() ? layout.line : parse.rows.back().line + 1},
                     "a quote in this row is stray or never closed",
                     R"(Put the whole field in quotes, and write each quote inside it twice: "".)");
  };
  for (parse.line = layout.line; !layout.text.empty(); ++parse.line) {
    const std::string_view line = take_checked_line(layout.text, file, parse.line);
    if (csv_parse(&parser, line.data(), line.size(), on_cell, on_row, &parse) != line.size())
      refuse();
  }
  --parse.line;
  if (csv_fini(&parser, on_cell, on_row, &parse) != 0) refuse();
  return std::move(parse.rows);
}

std::optional<double> parse_with_comma(std::string text) {
  if (text.contains('.')) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  return parse_number(trim(text));
}

}  // namespace

Table::Table(const std::filesystem::path& file, const std::vector<std::string>& required_columns)
    : file_(file.string()) {
  const std::string text = read_text(file, max_file_size);
  const Layout layout = find_header(text, required_columns, file_);
  rows_ = parse_rows(layout, file_);
  take_header(std::move(rows_.front()));
  rows_.erase(rows_.begin());
  for (const std::string& name : required_columns) {
    if (!find(name))
      throw InputError({file_, layout.line}, "the column '" + name + "' is inside a quoted field",
                       "Check the quotes in the header.");
  }
  for (Row& row : rows_) fit_to_header(row);
  Spellings spellings;
  for (Row& row : rows_) {
    for (std::string& cell : row.cells) spellings.unify(cell);
  }
  find_decimal_commas(layout.separator);
}

void Table::take_header(Row header) {
  while (header.cells.back().empty()) header.cells.pop_back();
  std::set<std::string> seen;
  for (const std::string& name : header.cells) {
    if (!name.empty() && !seen.insert(plain_name(name)).second) {
      throw InputError(where(header), "two columns are called '" + name + "'",
                       "Rename or remove one.");
    }
  }
  columns_ = std::move(header.cells);
}

void Table::fit_to_header(Row& row) const {
  while (row.cells.size() > columns_.size() && row.cells.back().empty()) row.cells.pop_back();
  if (row.cells.size() != columns_.size()) {
    throw InputError(
        where(row),
        fmt::format("the row has {} fields, and the header {}", row.cells.size(), columns_.size()),
        "Give every row one field for each column, in quotes if it holds the separator.");
  }
}

void Table::find_decimal_commas(char separator) {
  has_decimal_comma_.resize(columns_.size());
  for (const Row& row : rows_) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string& cell = row.cells[i];
      const std::size_t comma = cell.find(',');
      if (comma == std::string::npos || !parse_with_comma(cell)) continue;
      // "1,234" may be a thousand and more, except where semicolons show a decimal-comma locale.
      const bool may_be_thousands = cell.size() - comma == 4 && !cell.starts_with("0,");
      if (separator == ';' || !may_be_thousands) has_decimal_comma_[i] = true;
    }
  }
}

std::optional<std::size_t> Table::find(const std::string& name) const {
  const auto found = std::ranges::find(columns_, plain_name(name), plain_name);
  return found == columns_.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - columns_.begin());
}

bool Table::is_gap(std::string_view cell) {
  static constexpr std::string_view marks[] = {"", "?", "NaN", "nan", "NAN", "-nan", "NA", "#N/A"};
  return std::ranges::contains(marks, trim(cell));
}

/// One cell that starts as a number or as a spreadsheet's error does is enough, so that "1.5 m" is
/// refused and not left out.
bool Table::holds_numbers(std::size_t column) const {
  bool has_word = false;
  bool has_marked_gap = false;
  for (const Row& row : rows_) {
    const std::string_view cell = trim(row.cells[column]);
    if (is_gap(cell)) {
      has_marked_gap |= !cell.empty();
      continue;
    }
    const std::size_t digit = cell.find_first_of("0123456789");
    if (cell.starts_with('#') || (digit != cell.npos && digit == cell.find_first_not_of("+-.,(−")))
      return true;
    has_word = true;
  }
  return has_marked_gap && !has_word;
}

std::vector<std::size_t> Table::columns_of_numbers(const std::vector<std::string>& except) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    // A column with no name is the row numbers that pandas and R write.
    const std::string name = plain_name(columns_[i]);
    if (!name.empty() && !std::ranges::contains(except, name) && holds_numbers(i))
      found.push_back(i);
  }
  return found;
}

std::filesystem::path Table::path(const Row& row, std::size_t column) const {
  std::string name(trim(row.cells[column]));
  std::ranges::replace(name, '\\', '/');  // As a list made on Windows has them.
  return std::filesystem::path(file_).parent_path() / name;
}

double Table::number(const Row& row, std::size_t column) const {
  const std::string& cell = row.cells[column];
  if (const auto number =
          has_decimal_comma_[column] ? parse_with_comma(cell) : parse_number(trim(cell))) {
    return *number;
  }
  throw InputError(
      where(row),
      fmt::format("'{:.40}' in the column '{}' is not a number", cell, columns_[column]),
      fmt::format("Write it like {}, with no thousands separator or unit.",
                  has_decimal_comma_[column] ? "1234,5 as the column's others are" : "1234.5"));
}

}  // namespace attune
