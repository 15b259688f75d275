#pragma once

#include "attune/registry.hpp"

namespace attune {

/// Adds the ros.* components, which join a ROS 2 domain when their run starts. This library is
/// built only where Fast DDS is found.
ATTUNE_API void add_ros(Registry& registry);

}  // namespace attune
