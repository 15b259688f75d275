// These train the recogniser and the network on a short schedule. The browser test runs the full
// one.

#include <regex>
#include <set>

#include "attune/files.hpp"
#include "attune/messages/people.hpp"
#include "attune/recording.hpp"
#include "attune/replay.hpp"
#include "attune/value.hpp"
#include "support/support.hpp"
#include "worlds/mean.hpp"

namespace attune::test {
namespace {

const std::string cafe = "scenarios/cafe.yaml";

/// `agent` is the prefix of the agent's options: "robot." in a scenario.
Settings quick(std::vector<std::string> set, std::uint64_t seed = 1,
               const std::string& agent = "robot.") {
  for (const char* change : {"ears.voices=36", "ears.effort=0.7", "eyes.tracker.network.effort=0.4",
                             "eyes.tracker.network.motion_generator.updates=1000"}) {
    set.push_back(agent + change);
  }
  return settings(std::move(set), seed);
}

Outcome run_cafe(const Settings& how) { return run_scenario(stock(), source(cafe), how); }

// One guest makes six requests, and which of them fail depends on the processor's rounding in
// training. So the levels are those of the mean.
TEST_CASE("The cafe's robot learns the words and serves the guest") {
  constexpr int guests = 8;
  std::map<std::string, Mean> means;
  for (int seed = 1; seed <= guests; ++seed) {
    const Outcome outcome = run_cafe(quick({}, seed));
    CHECK(outcome.metric("errands") == 12);
    CHECK(outcome.metric("collisions") == 0);
    // A guest who never happens to ask in a hurry has no score for that.
    for (const Score& score : outcome.scores) {
      if (!std::isnan(score.value)) means[score.name].add(score.value);
    }
  }
  for (const char* name : {"errands_percent", "goal_percent", "offer_lead_s", "words_right"})
    CHECK(means[name].count == guests);
  CHECK(means["errands_percent"].value >= 90);
  CHECK(means["goal_percent"].value >= 80);
  CHECK(means["offer_lead_s"].value > 2);
  CHECK(means["words_right"].value >= 9);
  CHECK(means["questions_calm"].value > means["questions_hurried"].value + 0.5);
}

TEST_CASE("The cafe's robot still knows its words tomorrow and needs every skill to use them") {
  const Scratch scratch;
  Settings today = quick({"errands=0", "world.hall.menu_seed=5"}, 2);
  today.state_out = scratch / "state";
  const double words = run_cafe(today).metric("words_right");
  REQUIRE(words >= 9);

  // Another guest, with another voice, who teaches nothing.
  const auto tomorrow = [&](const std::string& without, bool remembers = true) {
    Settings how = quick(
        {"visits=0", "world.guest.remarks=0", "world.hall.menu_seed=5", "without=" + without}, 3);
    if (remembers) how.state = today.state_out;
    return run_cafe(how);
  };
  const Outcome whole = tomorrow("none");
  CHECK(whole.metric("words_right") >= words);
  CHECK(whole.passed());
  CHECK(tomorrow("none", false).metric("errands_percent") == 0);

  for (const char* skill : {"ears", "names.learner", "eyes.tracker.network", "legs.planner"}) {
    INFO(skill);
    CHECK(tomorrow(std::string("robot.") + skill).metric("errands_percent") == 0);
  }
  // Half of the errands are walks, and the rest are requests.
  const double requests_alone = tomorrow("robot.eyes.forks").metric("errands_percent");
  CHECK(requests_alone > 30);
  CHECK(requests_alone <= 50);
  CHECK(tomorrow("robot.mood").metric("questions_hurried") > whole.metric("questions_hurried"));
  CHECK(tomorrow("robot.talk.expected").metric("answer_ms") > whole.metric("answer_ms") + 40);
}

TEST_CASE("A replay of the cafe repeats its agent exactly and tells a changed one") {
  const Scratch scratch;
  const Outcome outcome =
      run_scenario(stock(), source(cafe), quick({"visits=8", "errands=4"}, 2), scratch / "run");
  REQUIRE(outcome.metric("errands_percent") > 0);
  const auto replayed = [&](std::vector<std::string> set) {
    return replay(stock(), scratch / "run/recording.mcap", source("agents/cafe.yaml"),
                  quick(std::move(set), 1, ""), {.agent = "robot"});
  };
  const Replay same = replayed({});
  CHECK(same.compared > 5000);
  CHECK_FALSE(same.first_difference.has_value());

  const Difference slower = replayed({"legs.driver.speed=0.3"}).first_difference.value();
  CHECK(slower.output == "legs.driver.velocity");
  CHECK(slower.field == "forward");
}

TEST_CASE("Only sensors reach the cafe's agent and a link that carries truth is refused") {
  const std::string graph = wiring_graph(stock(), source(cafe));
  CHECK(graph == wiring_graph(stock(), source("scenarios/cafe/removals.yaml")));

  const Scratch scratch;
  run_scenario(stock(), source(cafe), quick({"duration=1"}), scratch / "run");
  const Value feeds =
      parse_json(summarise_recording(scratch / "run/recording.mcap").metadata.at("inputs"), {});
  std::set<std::string> sources;
  for (const Value::Entry& input : feeds.entries()) {
    if (!input.name.starts_with("robot.")) continue;
    for (const Value& output : input.value.items()) sources.insert(output.text());
  }
  CHECK(sources == std::set<std::string>{"world.body.odometry", "world.body.pose",
                                         "world.hall.detections", "world.hall.image",
                                         "world.hall.map", "world.hall.places",
                                         "world.room.microphone", "world.room.speaking"});

  for (const char* folder : {"agents", "scenarios/cafe"}) {
    std::filesystem::create_directories(scratch / "scenarios");
    std::filesystem::create_directory_symlink(source(folder), scratch / folder);
  }
  const std::string cheat = std::regex_replace(read_text(source(cafe), megabyte),
                                               std::regex("world.odometry"), "world.body.truth");
  CHECK_THAT(cli({"check", scratch.write(cafe, cheat)}).err, has("is the world's truth"));
}

TEST_CASE("A robot that touches the guest has collided") {
  Agent body = rig("world.robot", "start: [0, 0, 0], radius: 0.2");
  for (const double x : {1.0, 0.65, 0.6, 0.75, 0.69}) {
    body.push("people", People{{{.position = {x, 0}, .radius = 0.5}}});
    body.run_until(body.now() + 1s);
  }
  CHECK(body.metrics().at("collisions") == 2);
}

}  // namespace
}  // namespace attune::test
