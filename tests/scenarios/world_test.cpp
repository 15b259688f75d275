#include <algorithm>

#include "attune/formats/audio.hpp"
#include "attune/formats/maps.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/speech.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

OccupancyMap office() { return read_map(source("scenarios/maps/office.yaml")); }

TEST_CASE("The robot obeys its delay and its limits") {
  Agent agent = rig("world.robot",
                    "start: [0, 0, 0], command_delay: 100 ms, acceleration: 1, max_speed: 0.5");
  const Collected<Odometry> truth(agent, "truth");
  agent.push("velocity", Velocity{9, 0, 10s});
  agent.run_until(50ms);
  CHECK(truth.last().forward == 0);
  agent.run_until(300ms);
  CHECK(truth.last().forward == Approx(0.2).margin(0.011));
  agent.run_until(2s);
  CHECK(truth.last().forward == 0.5);
}

TEST_CASE("A customer who is told of no place says so") {
  const Scratch scratch;
  Agent agent = rig("world.customer", "speech: " + scratch.write("words.txt", "kitchen\n"));
  CHECK_THROWS_WITH(agent.run_until(2s), has("knows no place"));
}

TEST_CASE("Odometry drifts while the pose is only noisy") {
  Agent agent = rig("world.robot", "start: [0, 0, 0]");
  const Collected<Odometry> truth(agent, "truth");
  const Collected<Odometry> odometry(agent, "odometry");
  const Collected<Pose> poses(agent, "pose");
  agent.push("velocity", Velocity{0.5, 0, 100s});
  agent.run_until(100s);
  double squares = 0;
  for (std::size_t i = 0; i < poses->size(); ++i)
    squares += std::pow((*poses)[i].x - (*truth)[i].pose.x, 2);
  CHECK(std::sqrt(squares / static_cast<double>(poses->size())) == Approx(0.02).epsilon(0.1));
  CHECK(distance(odometry.last().pose.position(), truth.last().pose.position()) > 0.3);
}

TEST_CASE("A wall stops the robot and each bump counts once") {
  Agent agent = rig("world.robot", "start: [1, 5.5, 3.14159], radius: 0.2");
  const Collected<Odometry> truth(agent, "truth");
  agent.push("map", office());
  for (const double speed : {0.5, -0.2, 0.5}) {
    agent.push("velocity", Velocity{speed, 0, 10s});
    agent.run_until(agent.now() + 4s);
  }
  CHECK(agent.metrics().at("collisions") == 2);
  CHECK(truth.last().pose.x == Approx(0.2).margin(0.01));

  agent.push("place", Pose{0.1, 5.5, 0});
  CHECK_THROWS_WITH(agent.run_until(agent.now() + 1s), has("starts in a wall"));
}

TEST_CASE("The room mixes both voices and noise into an unbroken stream") {
  Agent agent = rig("world.room", "rate: 11025, noise_level: -60 dB, person_level: -20 dB");
  const Collected<Audio> microphone(agent, "microphone");
  const Collected<Speaking> speaking(agent, "speaking");
  const Collected<Speech> heard(agent, "heard");
  std::size_t total = 0;
  const auto decibels_over = [&](Duration span) {
    microphone->clear();
    agent.run_until(agent.now() + span);
    std::vector<float> all;
    for (const Audio& chunk : *microphone) all.append_range(chunk.samples);
    total += all.size();
    return 20 * std::log10(loudness(all));
  };
  CHECK(decibels_over(1s) == Approx(-60).margin(1));
  agent.push("person", Speech{"library"});
  CHECK(decibels_over(1s) == Approx(-22).margin(3));
  agent.push("robot", Speech{"Hello."});
  CHECK(decibels_over(1s) > -30);
  CHECK(total == 3 * 11025);
  CHECK(heard.last().text == "Hello.");
  CHECK((speaking->size() == 2 && speaking->front().active && !speaking->back().active));
}

TEST_CASE("Places are drawn in the open or taken as given") {
  const auto lay_out = [](const std::string& given) {
    Agent agent = rig("world.places", "names: " + source("agents/courier-words.txt").string() +
                                          ", given: " + given);
    const Collected<Places> places(agent, "places");
    agent.push("map", office());
    agent.run_until(0s);
    return places.last().places;
  };
  const auto drawn = lay_out("{}");
  CHECK(names_of(drawn) ==
        std::vector<std::string>{"kitchen", "library", "lobby", "office", "workshop"});
  for (const Place& place : drawn) CHECK(clearance(office(), place.position, 1) >= 0.3);

  CHECK(lay_out("{kitchen: [2, 5.5]}").at(0).position == Point{2, 5.5});
  CHECK_THROWS_WITH(lay_out("{kitchen: [2.4, 8.6]}"), has("'kitchen' at [2.4, 8.6] is in a wall"));
  CHECK_THROWS_WITH(lay_out("{kichen: [2, 5.5]}"), has("Did you mean 'kitchen'?"));
}

}  // namespace
}  // namespace attune::test
