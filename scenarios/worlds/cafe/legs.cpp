#include "legs.hpp"

#include <utility>

#include "attune/formats/maps.hpp"

namespace attune {
namespace {

/// Tables are low, so only the legs need room.
constexpr double leg_room = 0.3;
constexpr double corner_reach = 0.2;
constexpr double sway = 0.2;  // rad
constexpr double sway_time = 1;

}  // namespace

Legs::Legs(const OccupancyMap& map, double berth, Random random)
    : map_(map),
      planner_(map, {.robot_radius = leg_room, .clearance = 0.3, .wall_cost = 2}),
      berth_(berth),
      random_(random) {}

bool Legs::can_stand_at(Point point) const {
  const double room = leg_room + 2 * map_.resolution;
  return clearance(map_, point, 2 * room) > room;
}

double Legs::ahead() const {
  double sum = 0;
  Point from = position_;
  for (const Point corner : way_) sum += distance(std::exchange(from, corner), corner);
  return sum;
}

void Legs::walk_to(Point goal, double speed, Point robot) {
  speed_ = speed;
  walked_ = 0;
  find_way(goal, robot);
}

void Legs::find_way(Point goal, Point robot) {
  const Region round_robot{{robot},
                           std::min(berth_ + 0.1, distance(position_, robot) - 0.1) - leg_room};
  planner_.avoid({&round_robot, round_robot.radius > 0 ? 1U : 0U});
  const Path path = planner_.plan(position_, goal);
  way_.assign(path.points.begin(), path.points.end());
  held_up_ = {};
}

void Legs::step(Duration tick, Point robot) {
  velocity_ = {};
  while (!way_.empty() && distance(position_, way_.front()) < corner_reach) way_.pop_front();
  if (way_.empty()) return;
  const double seconds = to_seconds(tick);
  sway_ += random_.normal(-sway_ * seconds / sway_time, sway * std::sqrt(2 * seconds / sway_time));
  const Point velocity = rotated({speed_, 0}, bearing(way_.front() - position_) + sway_);
  const Point next = position_ + seconds * velocity;
  if (distance(next, robot) < std::min(berth_, distance(position_, robot))) {
    held_up_ += tick;
    if (held_up_ > 2s) find_way(way_.back(), robot);
    return;
  }
  velocity_ = velocity;
  position_ = next;
  walked_ += seconds * speed_;
}

}  // namespace attune
