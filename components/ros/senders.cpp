#include <fmt/core.h>

#include "dead_man.hpp"
#include "node.hpp"

namespace attune::ros {
namespace {

class Wheels : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Drives a ROS 2 robot, and stops it when a command expires or the run ends.");
    declare_topic(self, "/cmd_vel", "Of geometry_msgs/Twist or TwistStamped");
    self.option("stamped", is_stamped_, "Send TwistStamped");
    self.option("base", base_, "The robot's frame, for TwistStamped");
    self.input("velocity", &Wheels::drive, "The commands");
  }

  void hold(bool is_held) override {
    is_held_ = is_held;
    if (is_held) drive({});
  }

  void stop() override {
    dead_man_.reset();
    writer_.reset();
  }

 private:
  void open() override {
    // One deep, so that a command which the network held up is never delivered after a newer one.
    const Quality quality{.is_reliable = true, .depth = 1};
    writer_ = is_stamped_ ? advertise<TwistStamped>(quality) : advertise<Twist>(quality);
    dead_man_.emplace([this](const Velocity& velocity) {
      const Twist twist{{.x = velocity.forward}, {.z = velocity.turn}};
      if (is_stamped_) {
        writer_->write(TwistStamped{header_in(base_), twist});
      } else {
        writer_->write(twist);
      }
    });
  }

  void drive(const Velocity& velocity) {
    if (dead_man_) dead_man_->command(is_held_ ? Velocity{} : velocity);
  }

  std::string what_is_missing() const override {
    if (writer_->has_subscriber()) return {};
    return fmt::format("nothing takes {} on {} yet. If the robot takes {}, set 'stamped' to {}.",
                       is_stamped_ ? "TwistStamped" : "Twist", topic_,
                       is_stamped_ ? "Twist" : "TwistStamped", !is_stamped_);
  }

  bool is_stamped_ = false;
  std::string base_ = "base_link";
  bool is_held_ = false;
  std::unique_ptr<Writer> writer_;
  std::optional<DeadMan> dead_man_;
};

class GoalSender : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Sends goals to a navigator in ROS 2, such as Nav2. It cannot cancel one.");
    declare_topic(self, "/goal_pose", "Of geometry_msgs/PoseStamped");
    self.option("frame", frame_, "The map's frame");
    self.input("goal", &GoalSender::send, "Its nearest target is sent, facing away from the robot");
    self.input("pose", pose_, "Without it, the first target is sent, facing along x").optional();
  }

 private:
  void open() override { writer_ = advertise<PoseStamped>({.is_reliable = true}); }

  void send(const Goal& goal) {
    if (goal.targets.empty()) return;
    const attune::Point from = pose_ ? pose_->position() : goal.targets.front();
    const attune::Point target =
        std::ranges::min(goal.targets, {}, [&](attune::Point to) { return distance(from, to); });
    writer_->write(
        to_ros(attune::Pose{target.x, target.y, bearing(target - from)}, header_in(frame_)));
  }

  std::string frame_ = "map";
  Stamped<attune::Pose> pose_;
  std::unique_ptr<Writer> writer_;
};

class PathSender : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Sends paths to ROS 2, for a viewer to draw.");
    declare_topic(self, "/attune/plan", "Of nav_msgs/Path");
    self.option("frame", frame_, "The map's frame");
    self.input("path", &PathSender::send, "One that was not found is sent empty");
  }

 private:
  void open() override {
    writer_ = advertise<Path>({.is_reliable = true, .is_latched = true, .depth = 1});
  }

  void send(const attune::Path& path) { writer_->write(to_ros(path, header_in(frame_))); }

  std::string frame_ = "map";
  std::unique_ptr<Writer> writer_;
};

}  // namespace

void add_senders(Registry& registry, const std::shared_ptr<Domains>& domains) {
  add_node<Wheels>(registry, "ros.wheels", domains);
  add_node<GoalSender>(registry, "ros.goal", domains);
  add_node<PathSender>(registry, "ros.path", domains);
}

}  // namespace attune::ros
