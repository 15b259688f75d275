#pragma once

#include <optional>

#include "attune/messages/people.hpp"
#include "attune/messages/planning.hpp"

namespace attune {

/// Goals that lead up to a person: a ring round them, of which a planner takes the nearest point.
class Meeting {
 public:
  /// The goal is empty until someone is seen.
  Goal begin(double apart) {
    apart_ = apart;
    return ring();
  }

  void end() { apart_.reset(); }

  /// A new goal, if the last one no longer leads to them.
  std::optional<Goal> see(const People& seen) {
    if (seen.people.empty() || !is_finite(seen.people.front().position)) return std::nullopt;
    person_ = seen.people.front().position;
    if (!apart_ || (centre_ && distance(*centre_, *person_) < slack * *apart_)) return std::nullopt;
    return ring();
  }

 private:
  /// How far they may move, over the ring's radius. Any less, and a tracker's noise would count.
  static constexpr double slack = 0.15;
  static constexpr int points = 24;

  Goal ring() {
    centre_ = person_;
    Goal goal;
    for (int i = 0; centre_ && apart_ && i < points; ++i)
      goal.targets.push_back(*centre_ + rotated({*apart_, 0}, 2 * std::numbers::pi * i / points));
    return goal;
  }

  std::optional<double> apart_;
  std::optional<Point> person_;
  std::optional<Point> centre_;
};

}  // namespace attune
