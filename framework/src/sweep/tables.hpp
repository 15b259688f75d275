#pragma once

#include <filesystem>

#include "sweep/figure.hpp"
#include "sweep/journal.hpp"

namespace attune::sweep {

/// Writes results.csv, summary.csv and differences.csv.
void write_tables(const std::filesystem::path& folder, const SweepResults& results);

/// Writes curves.csv. Returns a figure of each curve's mean and interval in each condition.
std::vector<LineFigure> write_curves(const std::filesystem::path& folder,
                                     const SweepResults& results, const Journal& journal);

}  // namespace attune::sweep
