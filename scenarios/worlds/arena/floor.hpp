#pragma once

#include "attune/messages/map.hpp"
#include "attune/superposition.hpp"
#include "attune/views.hpp"

namespace attune {

/// What stands outside an arena's floor: a cube at each corner, or a wall all round.
enum class Surround : std::uint8_t { landmarks, wall };

/// With the tables as obstacles.
OccupancyMap floor_plan(const Arena& arena, Surround surround);

/// For the report.
MapLayer::Shape square(Point centre, double reach, std::string colour,
                       MapLayer::Shape::Kind kind = MapLayer::Shape::Kind::area);
MapLayer::Shape floor_edge(const Arena& arena);

}  // namespace attune
