#pragma once

#include "attune/registry.hpp"

namespace attune {

/// Adds io.map and io.places. Recordings then have maps, poses, paths and images in the standard
/// types of ROS 2 as well.
ATTUNE_API void add_io(Registry& registry);

}  // namespace attune
