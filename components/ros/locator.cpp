#include <fmt/core.h>

#include "frames.hpp"
#include "node.hpp"

namespace attune::ros {
namespace {

/// tf2 ignores a leading slash, which drivers from ROS 1 still write.
std::string frame_named(const std::string& name) {
  return name.substr(name.starts_with('/') ? 1 : 0);
}

/// AMCL and SLAM Toolbox publish poses only as the robot moves, so a robot that waited for one
/// would never set off. On tf, the pose is as fresh as the odometry.
class Locator : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Takes the robot's pose on the map from the transforms of ROS 2.");
    declare_topic(self, "/tf", "Of tf2_msgs/TFMessage. Static ones are on this name plus _static");
    self.option("frame", frame_, "The map's frame");
    self.option("base", base_, "The robot's frame");
    self.option("timeout", timeout_, "It gives no pose while any transform on the way is older")
        .above(0);
    self.output("pose", output_, "Each time that the robot's own transform is renewed");
  }

 private:
  void open() override {
    subscribe<TFMessage>(topic_, {.depth = 100}, [this](const auto& sent) { take(sent, now()); });
    subscribe<TFMessage>(topic_ + "_static",
                         {.is_reliable = true, .is_latched = true, .depth = 100},
                         [this](const auto& sent) { take(sent, std::nullopt); });
  }

  void take(const TFMessage& message, std::optional<Time> heard) {
    for (const auto& [header, child, transform] : message.transforms) {
      const auto [x, y, z] = transform.translation;
      frames_.set(frame_named(child), {frame_named(header.frame_id),
                                       from_ros(Pose{{x, y, z}, transform.rotation}), heard});
    }
  }

  void poll() override {
    Node::poll();
    fix_ = frames_.locate(frame_named(base_), frame_named(frame_));
    if (fix_ && fix_->latest == now() && now() - fix_->oldest <= timeout_)
      output_.publish(fix_->pose);
  }

  std::string what_is_missing() const override {
    return fix_ ? ""
                : fmt::format("{} does not lead from '{}' to '{}' yet.", topic_, frame_, base_);
  }

  std::string frame_ = "map";
  std::string base_ = "base_link";
  Duration timeout_ = 1s;
  Output<attune::Pose> output_;
  Frames frames_;
  std::optional<Frames::Fix> fix_;
};

ATTUNE_CHOICE(PoseType, pose_stamped, pose_with_covariance_stamped, odometry);

class PoseSource : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Takes the robot's pose on the map from a ROS 2 topic.");
    declare_topic(self, "/pose", "It must be published steadily, at rest too");
    self.option("message", type_, "The topic's type");
    self.option("frame", frame_, "The map's frame. A pose in any other is dropped");
    self.output("pose", output_, "Each that comes");
  }

 private:
  void open() override {
    const auto with_covariance = [this](const auto& sent) { take(sent.header, sent.pose.pose); };
    if (type_ == PoseType::odometry) {
      subscribe<Odometry>(topic_, sensor_data, with_covariance);
    } else if (type_ == PoseType::pose_with_covariance_stamped) {
      subscribe<PoseWithCovarianceStamped>(topic_, sensor_data, with_covariance);
    } else {
      subscribe<PoseStamped>(topic_, sensor_data,
                             [this](const auto& sent) { take(sent.header, sent.pose); });
    }
  }

  void take(const Header& header, const Pose& pose) {
    if (frame_named(header.frame_id) != frame_named(frame_)) {
      throw InputError(
          {}, fmt::format("the pose is in the frame {:.80}, not {}", header.frame_id, frame_),
          "Use ros.tf, or set 'frame' if the map is in that frame too.");
    }
    output_.publish(from_ros(pose));
  }

  PoseType type_ = PoseType::pose_stamped;
  std::string frame_ = "map";
  Output<attune::Pose> output_;
};

}  // namespace

void add_locator(Registry& registry, const std::shared_ptr<Domains>& domains) {
  add_node<Locator>(registry, "ros.tf", domains);
  add_node<PoseSource>(registry, "ros.pose", domains);
}

}  // namespace attune::ros
