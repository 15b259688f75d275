#pragma once

#include <optional>

#include "attune/messages/map.hpp"
#include "attune/random.hpp"

namespace attune {

/// A random point of the map that suits. Empty if many draws find none.
std::optional<Point> draw_spot(const OccupancyMap& map, Random& random, const auto& suits) {
  for (int draws = 0; draws < 10'000; ++draws) {
    const Point spot = map.from_grid({random.uniform(0, map.width), random.uniform(0, map.height)});
    if (suits(spot)) return spot;
  }
  return std::nullopt;
}

}  // namespace attune
