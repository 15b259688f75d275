#pragma once

#include <array>
#include <map>

#include "sweep/figure.hpp"
#include "sweep/journal.hpp"

namespace attune::sweep {

/// Averages each curve over the seeds of each condition.
class MeanCurves {
 public:
  explicit MeanCurves(const SweepResults& results) : results_(results) {}

  /// Conditions must come in order: only one's curves are held at a time.
  void add(std::size_t condition, const Curve& curve);
  /// One for each line of each view, with a series for each condition.
  std::vector<LineFigure> figures();

 private:
  using Name = std::array<std::string, 4>;  ///< Component, view, line and axis.
  void settle();

  const SweepResults& results_;
  std::size_t condition_ = 0;
  std::map<Name, std::vector<std::vector<std::array<double, 2>>>> of_seeds_;
  std::map<Name, LineFigure> figures_;
};

}  // namespace attune::sweep
