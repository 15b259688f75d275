#pragma once

#include "components.hpp"
#include "worlds/arena/floor.hpp"

namespace attune {

/// The hall from above, for the report.
std::vector<MapLayer::Shape> scenery(const Arena& arena, const Menu& menu, const Place& dock);

}  // namespace attune
