#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "attune/formats/table.hpp"
#include "attune/text.hpp"
#include "readers.hpp"

namespace attune {
namespace {

void add_time(const Table& table, const Table::Row& row, std::size_t column, Series& series) {
  const double time = table.number(row, column);
  if (!series.times.empty() && time <= series.times.back()) {
    throw InputError(table.where(row),
                     fmt::format("the time {} does not follow {} in the sequence '{}'", time,
                                 series.times.back(), series.id),
                     "Sort the rows by time, and give each sequence a name of its own.");
  }
  series.times.push_back(time);
}

/// Whether a column holds words, such as remarks or names. One cell that starts as a number or as a
/// spreadsheet's error does makes it a channel, so that "1.5 m" is refused and not left out.
bool holds_words(const Table& table, std::size_t column) {
  bool has_word = false;
  for (const Table::Row& row : table.rows()) {
    const std::string& cell = row.cells[column];
    if (is_gap(cell)) continue;
    if (trim(cell).find_first_of("0123456789+-.,(#") == 0 || cell.starts_with("−")) return false;
    has_word = true;
  }
  return has_word;
}

}  // namespace

std::vector<Series> read_series_table(const std::filesystem::path& file) {
  const Table table(file, {"sequence"});
  const std::size_t sequence = table.column("sequence");
  const auto time = table.find("time");
  const auto label = table.find("label");
  std::vector<std::size_t> channels;
  for (std::size_t i = 0; i < table.columns().size(); ++i) {
    // A column with no name is the row numbers that pandas and R write.
    if (i == sequence || i == time || i == label || table.columns()[i].empty()) continue;
    channels.push_back(i);
  }
  if (channels.empty()) {
    throw InputError({file.string(), 1}, "the header names no channel",
                     "Add a column for each, beside sequence, time and label.");
  }
  // With no other channel, the words are refused by their line.
  const auto is_words = [&](std::size_t column) { return holds_words(table, column); };
  if (!std::ranges::all_of(channels, is_words)) std::erase_if(channels, is_words);
  std::vector<std::string> names(channels.size());
  std::ranges::transform(channels, names.begin(),
                         [&](std::size_t i) { return table.columns()[i]; });

  std::vector<Series> all;
  std::map<std::string, std::size_t> places;
  for (const Table::Row& row : table.rows()) {
    const std::string& id = row.cells[sequence];
    if (id.empty())
      throw InputError(table.where(row), "the row names no sequence", "Name it on every row.");
    const auto [place, is_new] = places.try_emplace(id, all.size());
    if (is_new) {
      all.push_back(
          {.id = id, .channels = names.size(), .channel_names = names, .where = table.where(row)});
    }
    Series& series = all[place->second];
    if (time) add_time(table, row, *time, series);
    if (label && (is_new || series.stretches.back().label != row.cells[*label]))
      series.stretches.push_back({row.cells[*label], series.size()});
    for (const std::size_t column : channels)
      series.values.push_back(is_gap(row.cells[column]) ? NAN : table.number(row, column));
  }
  for (Series& series : all) {
    // A label on the first row alone is the whole sequence's.
    auto& stretches = series.stretches;
    if (stretches.size() == 2 && stretches[1].first == 1 && stretches[1].label.empty())
      stretches.pop_back();
  }
  return all;
}

}  // namespace attune
