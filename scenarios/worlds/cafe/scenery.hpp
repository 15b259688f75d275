#pragma once

#include "attune/superposition.hpp"
#include "components.hpp"

namespace attune {

/// The arena's floor, with a wall round it and its tables as obstacles.
OccupancyMap floor_plan(const Arena& arena);

/// The hall from above, for the report.
std::vector<MapLayer::Shape> scenery(const Arena& arena, const Menu& menu, const Place& dock);

}  // namespace attune
