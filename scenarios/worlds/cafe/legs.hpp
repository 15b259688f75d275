#pragma once

#include <deque>

#include "attune/planner.hpp"

namespace attune {

/// How the guest gets about: round the tables and the robot, with a sway, and never into it.
class Legs {
 public:
  /// `berth` is how near their middle will come to the robot's.
  Legs(const OccupancyMap& map, double berth, Random random);

  Point position() const { return position_; }
  Point velocity() const { return velocity_; }
  bool is_walking() const { return !way_.empty(); }
  bool can_stand_at(Point point) const;
  /// The length of the way that is still ahead, and of that which is behind.
  double ahead() const;
  double behind() const { return walked_; }
  Duration time_left() const { return from_seconds(ahead() / speed_); }

  void stand_at(Point place) { position_ = place; }
  /// They stay where they are if there is no way.
  void walk_to(Point goal, double speed, Point robot);
  void step(Duration tick, Point robot);

 private:
  void find_way(Point goal, Point robot);

  OccupancyMap map_;
  WavePlanner planner_;
  double berth_;
  Random random_;
  Point position_;
  Point velocity_;
  std::deque<Point> way_;  ///< The corners ahead.
  double speed_ = 1;
  double sway_ = 0;
  double walked_ = 0;
  Duration held_up_{};
};

}  // namespace attune
