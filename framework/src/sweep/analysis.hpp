#pragma once

#include "sweep/plan.hpp"

namespace attune::sweep {

/// Throws InputError if an expectation over the sweep names a key or value that the scenario lacks.
/// Such a one would otherwise never be tested.
void check_expectations(const Plan& plan);

/// The runs with their paired differences, and the verdicts on the scenario's expectations.
SweepResults analyse(const Plan& plan, std::vector<SweepResults::Run> runs);

}  // namespace attune::sweep
