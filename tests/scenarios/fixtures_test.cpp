// Files that an earlier release wrote, which this one must open whole.

#include "attune/learner.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/perspective.hpp"
#include "attune/messages/vision.hpp"
#include "attune/recording.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("Each type that learns has a model of format 1") {
  for (const std::string& type : stock().types()) {
    if (dynamic_cast<Learner*>(stock().create(type).get()) == nullptr) continue;
    INFO("See tests/fixtures/format-1/README.md");
    CHECK(Model::read(fixture(type + ".model")).type == type);
  }
}

TEST_CASE("Models of format 1 give the answers that they gave") {
  const auto [type, data, first,
              last] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"dialogue.manager", "talk.txt", "talk.txt:2,yes,0.33", "talk.txt:6,acknowledgement,0.25"},
      {"grounding.learner", "situations.jsonl", "1,CUP,0.90", "36,BOX,0.90"},
      {"intention.forks", "moves.csv", "up0,up,0.9", "down0,down,0.9"},
      {"perception.voice", "clips.csv", "left.flac,calm,0.99", "right.flac,calm,0.99"},
      {"planner.gas", "line.csv", "1,0,0.85", "21,1,0.96"},
      {"speech.lsm", "clips.csv", "left.flac,left,0.9", "right.flac,right,0.9"},
  }));
  const CliResult result =
      cli({"predict", fixture(type + ".model"), "--data", fixture("data/" + data)});
  INFO(result.err);
  CHECK_THAT(result.out, has("\n" + first) && has("\n" + last));
}

TEST_CASE("A superposition network of format 1 sees what it saw") {
  Agent agent =
      rig("superposition.network", "model: '" + fixture("superposition.network.model") + "'");
  const Collected<Whereabouts> whereabouts(agent, "whereabouts");
  for (const Time time : {100ms, 600ms}) {
    agent.run_until(time);
    agent.push("pose", Pose{});
    agent.push("odometry", Odometry{});
    agent.push("image", Image{4, 4, std::vector<std::uint8_t>(48, 128)});
  }
  agent.run_until(1s);
  CHECK(distance(whereabouts.last().own, Point{-0.067, -0.413}) < 0.01);
  CHECK(distance(whereabouts.last().other, Point{-0.482, -0.822}) < 0.01);
}

TEST_CASE("State of format 1 is taken in whole") {
  const Scratch scratch;
  Agent agent = Agent::load(stock(), fixture("agent.yaml"), {.state = fixture("state")});
  agent.run_until(1ms);
  agent.save_state(scratch / "state");
  const Model old = Model::read(fixture("state"));
  const Model again = Model::read(scratch / "state");
  REQUIRE(old.facts.entries().size() == 6);
  for (const auto& entry : old.facts.entries()) {
    CHECK(to_json(again.facts.at(entry.name)) == to_json(entry.value));
  }
}

TEST_CASE("A recording of format 1 is read and replayed") {
  const std::string recording = fixture("recording.mcap");
  const RecordingSummary summary = summarise_recording(recording);
  CHECK(summary.complete);
  CHECK(summary.end == 1s);
  REQUIRE(summary.topics.size() == 41);
  for (const auto& topic : summary.topics) {
    std::size_t messages = 0;
    read_topic(recording, topic.name, [&](Time, const std::string&) { ++messages; });
    CHECK(messages == topic.messages);
  }
  CHECK_THAT(cli({"echo", recording, "words"}).out, has(R"("text":"café","confidence":0.5)"));
  CHECK_THAT(cli({"echo", recording, "audio"}).out, has(R"("samples":[0,0.5,-0.25])"));

  // Another build may round otherwise, so only the meaning of the replay is compared.
  const Scratch scratch;
  const std::string again = scratch / "again.mcap";
  REQUIRE(cli({"replay", recording, fixture("agent.yaml"), "--record", again}).status <= 1);
  CHECK_THAT(cli({"echo", again, "forks.decision"}).out, has("down"));
  CHECK_THAT(cli({"echo", again, "clusters.percepts"}).out, has("colour2"));
  CHECK_THAT(cli({"echo", again, "things.facts"}).out, has(R"("thing at shelf","value":"CUP")"));
}

}  // namespace
}  // namespace attune::test
