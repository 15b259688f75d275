#include <algorithm>
#include <optional>

#include "attune/executive.hpp"
#include "attune/messages/planning.hpp"
#include "attune/messages/speech.hpp"
#include "components.hpp"

namespace attune {
namespace {

DriveState state_without_path(PathStatus status) {
  if (status == PathStatus::waiting) return DriveState::waiting;
  return status == PathStatus::no_path ? DriveState::no_path : DriveState::idle;
}

/// The one component that drives the wheels, and so the one that makes motion fail safe.
class Follower : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Drives along a path, and stops whenever anything is wrong.");
    steering_options_.declare(self);
    self.option("period", period_, "Between commands. Each expires after five of these")
        .between(0.001, 1);
    self.option("pose_timeout", pose_timeout_, "With no newer pose than this, it stops").above(0);
    self.option("stop_words", stop_words_,
                "Each halts the robot, however unsure, until the next goal");
    self.input("path", &Follower::take_path, "What to follow");
    self.input("pose", &Follower::take_pose, "Where the robot is, in the map frame");
    self.input("goal", &Follower::take_goal, "The planner's goals. A new one ends a halt")
        .optional();
    self.input("words", &Follower::hear, "Straight from the recogniser, to halt on a stop word")
        .optional();
    self.input("speaking", &Follower::take_speaking,
               "It holds still while the robot speaks, and so cannot hear a stop word")
        .optional();
    self.output("velocity", velocity_, "For the wheels");
    self.output("status", status_, "On each change");
    self.timer(clock_, &Follower::drive);
  }

  void stop() override {
    is_shut_down_ = true;
    end_drive(DriveState::halted);
  }

  void hold(bool is_held) override {
    is_held_ = is_held;
    if (steering_) drive();
  }

 private:
  void take_goal(const Goal& goal) {
    // A goal that the stop word itself brought about does not undo it.
    if (!goal.targets.empty() && halted_at_ != now()) halted_at_.reset();
    if (!halted_at_) end_drive(DriveState::idle);
  }

  void take_path(const Path& path) {
    if (halted_at_ || is_shut_down_) return;
    if (path.status != PathStatus::found) {
      end_drive(state_without_path(path.status));
      return;
    }
    steering_.emplace(path.points, steering_options_);
    clock_.every(period_);
    drive();
  }

  void take_pose(const Stamped<Pose>& pose) {
    pose_ = pose;
    if (steering_ && !is_finite(*pose)) drive();
  }

  void take_speaking(const Speaking& speaking) {
    is_speaking_ = speaking.active;
    if (steering_) drive();
  }

  void hear(const Word& word) {
    if (!std::ranges::contains(stop_words_, fold_case(word.text), fold_case)) return;
    halted_at_ = now();
    end_drive(DriveState::halted);
  }

  void drive() {
    if (!pose_ || !is_finite(*pose_) || now() - pose_.stamp > pose_timeout_) {
      command({}, DriveState::no_pose);  // It drives on when the pose is back.
      return;
    }
    if (is_speaking_ || is_held_) {
      command({}, DriveState::driving);
      return;
    }
    const auto [state, velocity] = steering_->steer(*pose_);
    if (state == DriveState::driving) {
      command(velocity, state);
    } else {
      end_drive(state);
    }
  }

  void end_drive(DriveState state) {
    steering_.reset();
    clock_.cancel();
    command({}, state);
  }

  void command(Velocity velocity, DriveState state) {
    velocity.valid_for = 5 * period_;
    velocity_.publish(velocity);
    if (state != state_) status_.publish({state});
    state_ = state;
  }

  SteeringOptions steering_options_;
  Duration period_ = 50ms;
  Duration pose_timeout_ = 300ms;
  std::vector<std::string> stop_words_{"stop"};

  Output<Velocity> velocity_;
  Output<DriveStatus> status_;
  Timer clock_;

  Stamped<Pose> pose_;
  bool is_speaking_ = false;
  bool is_held_ = false;
  std::optional<Steering> steering_;
  DriveState state_ = DriveState::idle;
  std::optional<Time> halted_at_;
  bool is_shut_down_ = false;
};

}  // namespace

std::unique_ptr<Component> make_follower() { return std::make_unique<Follower>(); }

}  // namespace attune
