#pragma once

#include "attune/scenario.hpp"
#include "runtime/system.hpp"

namespace attune {

/// Throws InputError if the file is an agent.
void require_scenario(const Assembly& assembly, const std::filesystem::path& file);

/// Runs a scenario to its end in simulated time, and stops its components.
void simulate(System& system, const Settings& settings);

/// The metrics as they stand, beside what is expected of them.
Outcome score(const System& system);

}  // namespace attune
