#include "scenery.hpp"

namespace attune {
namespace {

using Shape = MapLayer::Shape;

Shape marker(const Place& place, std::string label, std::string colour) {
  return {.points = {{place.position.x, place.position.y}},
          .radius = 0.09,
          .label = std::move(label),
          .colour = std::move(colour)};
}

}  // namespace

std::vector<Shape> scenery(const Arena& arena, const Menu& menu, const Place& dock) {
  std::vector<Shape> shapes{floor_edge(arena)};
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
