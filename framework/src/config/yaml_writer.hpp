#pragma once

#include <string>

#include "attune/value.hpp"

namespace attune {

/// The text of an agent or scenario. Nothing in it is taken for a `$parameter`.
std::string to_yaml(const Value& root);

}  // namespace attune
