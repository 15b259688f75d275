#pragma once

#include "attune/messages/geometry.hpp"

namespace attune {

/// A command to the wheels. The robot stops by itself if no other follows within `valid_for`.
struct Velocity {
  double forward = 0;  ///< m/s
  double turn = 0;     ///< rad/s, toward the y axis
  Duration valid_for = 250ms;
  ATTUNE_MESSAGE(Velocity, forward, turn, valid_for)
};

/// The robot's motion as its wheels measure it. The pose drifts away from the map frame.
struct Odometry {
  Pose pose;
  double forward = 0;
  double turn = 0;
  ATTUNE_MESSAGE(Odometry, pose, forward, turn)
};

/// While `waiting`, it has a goal, and is giving way to someone.
ATTUNE_CHOICE(DriveState, idle, driving, arrived, no_path, no_pose, off_path, halted, waiting);

/// What the path follower is doing. It is published on each change.
struct DriveStatus {
  DriveState state = DriveState::idle;
  ATTUNE_MESSAGE(DriveStatus, state)
};

}  // namespace attune
