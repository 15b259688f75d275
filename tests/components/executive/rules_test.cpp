#include "attune/messages/dialogue.hpp"
#include "attune/messages/intention.hpp"
#include "attune/messages/map.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/people.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/planning.hpp"
#include "attune/messages/speech.hpp"
#include "attune/messages/things.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("The first rule that fits an event acts") {
  Agent agent = rig("executive.rules", R"(rules: [
    {when: start, say: Hello},
    {when: go, in: idle, go_to: "{place}", then: busy},
    {when: go, say: Busy},
    {when: unknown_place, say: "Where is {place}?"},
    {when: arrived, find_out: "likes {place}", then: idle},
    {when: likes lab, with: {value: "no"}, halt: true}])");
  const Collected<Goal> goals(agent, "goal");
  const Collected<Speech> said(agent, "say");
  const Collected<Inquiry> inquiries(agent, "inquiries");
  const auto send = [&](const std::string& port, auto message) {
    agent.push(port, message);
    agent.run_until(agent.now() + 1s);
  };
  const auto go = [&](const std::string& place) {
    send("utterances", Utterance{Move::command, "go", {{"place", place}}});
  };

  send("places", Places{{{"Lab", {1, 2}}}});
  CHECK(said.last().text == "Hello");
  go("moon");
  CHECK(said.last().text == "Where is moon?");
  CHECK(goals->empty());
  go("lab");
  CHECK(goals.last().targets == std::vector<Point>{{1, 2}});
  go("lab");
  CHECK(said.last().text == "Busy");
  send("status", DriveStatus{DriveState::arrived});
  CHECK(inquiries.last().about == "likes lab");
  send("beliefs", Belief{"likes lab", "yes"});
  CHECK(goals->size() == 1);
  send("beliefs", Belief{"likes lab", "no"});
  CHECK(goals.last().targets.empty());
}

/// Rules that are sent one message a second.
struct Boss {
  explicit Boss(const std::string& rules) : agent(rig("executive.rules", "rules: " + rules)) {}

  void send(const std::string& port, auto message) {
    agent.push(port, message);
    agent.run_until(agent.now() + 1s);
  }

  Agent agent;
  Collected<Speech> said{agent, "say"};
  Collected<Goal> goals{agent, "goal"};
};

TEST_CASE("A rule that recalls facts fits only once they are all known") {
  Boss boss(R"([
    {when: intention, recall: [thing: "thing at {value}", word: "word for {thing}"],
     act: take, object: "{thing}", find_out: wish, ask: "The {word}?"},
    {when: intention, say: Pardon}])");
  const Collected<Inquiry> inquiries(boss.agent, "inquiries");
  const Collected<Action> actions(boss.agent, "actions");
  boss.send("facts", Belief{"thing at Door", "cone"});
  boss.send("intention", MentalState{"door"});
  CHECK(boss.said->size() == 1);
  boss.send("facts", Belief{"word for cone", "mug"});
  boss.send("intention", MentalState{"door"});
  CHECK(inquiries.last().question == "The mug?");
  CHECK(actions.last().object == "cone");
  boss.send("facts", Belief{"word for cone", ""});
  boss.send("intention", MentalState{"door"});
  CHECK(boss.said->size() == 2);
}

TEST_CASE("A wait ends in a timeout unless the state moves on") {
  Boss boss(R"([{when: go, wait: 1.5 s, then: waiting}, {when: timeout, say: Late},
                {when: mood, with: {value: calm}, then: idle}])");
  boss.send("utterances", Utterance{Move::command, "go"});
  boss.send("percepts", Percepts{{{"cross", 0.2, "mood"}, {"calm", 0.8, "mood"}}});
  CHECK(boss.said->empty());
  boss.send("utterances", Utterance{Move::command, "go"});
  boss.send("percepts", Percepts{{{"cross", 0.8, "mood"}, {"calm", 0.2, "mood"}}});
  CHECK(boss.said.last().text == "Late");
}

TEST_CASE("A meeting follows the person until the robot is halted") {
  Boss boss("[{when: come, meet: 1 m}]");
  const auto see = [&](double x) { boss.send("people", People{{{{x, 0}}}}); };
  see(2);
  boss.send("utterances", Utterance{Move::command, "come"});
  see(2.05);
  CHECK(boss.goals->size() == 1);
  see(4);
  REQUIRE(boss.goals.last().targets.size() > 8);
  for (const Point target : boss.goals.last().targets)
    CHECK(std::abs(distance(target, {4, 0}) - 1) < 1e-9);
  boss.send("status", DriveStatus{DriveState::halted});
  see(6);
  CHECK(boss.goals->size() == 2);
}

TEST_CASE("A rule that sets off at the start waits for the places") {
  Boss boss("[{when: start, go_to: lab}]");
  boss.agent.run_until(1s);
  boss.send("places", Places{{{"lab", {1, 2}}}});
  boss.send("places", Places{{{"lab", {1, 2}}}});
  CHECK(boss.goals->size() == 1);
}

TEST_CASE("A rule whose effects do not fit together is refused") {
  CHECK_THROWS_WITH(Boss("[{when: a, ask: Tea}]"), has("'ask' and no 'find_out'"));
  CHECK_THROWS_WITH(Boss("[{when: a, meet: 1, go_to: b}]"), has("both 'meet' and 'go_to'"));
}

TEST_CASE("A state that no rule leads to is refused") {
  CHECK_THROWS_WITH(rig("executive.rules", "rules: [{when: a, then: busy}, {when: b, in: bussy}]"),
                    has("Did you mean 'busy'?"));
}

}  // namespace
}  // namespace attune::test
