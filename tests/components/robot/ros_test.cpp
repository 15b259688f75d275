// What needs no DDS. tests/interop/robot has the rest, in a network of its own.

#include <atomic>
#include <numbers>

#include "attune/component.hpp"
#include "attune/ros_messages.hpp"
#include "ros/dead_man.hpp"
#include "ros/frames.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("Transforms compose from the map down to the robot") {
  ros::Frames frames;
  frames.set("base_link", {"base_footprint", {0.1, 0, 0}});
  frames.set("base_footprint", {"odom", {2, 0, std::numbers::pi / 2}, 5s});
  CHECK_FALSE(frames.locate("base_link", "map"));
  CHECK_FALSE(frames.locate("base_link", "base_footprint"));  // Nothing would renew it.

  frames.set("odom", {"map", {1, 1, std::numbers::pi / 2}, 3s});
  const auto [pose, latest, oldest] = frames.locate("base_link", "map").value();
  CHECK(distance(pose.position(), {0.9, 3}) < 1e-9);
  CHECK(std::abs(wrap_angle(pose.yaw - std::numbers::pi)) < 1e-9);
  CHECK((latest == 5s && oldest == 3s));

  frames.set("odom", {"base_link", {}, 6s});
  CHECK_FALSE(frames.locate("base_link", "map"));
}

TEST_CASE("A map from ROS blocks wherever it is not surely free") {
  const OccupancyMap map{4, 1, 0.25, {1, 2, 0.5}, false, {0, 24, 25, -1}};
  ros::OccupancyGrid grid = ros::to_ros(map, {});
  const OccupancyMap back = ros::from_ros(grid, 25);
  CHECK(back.cells == std::vector<std::int8_t>{0, 0, 100, -1});
  CHECK(distance(back.from_grid({3, 0}), map.from_grid({3, 0})) < 1e-9);

  grid.info.resolution = 0;
  CHECK_THROWS_WITH(ros::from_ros(grid, 25), has("resolution"));
  grid.info.height = 2;
  CHECK_THROWS_WITH(ros::from_ros(grid, 25), has("has 4 cells, and its size is 4 by 2"));
  grid.info.height = 1U << 31;
  CHECK_THROWS_WITH(ros::from_ros(grid, 25), has("16384"));
}

TEST_CASE("Images from ROS become red green and blue") {
  const auto pixel = [](const char* encoding) {
    return ros::from_ros(ros::Image{{}, 1, 1, encoding, 0, 4, {1, 2, 3, 4}}).rgb;
  };
  CHECK(pixel("rgba8") == std::vector<std::uint8_t>{1, 2, 3});
  CHECK(pixel("bgra8") == std::vector<std::uint8_t>{3, 2, 1});
  CHECK(pixel("mono8") == std::vector<std::uint8_t>{1, 1, 1});
  CHECK_THROWS_WITH(pixel("16UC1"), has("rgb8"));
}

TEST_CASE("The wheels get zero when a command expires while nobody calls") {
  std::atomic<int> moves = 0;
  std::atomic<int> stops = 0;
  {
    ros::DeadMan wheels([&](const Velocity& sent) { ++(sent.forward == 0 ? stops : moves); });
    const auto began = std::chrono::steady_clock::now();
    wheels.command({0.3, 0, 100ms});
    while (stops == 0) std::this_thread::sleep_for(1ms);
    CHECK(std::chrono::steady_clock::now() - began >= 100ms);
    while (stops < 4) std::this_thread::sleep_for(1ms);
    std::this_thread::sleep_for(100ms);
    CHECK(stops == 4);  // It has fallen silent.

    wheels.command({0.3, std::nan(""), 1s});
    wheels.command({0.3, 0, -1s});
    CHECK(moves == 1);
    wheels.command({0.3, 0, Duration::max()});
    stops = 0;
  }
  CHECK((moves == 2 && stops == 4));
}

TEST_CASE("A topic's name is checked without joining a domain") {
  if (!std::ranges::contains(stock().types(), "ros.map")) return;
  const Scratch scratch;
  const auto file = scratch.write("robot.yaml", "components: {floor: {type: ros.map}}");
  CHECK(cli({"check", file, "--set", "floor.topic=robot_1/map"}).status == 0);
  for (const std::string name : {"/", "/map/", "//map", "/1st", "~/map", "/my map"})
    CHECK_THAT(cli({"check", file, "--set", "floor.topic=" + name}).err, has("no name for a ROS"));
}

struct Shout {
  double loudDB = 0;
  std::string from;
  ATTUNE_MESSAGE(Shout, loudDB, from)
};

struct Shouter : Component {
  void declare(Declaration& self) override { self.output("shouts", shouts, ""); }
  Output<Shout> shouts;
};

TEST_CASE("Messages export as a package whose names ROS 2 allows") {
  const Scratch scratch;
  CHECK_THAT(cli({"messages"}).out, has("Velocity\n  float64"));
  CHECK(cli({"messages", "Speech"}).out == "Speech\n  string  text\n\n");
  for (int again = 0; again < 2; ++again)
    REQUIRE(cli({"messages", "--out", scratch / "attune_msgs"}).status == 0);
  CHECK(scratch.read("attune_msgs/msg/Place.msg") == "string name\nattune_msgs/Point position\n");
  CHECK_THAT(scratch.read("attune_msgs/CMakeLists.txt"), has("msg/Point.msg"));

  scratch.write("CMakeLists.txt", "project(mine)");
  CHECK_THAT(cli({"messages", "--out", scratch / ""}).err, has("another project"));
  CHECK(scratch.read("CMakeLists.txt") == "project(mine)");

  Registry own;
  own.add<Shouter>("my.shouter");
  CHECK_THAT(cli({"messages", "--out", scratch / "own"}, own).err,
             has("no field named 'loudDB'") && has("no field named 'from'"));
}

}  // namespace
}  // namespace attune::test
