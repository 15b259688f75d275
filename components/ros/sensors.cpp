#include "node.hpp"

namespace attune::ros {
namespace {

class OdometrySource : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Takes the wheels' own measure of their motion from ROS 2.");
    declare_topic(self, "/odom", "Of nav_msgs/Odometry");
    self.output("odometry", output_, "Each that comes");
  }

 private:
  void open() override {
    subscribe<Odometry>(topic_, sensor_data,
                        [this](const auto& sent) { output_.publish(from_ros(sent)); });
  }

  Output<attune::Odometry> output_;
};

class MapSource : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Takes the floor map from ROS 2.");
    declare_topic(self, "/map", "Of nav_msgs/OccupancyGrid");
    self.option("free_below", free_below_,
                "A cell blocks unless its chance of being occupied, in percent, is below this")
        .between(1, 100);
    self.option("latched", is_latched_, "Whether its publisher is transient local, as is usual");
    self.output("map", output_, "Each that differs from the last");
  }

 private:
  void open() override {
    subscribe<OccupancyGrid>(topic_, {.is_reliable = true, .is_latched = is_latched_, .depth = 1},
                             [this](const auto& sent) { take(from_ros(sent, free_below_)); });
  }

  /// SLAM sends its map again every few seconds, and each new one makes the planner start afresh.
  void take(OccupancyMap map) {
    const auto content = [](const OccupancyMap& of) {
      return std::tuple_cat(std::tie(of.width, of.resolution, of.cells), of.origin.fields());
    };
    if (last_ && content(*last_) == content(map)) return;
    last_ = std::make_shared<const OccupancyMap>(std::move(map));
    output_.share(last_);
  }

  int free_below_ = 25;
  bool is_latched_ = true;
  Output<OccupancyMap> output_;
  std::shared_ptr<const OccupancyMap> last_;
};

class Camera : public Node {
 public:
  using Node::Node;

  void describe(Declaration& self) override {
    self.about("Takes a camera's images from ROS 2.");
    declare_topic(self, "/image_raw", "Of sensor_msgs/Image: rgb8, bgr8, rgba8, bgra8 or mono8");
    self.option("reliable", is_reliable_,
                "Ask again for lost parts, as large images need. The publisher must be reliable");
    self.output("image", output_, "Each that comes");
  }

 private:
  void open() override {
    subscribe<Image>(topic_, {.is_reliable = is_reliable_, .depth = 2},
                     [this](const auto& sent) { output_.publish(from_ros(sent)); });
  }

  bool is_reliable_ = false;
  Output<attune::Image> output_;
};

}  // namespace

void add_sensors(Registry& registry, const std::shared_ptr<Domains>& domains) {
  add_node<OdometrySource>(registry, "ros.odometry", domains);
  add_node<MapSource>(registry, "ros.map", domains);
  add_node<Camera>(registry, "ros.camera", domains);
}

}  // namespace attune::ros
