#include "attune/replay.hpp"

#include "attune/model.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

/// An agent whose timer and inputs meet at every moment, in a world that answers it.
struct Files : Scratch {
  std::string agent = write("agent.yaml", R"(inputs: [near, far]
outputs: [total]
components:
  dice: {type: toy.ticker, random: true, count: 5}
  step: {type: toy.relay, add: 1}
  t: {type: toy.tally}
links: [near -> step.in, "step.out, dice.out, far -> t.in", t.total -> total]
)");
  std::string scenario = write("s.yaml", R"(components:
  a: {type: toy.ticker, count: 5}
  robot: {type: agent.yaml}
  z: {type: toy.relay, copies: 2}
links: [a.out -> robot.near, robot.dice.out -> z.in, z.out -> robot.far]
)");
  std::string recording = *this / "out/recording.mcap";

  CliResult run(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"run", scenario, "--seed", "7", "--out", *this / "out"});
    return cli(more, toys());
  }
};

TEST_CASE("A replay gives the recorded outputs and names the first that a change alters") {
  const Files files;
  REQUIRE(files.run().status == 0);
  CHECK(cli({"replay", files.recording, files.agent}, toys()).out ==
        "All 30 messages are the same.\n");

  const auto changed = cli({"replay", files.recording, files.agent, "--set", "step.add=2"}, toys());
  CHECK(changed.status == 1);
  CHECK(changed.out ==
        "The first difference is at 0.1 s, in message 1 of 'step.out', in its field 'value'.\n"
        "  recorded: {\"value\":2}\n  replayed: {\"value\":3}\n");

  const auto shorter = replay(toys(), files.recording, files.agent, {.set = {"dice.count=4"}});
  const Difference missing = shorter.first_difference.value_or(Difference());
  CHECK(missing.output == "dice.out");
  CHECK(missing.time == 500ms);
  CHECK(missing.replayed.empty());
}

TEST_CASE("A replay's own recording replays too") {
  const Files files;
  files.run();
  const Settings changed{.set = {"step.add=2"}};
  replay(toys(), files.recording, files.agent, changed, {.record = files / "again.mcap"});
  const Replay again = replay(toys(), files / "again.mcap", files.agent, changed);
  CHECK(again.compared == 30);
  CHECK_FALSE(again.first_difference);
}

TEST_CASE("A replay records over no file") {
  const Files files;
  files.run();
  const std::string before = files.read("out/recording.mcap");
  for (const std::string& file : {files.recording, files.scenario}) {
    CHECK_THAT(cli({"replay", files.recording, files.agent, "--record", file}, toys()).err,
               has("the file exists"));
  }
  CHECK(files.read("out/recording.mcap") == before);
}

TEST_CASE("A replay is refused if an input was not recorded") {
  const Files files;
  files.run({"--set", "record=[robot, a]"});
  const auto refused = cli({"replay", files.recording, files.agent}, toys());
  CHECK(refused.status == 2);
  CHECK(refused.err.contains("'z.out' was not recorded, and it fed 'far'"));
}

TEST_CASE("State carries over to the next run and to an embedded agent") {
  const Files files;
  const std::string state = files / "robot.state";
  const double day = run_scenario(toys(), files.scenario, {.seed = 7}).metric("sum");
  REQUIRE(files.run({"--state", state}).status == 0);
  REQUIRE(files.run({"--state", state}).status == 0);
  CHECK(cli({"replay", files.recording, files.agent}, toys()).status == 0);

  Agent agent = Agent::load(toys(), files.agent, {.state = state});
  CHECK(std::abs(agent.metrics().at("sum") - 2 * day) < 1e-9);
  agent.push("far", Number{1000});
  agent.run_until(0s);
  agent.save_state(state);
  CHECK(Agent::load(toys(), files.agent, {.state = state}).metrics().at("sum") > 1000);
}

TEST_CASE("State that has no place in the agent is refused and kept") {
  const Files files;
  files.run({"--state", files / "robot.state"});
  const std::string saved = files.read("robot.state");
  files.write("s.yaml", "components: {a: {type: toy.ticker}}");
  const auto refused = files.run({"--state", files / "robot.state"});
  CHECK(refused.status == 2);
  CHECK(refused.err.contains("the state of t (toy.tally), which this file lacks"));
  CHECK(files.read("robot.state") == saved);
  CHECK(files.run({"--state", files.recording}).status == 2);
}

TEST_CASE("A scenario can do without a component") {
  const Files files;
  const auto count = [&](const std::string& without) {
    return run_scenario(toys(), files.scenario, {.set = {"without=" + without}}).metric("count");
  };
  CHECK(count("none") == 20);
  CHECK(count("z") == 10);
  CHECK(count("a+robot.dice.out") == 0);
  CHECK_THROWS_AS(count("nobody"), InputError);
}

}  // namespace
}  // namespace attune::test
