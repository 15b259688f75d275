#include "scenery.hpp"

#include <algorithm>

namespace attune {
namespace {

using Shape = MapLayer::Shape;

Shape square(Point centre, double reach, std::string colour, Shape::Kind kind = Shape::Kind::area) {
  Shape shape{.kind = kind, .colour = std::move(colour)};
  for (const Point corner : {Point{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 1}})
    shape.points.push_back({centre.x + reach * corner.x, centre.y + reach * corner.y});
  return shape;
}

Shape marker(const Place& place, std::string label, std::string colour) {
  return {.points = {{place.position.x, place.position.y}},
          .radius = 0.09,
          .label = std::move(label),
          .colour = std::move(colour)};
}

}  // namespace

OccupancyMap floor_plan(const Arena& arena) {
  constexpr int side = 84;  // 80 cells of floor, and the wall.
  const double cell = arena.pace() / 4;
  OccupancyMap map{side, side, cell, {-cell * side / 2, -cell * side / 2}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Point point = map.from_grid({static_cast<double>(x), static_cast<double>(y)});
      const auto off = [&](const std::array<double, 2>& centre) {
        return std::max(std::abs(point.x - centre[0]), std::abs(point.y - centre[1]));
      };
      const bool is_table = std::ranges::any_of(arena.tables, [&](const auto& table) {
        return off(table) < Arena::table_reach * arena.pace();
      });
      map.cells.push_back(is_table || off({0, 0}) > arena.size / 2 ? OccupancyMap::occupied
                                                                   : OccupancyMap::free);
    }
  }
  return map;
}

std::vector<Shape> scenery(const Arena& arena, const Menu& menu, const Place& dock) {
  std::vector<Shape> shapes{square({}, arena.size / 2, "#868e96", Shape::Kind::line)};
  // Only the inner corner of each pillar, which leaves more of the picture to the floor.
  const double corner = arena.size / 2 + arena.pace() / 2;
  for (const auto& [side, colour] : {std::pair{Point{1, 1}, "#ccb800"},
                                     {{-1, -1}, "#00b300"},
                                     {{-1, 1}, "#1c3fd6"},
                                     {{1, -1}, "#cc0000"}}) {
    shapes.push_back(square(corner * side, arena.pace() / 2, colour));
  }
  for (const auto& [x, y] : arena.tables)
    shapes.push_back(square({x, y}, Arena::table_reach * arena.pace(), "#996633"));
  for (const auto& [thing, station, words] : menu.wares)
    shapes.push_back(marker(station, station.name + ": " + thing, "#0c8599"));
  shapes.push_back(marker(dock, "", "#868e96"));
  return shapes;
}

}  // namespace attune
