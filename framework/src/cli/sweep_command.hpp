#pragma once

#include "attune/sweep.hpp"
#include "cli/command.hpp"

namespace attune::cli {

/// The flags that say what to do with the runs that a folder already has, and how many run at once.
std::vector<Flag> with_sweep_flags(std::vector<Flag> flags);

/// A sweep with those flags and --set applied, which tells of its progress on the console.
Sweep sweep_for(const Call& call);

/// Lists the runs that did not end, on standard error. Returns whether there were any.
bool list_failures(const SweepResults& results, const Console& console);

}  // namespace attune::cli
