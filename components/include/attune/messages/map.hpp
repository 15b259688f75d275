#pragma once

#include "attune/error.hpp"
#include "attune/messages/geometry.hpp"

namespace attune {

/// A floor plan, laid out as in ROS: row by row, from the cell whose outer corner is at `origin`.
struct OccupancyMap {
  static constexpr std::int8_t free = 0;
  static constexpr std::int8_t occupied = 100;
  static constexpr std::int8_t unknown = -1;
  static constexpr std::int32_t max_side = 16'384;

  std::int32_t width = 0;
  std::int32_t height = 0;
  double resolution = 1;  ///< The side of a cell.
  Pose origin;
  bool y_down = false;             ///< Only how to draw it: true for MovingAI maps.
  std::vector<std::int8_t> cells;  ///< From free to occupied, or unknown.
  ATTUNE_MESSAGE(OccupancyMap, width, height, resolution, origin, y_down, cells)

  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  static bool blocks(std::int8_t cell) { return cell < free || cell >= occupied; }
  /// Occupied, unknown or off the map.
  bool is_blocked(int x, int y) const { return !contains(x, y) || blocks(cells[index(x, y)]); }

  /// To grid units, in which cell (x, y) is the unit square centred on (x, y).
  Point to_grid(Point point) const {
    return (1 / resolution) * rotated(point - origin.position(), -origin.yaw) - Point{0.5, 0.5};
  }
  Point from_grid(Point cell) const {
    return origin.position() + rotated(resolution * (cell + Point{0.5, 0.5}), origin.yaw);
  }
};

/// Throws InputError unless the map is whole, and within the limit of size.
inline void check_map(const OccupancyMap& map) {
  const std::string size = std::to_string(map.width) + " by " + std::to_string(map.height);
  if (std::min(map.width, map.height) < 1 ||
      std::max(map.width, map.height) > OccupancyMap::max_side) {
    throw InputError(
        {}, "the map is " + size + " cells",
        "Use one of 1 to " + std::to_string(OccupancyMap::max_side) + " cells a side.");
  }
  if (map.cells.size() != map.index(0, map.height)) {
    throw InputError(
        {}, "the map has " + std::to_string(map.cells.size()) + " cells, and its size is " + size,
        "Give every cell once.");
  }
  if (!std::isnormal(map.resolution) || map.resolution < 0 || !is_finite(map.origin)) {
    throw InputError({}, "the map's resolution or origin is not usable",
                     "Give finite numbers, and a resolution above 0.");
  }
}

struct Place {
  std::string name;
  Point position;
  ATTUNE_MESSAGE(Place, name, position)
};

/// The named places on a map.
struct Places {
  std::vector<Place> places;
  ATTUNE_MESSAGE(Places, places)
};

}  // namespace attune
