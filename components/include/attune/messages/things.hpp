#pragma once

#include "attune/messages/geometry.hpp"

namespace attune {

/// A thing that a detector has found.
struct Detection {
  std::string name;  ///< The detector's own class, which need not be what people call it.
  double probability = 1;
  Point position;  ///< In the map frame.
  ATTUNE_MESSAGE(Detection, name, probability, position)
};

/// All that a detector finds at one moment.
struct Detections {
  std::vector<Detection> detections;
  ATTUNE_MESSAGE(Detections, detections)
};

/// Something for the robot's body to do, besides driving and speaking: "take" the "cone".
struct Action {
  std::string name;
  std::string object;  ///< May be empty.
  ATTUNE_MESSAGE(Action, name, object)
};

}  // namespace attune
