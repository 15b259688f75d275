#include "sweep/mean_curves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace attune::sweep {
namespace {

using Points = std::vector<std::array<double, 2>>;

constexpr std::size_t most_positions = 150;

/// Those of the curves themselves if they are few, and otherwise evenly spaced ones.
std::set<double> positions_for(const std::vector<Points>& curves) {
  std::set<double> positions;
  for (const Points& curve : curves) {
    for (const auto& point : curve) {
      if (positions.size() <= most_positions) positions.insert(point[0]);
    }
    positions.insert({curve.front()[0], curve.back()[0]});
  }
  if (positions.size() <= most_positions) return positions;
  std::set<double> even;
  for (std::size_t i = 0; i <= most_positions; ++i) {
    even.insert(std::lerp(*positions.begin(), *positions.rbegin(),
                          static_cast<double>(i) / most_positions));
  }
  return even;
}

/// NaN outside the curve.
double value_at(const Points& curve, double x) {
  const auto after = std::ranges::lower_bound(curve, x, {}, [](const auto& p) { return p[0]; });
  if (after == curve.end()) return NAN;
  const auto [right, high] = *after;
  if (right == x) return high;
  if (after == curve.begin()) return NAN;
  const auto [left, low] = after[-1];
  return std::lerp(low, high, (x - left) / (right - left));
}

}  // namespace

void MeanCurves::add(std::size_t condition, const Curve& curve) {
  if (condition != condition_) settle();
  condition_ = condition;
  if (curve.points.empty() || condition >= most_series) return;
  of_seeds_[{curve.component, curve.view, curve.line, curve.axis}].push_back(curve.points);
}

void MeanCurves::settle() {
  for (const auto& [name, curves] : of_seeds_) {
    const auto& [component, view, line, axis] = name;
    LineFigure& figure = figures_[name];
    figure.title = fmt::format("{}: {}: {}", component, view, line);
    figure.x_label = axis;
    figure.y_label = line;
    auto& series = figure.series.emplace_back();
    series.label = results_.conditions[condition_].label;
    series.style = condition_;
    for (const double x : positions_for(curves)) {
      std::vector<double> values;
      for (const Points& curve : curves) values.push_back(value_at(curve, x));
      series.points.push_back({x, Estimate::of(values)});
    }
  }
  of_seeds_.clear();
}

std::vector<LineFigure> MeanCurves::figures() {
  settle();
  std::vector<LineFigure> all;
  for (const auto& [name, figure] : figures_) all.push_back(figure);
  return all;
}

}  // namespace attune::sweep
