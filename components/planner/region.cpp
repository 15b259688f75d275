#include "region.hpp"

#include <algorithm>

#include "attune/error.hpp"

namespace attune::planner {

void check_region(const Region& region) {
  if (region.corners.empty())
    throw InputError({}, "a region to avoid has no corners", "Give it at least one.");
  if (!std::ranges::all_of(region.corners, [](Point corner) { return is_finite(corner); }) ||
      !std::isfinite(region.radius) || region.radius < 0) {
    throw InputError({}, "a region or person to avoid has a number that is not usable",
                     "Give finite numbers, and a radius of at least 0.");
  }
}

double distance_to(const Region& region, Point point) {
  if (region.corners.size() <= 2)  // A person, or where they walk.
    return distance_to_segment(point, region.corners.front(), region.corners.back()) -
           region.radius;
  double nearest = HUGE_VAL;
  bool inside = false;
  Point from = region.corners.back();
  for (const Point to : region.corners) {
    const Point side = to - from;
    nearest = std::min(nearest, distance_to_segment(point, from, to));
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (point.y - from.y) / side.y * side.x) {
      inside = !inside;
    }
    from = to;
  }
  return (inside ? 0 : nearest) - region.radius;
}

std::pair<Point, Point> bounds(const Region& region) {
  const auto [left, right] = std::ranges::minmax(region.corners, {}, &Point::x);
  const auto [low, high] = std::ranges::minmax(region.corners, {}, &Point::y);
  const Point margin{region.radius, region.radius};
  return {Point{left.x, low.y} - margin, Point{right.x, high.y} + margin};
}

}  // namespace attune::planner
