#include "sweep/tables.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "attune/files.hpp"
#include "attune/spreadsheet.hpp"
#include "sweep/mean_curves.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;
using Row = std::vector<std::string>;

std::string cell(const std::string& text) { return spreadsheet_text(text); }

/// With as many digits as tell it from every other double.
std::string cell(double number) { return std::isfinite(number) ? fmt::to_string(number) : ""; }

Row operator+(Row row, const Row& more) {
  row.append_range(more);
  return row;
}

Row cells(const std::vector<std::string>& texts) {
  Row row;
  for (const std::string& text : texts) row.push_back(cell(text));
  return row;
}

/// The names as columns, with a prefix on those that another column has.
Row columns_for(const std::vector<std::string>& names, const Row& others,
                const std::string& prefix) {
  const std::set<std::string> taken(others.begin(), others.end());
  Row row;
  for (const std::string& name : names)
    row.push_back(cell(taken.contains(name) ? prefix + name : name));
  return row;
}

std::string header(const Row& before, const SweepResults& results, const Row& after) {
  return csv_line(before + columns_for(results.keys, before + after, "set.") + after);
}

Row cells(const Estimate& estimate) {
  return {std::to_string(estimate.count), cell(estimate.mean), cell(estimate.deviation),
          cell(estimate.low), cell(estimate.high)};
}

Row run_cells(const SweepResults& results, std::size_t run) {
  const std::size_t seeds = results.seeds.size();
  return Row{std::to_string(results.seeds[run % seeds])} +
         cells(results.conditions[run / seeds].values);
}

std::string runs_table(const SweepResults& results) {
  const Row last{"status", "problem"};
  const Row metrics =
      columns_for(names_of(results.metrics), Row{"seed"} + results.keys + last, "metric.");
  std::string table = header({"seed"}, results, metrics + last);
  for (std::size_t i = 0; i < results.runs.size(); ++i) {
    const Run& run = results.runs[i];
    Row row = run_cells(results, i);
    for (const double value : run.metrics) row.push_back(cell(value));
    row.emplace_back(name_of(run.status));
    row.push_back(cell(join(split(run.error, "\n"), " ")));
    table += csv_line(row);
  }
  return table;
}

std::string summary_table(const SweepResults& results) {
  std::string table = header({}, results, {"metric", "n", "mean", "sd", "low", "high"});
  for (const SweepResults::Metric& metric : results.metrics) {
    for (std::size_t i = 0; i < results.conditions.size(); ++i) {
      table += csv_line(cells(results.conditions[i].values) + Row{cell(metric.name)} +
                        cells(Estimate::of(results.values(metric.name, i))));
    }
  }
  return table;
}

std::string differences_table(const SweepResults& results) {
  std::string table =
      csv_line({"metric", "condition", "baseline", "n", "mean", "sd", "low", "high", "p"});
  for (const auto& [metric, condition, baseline, estimate] : results.differences) {
    table += csv_line(cells({results.metrics[metric].name, results.conditions[condition].label,
                             results.conditions[baseline].label}) +
                      cells(estimate) + Row{cell(estimate.p_value())});
  }
  return table;
}

}  // namespace

void write_tables(const fs::path& folder, const SweepResults& results) {
  write_atomically(folder / "results.csv", runs_table(results));
  write_atomically(folder / "summary.csv", summary_table(results));
  write_atomically(folder / "differences.csv", differences_table(results));
}

std::vector<LineFigure> write_curves(const fs::path& folder, const SweepResults& results,
                                     const Journal& journal) {
  // It may be far larger than the memory, so it is written as it is made.
  const fs::path draft = folder / "curves.csv.part";
  std::ofstream file(draft, std::ios::binary);
  file << header({"seed"}, results, {"component", "view", "line", "axis", "x", "y"});
  MeanCurves means(results);
  for (std::size_t run = 0; run < results.runs.size(); ++run) {
    for (const Curve& curve : journal.curves_of(run)) {
      std::string start = csv_line(run_cells(results, run) +
                                   cells({curve.component, curve.view, curve.line, curve.axis}));
      start.pop_back();
      for (const auto& [x, y] : curve.points) file << fmt::format("{},{},{}\n", start, x, y);
      means.add(run / results.seeds.size(), curve);
    }
  }
  file.close();
  if (!file) throw write_failure(draft);
  fs::rename(draft, folder / "curves.csv");
  return means.figures();
}

}  // namespace attune::sweep
