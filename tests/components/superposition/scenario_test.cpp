// These train a shortened schedule. The full one is held to each scenario's own expectations.

#include "support/support.hpp"

namespace attune {
namespace {

TEST_CASE("The map that is fitted on the self finds the other and the controls do not") {
  const test::Scratch scratch;
  const Outcome outcome = run_scenario(
      test::stock(), test::source("scenarios/superposition/train.yaml"),
      test::settings({"effort=0.6", "arena.steps=50", "arena.circling=60", "arena.walking=20"}),
      scratch / "run");
  CHECK(outcome.metric("self_r2") > 0.98);
  CHECK(outcome.metric("other_r2") > 0.96);
  CHECK(outcome.metric("untrained_r2") < 0.3);
  CHECK(outcome.metric("unshared_r2") < 0.3);
  CHECK(outcome.metric("view_r2") > 0.95);
  CHECK(outcome.metric("view_error") < outcome.metric("view_error_to_own"));
  CHECK(outcome.metric("motion_r") > 0.9);
  CHECK(outcome.metric("walking_motion_r") > 0.7);

  const std::vector<std::string> lines = split(scratch.read("run/states.csv"), "\n");
  REQUIRE(lines.size() > 2000);
  CHECK(lines[0].starts_with("episode,self_x,self_y,other_x,other_y,h1_0,h1_1,"));
  CHECK(split(lines[1], ",").size() == split(lines[0], ",").size());
}

TEST_CASE("A turning robot among tables tracks a partner who walks") {
  const Outcome outcome = test::run("scenarios/superposition/robot.yaml", {"effort=0.6"});
  CHECK(outcome.metric("distance_m") > 200);
  CHECK(outcome.metric("self_r2") > 0.98);
  CHECK(outcome.metric("other_r2") > 0.95);
}

}  // namespace
}  // namespace attune
