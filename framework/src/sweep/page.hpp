#pragma once

#include "sweep/figure.hpp"
#include "sweep/plan.hpp"

namespace attune::sweep {

/// Writes report.html, which needs no other file and has no script, and its figures in figures/.
void write_report(const Plan& plan, const SweepResults& results,
                  const std::vector<LineFigure>& curves, const Value& record);

}  // namespace attune::sweep
