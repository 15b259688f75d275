#include <algorithm>

#include "attune/messages/dialogue.hpp"
#include "attune/messages/lexicon.hpp"
#include "attune/messages/speech.hpp"
#include "attune/random.hpp"
#include "attune/value.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("On the bus words are paired with the percepts around them and it answers both ways") {
  Agent agent = rig("grounding.learner");
  const Collected<Reference> references(agent, "references");
  const Collected<Reference> names(agent, "names");
  const auto after = [&](Duration wait, const std::string& port, auto message) {
    agent.run_until(agent.now() + wait);
    agent.push(port, message);
  };
  const std::vector<std::string> things{"mug", "pen", "key"};
  for (std::size_t i = 0; i < 30; ++i) {
    after(5s, "percepts", Percepts{{{"long before " + things[i % 3]}}});
    after(3s, "words", Word{"the", 1, agent.now() + 2800ms});
    after(400ms, "words", Word{things[i % 3]});
    after(500ms, "percepts", Percepts{{{"a " + things[i % 3]}}});
  }
  after(2s, "naming", Percept{"a pen"});
  agent.run_until(agent.now());
  CHECK(references.last().subject == "the key");
  CHECK(references.last().mappings.at(0).percept == "a key");
  CHECK(references.last().mappings.at(0).confirmed);
  CHECK(names.last().mappings.at(0).word == "pen");
}

TEST_CASE("A request teaches nothing about the scene") {
  Agent agent = rig("grounding.learner");
  const Collected<Lexicon> lexicon(agent, "lexicon");
  for (int i = 0; i < 40; ++i) {
    const bool is_request = i % 4 >= 2;
    agent.push("percepts", Percepts{{{i % 2 == 0 ? "cone" : "ball"}}});
    agent.push("words", Word{std::array{"mug", "pen", "key", "hat"}.at(i % 4), 1, agent.now()});
    agent.run_until(agent.now());
    agent.push("understood", Utterance{is_request ? Move::command : Move::statement});
    agent.run_until(agent.now() + 10s);
  }
  REQUIRE(lexicon.last().mappings.size() == 2);
  CHECK(lexicon.last().mappings[0].word == "mug");
  CHECK(lexicon.last().mappings[1].word == "pen");
}

TEST_CASE("A glossary gives the surest confirmed mappings and withdraws those that go") {
  Agent agent = rig("grounding.glossary");
  const Collected<Belief> changes(agent, "facts");
  using Facts = std::map<std::string, std::string>;
  const auto changes_after = [&](const Lexicon& lexicon) {
    changes->clear();
    agent.push("lexicon", lexicon);
    agent.run_until(0s);
    Facts facts;
    for (const auto& [about, value] : *changes) facts[about] = value;
    return facts;
  };
  CHECK(changes_after({{{"cup", "cone", true, 9}, {"mug", "cone", true, 20}, {"oh", "rod"}}}) ==
        Facts{{"meaning of cup", "cone"}, {"meaning of mug", "cone"}, {"word for cone", "mug"}});
  CHECK(changes_after({{{"cup", "cone", true, 12}}}) ==
        Facts{{"meaning of mug", ""}, {"word for cone", "cup"}});
}

TEST_CASE("Measurements become stable symbols") {
  Agent agent = rig("grounding.clusters", "modality: colour, radius: 0.3");
  const Collected<Percepts> percepts(agent, "percepts");
  Random random;
  for (int i = 0; i < 300; ++i) {
    std::vector<double> rgb(3);
    rgb[i % 3] = 1;
    for (double& part : rgb) part += random.normal(0, 0.05);
    agent.push("measurements", Measurement{rgb});
    agent.run_until(0s);
    REQUIRE(percepts.last().percepts.at(0).name == "colour" + std::to_string(1 + i % 3));
  }
  CHECK(agent.metrics().at("clusters") == 3);
  agent.push("measurements", Measurement{{1, 2}});
  CHECK_THROWS_WITH(agent.run_until(0s), has("has 2 values, and earlier ones had 3"));
}

TEST_CASE("A corpus is trained on and inspected and resolved from the command line") {
  const Scratch scratch;
  std::string lines = "{\"utterance\": \"\", \"percepts\": []}\r\n\r\n";
  for (int i = 0; i < 20; ++i) {
    lines += R"({"utterance": "Voilà le CAFÉ.", "percepts": ["coffee"], "id": 1})"
             "\n"
             R"({"utterance": "Voilà le thé", "percepts": [{"name": "tea", "probability": 0.9}]})"
             "\n";
  }
  const auto train = [&](const std::string& text) {
    return cli({"train", "grounding.learner", "--data", scratch.write("s.jsonl", text), "--out",
                scratch / "m"});
  };
  REQUIRE(train(lines).status == 0);
  const Value about = parse_json(cli({"inspect", scratch / "m", "--json"}).out, {});
  CHECK(about.at("lexicon").items().size() == 2);
  CHECK(about.at("lexicon").items().at(0).at("word").text() == "café");
  CHECK_THAT(cli({"predict", scratch / "m", "--data", scratch / "s.jsonl"}).out,
             has("\n1,,0.0000,false,,\n3,coffee,0.9545,true,café,café=coffee\n"));

  CHECK_THAT(train(lines + "{\"utterance\": \"a\"").err, has("s.jsonl:43: this is not valid JSON"));
  CHECK_THAT(train(R"({"utterance": "a"})").err, has("s.jsonl:1: 'percepts' is missing"));
  CHECK_THAT(train(R"({"utterance": "a", "percepts": "b"})").err, has("where a list belongs"));
  CHECK_THAT(train("[\n").err, has("a line of its own"));
}

TEST_CASE(
    "In the paper's experiment it holds few false beliefs where the paper's method holds many") {
  const Outcome outcome = run("scenarios/grounding/paper.yaml");
  CHECK(outcome.passed());
  CHECK(outcome.metric("predicted.ours.correct") >= 19);
  CHECK(outcome.metric("predicted.paper.false") > 10);
  CHECK(outcome.metric("predicted.baseline.correct") > 10);
}

TEST_CASE("Asking questions at least halves the situations needed") {
  const Outcome outcome = run("scenarios/grounding/questions.yaml");
  CHECK(outcome.passed());
  CHECK(outcome.metric("asking.situations_to_goal") <=
        outcome.metric("watching.situations_to_goal") / 2);
}

TEST_CASE("It learns from real speech to children") {
  SKIP_WITHOUT_DATA();
  const std::string folder = data("grounding/rollins").string();
  CHECK(run("scenarios/grounding/corpus.yaml",
            {"situations=" + folder + "/situations.jsonl", "gold=" + folder + "/gold.csv"})
            .metric("f_score") >= 0.56);
}

}  // namespace
}  // namespace attune::test
