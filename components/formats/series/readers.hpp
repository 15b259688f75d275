#pragma once

#include "attune/formats/series.hpp"

namespace attune {

std::vector<Series> read_ts(std::string_view text, const std::string& file);
std::vector<Series> read_ucr(std::string_view text, const std::string& file);
std::vector<Series> read_series_table(const std::filesystem::path& file);

/// A number, or NaN for a gap. Throws InputError for anything else.
double number_or_gap(std::string_view cell, const Location& where);

}  // namespace attune
