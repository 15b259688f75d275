#pragma once

#include <map>
#include <string>

#include "config/blueprint.hpp"

namespace attune {

constexpr const char* outermost_file = "agent.yaml";

/// The reverse of read_blueprint: a file for each agent, by name, all for one folder. The nesting
/// stays, since it names the random streams, the metrics and the saved state.
std::map<std::string, Value> unfold(const Blueprint& blueprint);

}  // namespace attune
