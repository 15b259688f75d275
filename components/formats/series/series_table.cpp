#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "attune/formats/table.hpp"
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

}  // namespace

std::vector<Series> read_series_table(const std::filesystem::path& file) {
  const Table table(file, {"sequence"});
  const std::size_t sequence = table.column("sequence");
  const auto time = table.find("time");
  const auto label = table.find("label");
  const auto channels = table.columns_of_numbers({"sequence", "time", "label"});
  if (channels.empty() && !table.rows().empty()) {
    throw InputError({file.string()}, "the header names no channel that holds numbers",
                     "Add a column for each, beside sequence, time and label.");
  }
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
      series.values.push_back(Table::is_gap(row.cells[column]) ? NAN : table.number(row, column));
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
