#pragma once

#include "runtime/system.hpp"

namespace attune {

/// What all the components have learned while running. It is a model of type "state", whose each
/// tensor holds one component's own.
Model gather_state(const System& system);

/// From a state file, or from a recording: that has none if its run started afresh.
std::optional<Model> read_state(const std::filesystem::path& file);

/// Throws InputError if any of it has no place in this system: saving again would lose that.
void restore_state(System& system, const Model& state);

}  // namespace attune
