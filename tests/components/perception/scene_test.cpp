#include "attune/messages/dialogue.hpp"
#include "attune/messages/intention.hpp"
#include "attune/messages/map.hpp"
#include "attune/messages/people.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/things.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("A detector's slips are outvoted and a thing that is moved is found anew") {
  Agent agent = rig("perception.things");
  const Collected<Belief> changes(agent, "facts");
  const Collected<Percepts> percepts(agent, "percepts");
  std::map<std::string, std::string> facts;
  const auto see = [&](const std::string& thing, Point position, int times) {
    for (int i = 0; i < times; ++i) agent.push("detections", Detections{{{thing, 1, position}}});
    agent.run_until(0s);
    for (const auto& [about, value] : *changes) facts[about] = value;
  };
  agent.push("places", Places{{{"door", {0, 0}}, {"shelf", {3, 0}}}});
  see("cone", {0.2, 0}, 20);
  see("ball", {0, 0.1}, 2);
  CHECK(facts["thing at door"] == "cone");
  CHECK(percepts.last().percepts.at(0).name == "cone");

  see("rod", {1.5, 0}, 20);
  CHECK(facts["place of rod"].empty());
  CHECK(percepts.last().percepts.at(0).name == "rod");

  // The door has not been looked at since, but the later sighting wins.
  see("cone", {3, 0}, 10);
  CHECK(facts["place of cone"] == "shelf");
  see("cone", {0, 0}, 1);
  CHECK(facts["place of cone"] == "door");
  see("ball", {0, 0}, 10);
  CHECK(facts["thing at door"] == "ball");
  CHECK(facts["place of cone"] == "shelf");
}

TEST_CASE("A walk is passed on from before it was noticed and standing is not") {
  Agent agent = rig("perception.walks", "margin: 0.25 m");
  const Collected<People> steadied(agent, "steadied");
  const Collected<Sample> samples(agent, "samples");
  for (int step = 0; step < 40; ++step) {
    const double jitter = step % 2 == 0 ? 0.05 : -0.05;
    agent.push("people", People{{{{0.25 * std::clamp(step - 10, 0, 10), jitter}}}});
    agent.run_until(agent.now() + 500ms);
  }
  REQUIRE(std::ranges::count(*samples, true, &Sample::begins) == 1);
  CHECK(samples->front().begins);
  CHECK(samples->front().values.at(0) == 0);
  CHECK(samples.last().values.at(0) == 2.5);
  CHECK(samples.last().time < 12s);
  CHECK(distance(steadied.last().people.at(0).position, {2.5, 0}) < 0.01);
  CHECK(steadied.last().people.at(0).radius == 0.5);
}

}  // namespace
}  // namespace attune::test
