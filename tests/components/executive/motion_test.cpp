// The guarantee that motion fails safe, shown on the simulated robot.

#include <limits>

#include "attune/component.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/planning.hpp"
#include "attune/messages/speech.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

class Fuse : public Component {
 public:
  void declare(Declaration& self) override { self.input("in", &Fuse::blow, "Anything"); }

 private:
  void blow(const Speech& /*speech*/) { throw std::runtime_error("blown"); }
};

const Registry& with_fuse() {
  static const Registry registry = [] {
    Registry all = stock();
    all.add<Fuse>("test.fuse");
    return all;
  }();
  return registry;
}

const Path straight{PathStatus::found, {{0, 0}, {50, 0}}};

/// A follower and a robot, with the test carrying the poses and commands between them.
struct Drive {
  Agent brain = Agent::parse(with_fuse(), R"(
inputs: [path, pose, goal, words, speaking, fault]
components: {driver: {type: executive.follower}, fuse: {type: test.fuse}}
links: [path -> driver.path, pose -> driver.pose, goal -> driver.goal, words -> driver.words,
        speaking -> driver.speaking, fault -> fuse.in])");
  Agent body = rig("world.robot", "start: [0, 0, 0]");
  Collected<Velocity> commands{brain, "driver.velocity"};
  Collected<DriveStatus> status{brain, "driver.status"};
  Collected<Pose> poses{body, "pose"};
  Collected<Odometry> truth{body, "truth"};
  bool carries_poses = true;
  bool carries_commands = true;
  bool brain_is_running = true;

  explicit Drive(const Path& path = straight) {
    brain.push("path", path);
    run_for(2s);
  }

  void run_for(Duration span) {
    for (const Time end = body.now() + span; body.now() < end;) {
      for (const Velocity& command : *commands) {
        if (carries_commands) body.push("velocity", command);
      }
      commands->clear();
      body.run_until(body.now() + 10ms);
      if (carries_poses && !poses->empty()) brain.push("pose", poses.last());
      poses->clear();
      if (brain_is_running) brain.run_until(body.now());
    }
  }

  /// Braking from full speed takes 0.6 s, and a command and a reading 0.12 s more.
  void expect_rest_within(Duration reaction) {
    REQUIRE(truth.last().forward > 0.5);
    run_for(reaction + 730ms);
    CHECK(truth.last().forward == 0);
    CHECK(truth.last().turn == 0);
  }
};

TEST_CASE("The follower stands still while it is held") {
  Component* follower = nullptr;
  Registry registry;
  registry.add("test.follower", [&] {
    auto made = stock().create("executive.follower");
    follower = made.get();
    return made;
  });
  Agent agent = rig("test.follower", "pose_timeout: 10 s", registry);
  const Collected<Velocity> commands(agent, "velocity");
  agent.push("pose", Pose{});
  agent.push("path", straight);
  agent.run_until(1s);
  for (const bool is_held : {true, false}) {
    follower->hold(is_held);
    agent.run_until(agent.now() + 1s);
    CHECK((commands.last().forward == 0) == is_held);
  }
}

TEST_CASE("A robot that gives way says so and then drives on") {
  Drive drive;
  drive.brain.push("path", Path{PathStatus::waiting});
  drive.run_for(2s);
  CHECK(drive.status.last().state == DriveState::waiting);
  CHECK(drive.truth.last().forward == 0);
  drive.brain.push("path", Path{PathStatus::found, {drive.truth.last().pose.position(), {50, 0}}});
  drive.run_for(2s);
  CHECK(drive.truth.last().forward > 0.3);
}

TEST_CASE("A velocity command expires") {
  Drive drive;
  drive.carries_commands = false;
  drive.expect_rest_within(250ms);
}

TEST_CASE("A stale pose stops the robot until poses return") {
  Drive drive;
  drive.carries_poses = false;
  drive.expect_rest_within(350ms);
  CHECK(drive.status.last().state == DriveState::no_pose);
  drive.carries_poses = true;
  drive.run_for(1s);
  CHECK(drive.truth.last().forward > 0.5);
}

TEST_CASE("A NaN pose stops the robot at once") {
  Drive drive;
  drive.carries_poses = false;
  drive.brain.push("pose", Pose{1, 0, std::numeric_limits<double>::quiet_NaN()});
  drive.expect_rest_within(0s);
}

TEST_CASE("No path stops the robot") {
  Drive drive;
  drive.brain.push("path", Path{PathStatus::no_path});
  drive.expect_rest_within(0s);
  CHECK(drive.status.last().state == DriveState::no_path);
}

TEST_CASE("A pose far from the path stops the robot") {
  Drive drive;
  drive.body.push("place", Pose{1, 3, 0});
  drive.run_for(2s);
  CHECK(drive.truth.last().forward == 0);
  CHECK(drive.status.last().state == DriveState::off_path);
}

TEST_CASE("A failed component stops the robot") {
  Drive drive;
  if (GENERATE(true, false)) {
    drive.brain.push("fault", Speech{});
  } else {
    drive.brain.push("path", Path{PathStatus::found, {}});  // The follower itself fails.
  }
  CHECK_THROWS_AS(drive.brain.run_until(drive.brain.now()), RunError);
  drive.brain_is_running = false;
  drive.expect_rest_within(0s);
}

TEST_CASE("Shutdown stops the robot") {
  Drive drive;
  drive.brain.stop();
  drive.brain_is_running = false;
  drive.expect_rest_within(0s);
}

TEST_CASE("A spoken stop overrides everything until the next goal") {
  Drive drive;
  drive.brain.push("words", Word{"Stop", 0.01});
  drive.brain.push("goal", Goal{{{50, 0}}});
  drive.brain.push("path", straight);
  drive.expect_rest_within(0s);

  drive.brain.push("path", straight);
  drive.run_for(1s);
  CHECK(drive.truth.last().forward == 0);
  CHECK(drive.status.last().state == DriveState::halted);

  drive.brain.push("goal", Goal{{{50, 0}}});
  drive.brain.push("path", straight);
  drive.run_for(1s);
  CHECK(drive.truth.last().forward > 0.5);
}

TEST_CASE("The robot holds still while its own voice makes it deaf") {
  Drive drive;
  drive.brain.push("speaking", Speaking{true});
  drive.expect_rest_within(0s);
  drive.brain.push("speaking", Speaking{false});
  drive.run_for(1s);
  CHECK(drive.truth.last().forward > 0.5);
}

TEST_CASE("The robot turns round without dithering") {
  const Drive drive({PathStatus::found, {{0, 0}, {-5, 0}}});
  CHECK(std::abs(drive.truth.last().pose.yaw) > 2.5);
}

TEST_CASE("The robot keeps within 7 cm of a path with corners and a hairpin") {
  const Path path{PathStatus::found,
                  {{0, 0}, {-2, 0}, {-2, 2}, {-2, 2}, {0, 3}, {-2, 3.3}, {-4, 3.2}}};
  Drive drive(path);
  drive.run_for(40s);
  CHECK(drive.status.last().state == DriveState::arrived);
  CHECK(distance(drive.truth.last().pose.position(), path.points.back()) < 0.15);
  double worst = 0;
  for (const Odometry& truth : *drive.truth) {
    double nearest = HUGE_VAL;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
      nearest = std::min(
          nearest, distance_to_segment(truth.pose.position(), path.points[i - 1], path.points[i]));
    }
    worst = std::max(worst, nearest);
  }
  CHECK(worst < 0.07);
}

}  // namespace
}  // namespace attune::test
