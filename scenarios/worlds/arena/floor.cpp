#include "floor.hpp"

#include <algorithm>
#include <cmath>

namespace attune {

using Shape = MapLayer::Shape;

OccupancyMap floor_plan(const Arena& arena, Surround surround) {
  const int side = surround == Surround::wall ? 84 : 96;  // The floor itself is 80 cells.
  const double cell = arena.pace() / 4;
  OccupancyMap map{side, side, cell, {-cell * side / 2, -cell * side / 2}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Point point = map.from_grid({static_cast<double>(x), static_cast<double>(y)});
      const bool is_table = std::ranges::any_of(arena.tables, [&](const auto& table) {
        return std::max(std::abs(point.x - table[0]), std::abs(point.y - table[1])) <
               Arena::table_reach * arena.pace();
      });
      const auto [nearer, farther] = std::minmax({std::abs(point.x), std::abs(point.y)});
      const bool is_surround = (surround == Surround::wall ? farther : nearer) > arena.size / 2;
      map.cells.push_back(is_table || is_surround ? OccupancyMap::occupied : OccupancyMap::free);
    }
  }
  return map;
}

Shape square(Point centre, double reach, std::string colour, Shape::Kind kind) {
  Shape shape{.kind = kind, .colour = std::move(colour)};
  for (const Point corner : {Point{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 1}})
    shape.points.push_back({centre.x + reach * corner.x, centre.y + reach * corner.y});
  return shape;
}

Shape floor_edge(const Arena& arena) {
  return square({}, arena.size / 2, "#868e96", Shape::Kind::line);
}

}  // namespace attune
