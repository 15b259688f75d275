#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "attune/files.hpp"
#include "attune/formats/table.hpp"
#include "attune/text.hpp"
#include "readers.hpp"

namespace attune {
namespace {

std::vector<Series> read_by_kind(const std::filesystem::path& file) {
  const std::string extension = fold_case(file.extension().string());
  if (extension != ".ts" && extension != ".tsv") return read_series_table(file);
  const std::string text = read_text(file, 256 * megabyte);
  if (extension == ".ts") return read_ts(text, file.string());
  std::string_view rest = trim(text);
  const bool has_header = fold_case(take_line(rest)).contains("sequence");
  return has_header ? read_series_table(file) : read_ucr(text, file.string());
}

}  // namespace

double number_or_gap(std::string_view cell, const Location& where) {
  if (const auto number = parse_number(trim(cell))) return *number;
  if (Table::is_gap(cell)) return NAN;
  throw InputError(where, fmt::format("'{:.40}' is not a number", cell),
                   "Write it like 1234.5, or NaN where a value is missing.");
}

std::vector<Series> read_series(const std::filesystem::path& file) {
  std::vector<Series> all = read_by_kind(file);
  if (all.empty())
    throw InputError({file.string()}, "the file holds no series", "Give it at least one.");
  for (const Series& series : all) {
    if (std::ranges::all_of(series.values, [](double value) { return std::isnan(value); }))
      throw InputError(series.where, "this series has no values", "Fill it in, or remove it.");
  }
  return all;
}

}  // namespace attune
