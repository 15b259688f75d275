#include <algorithm>
#include <set>

#include "attune/formats/words.hpp"
#include "attune/grounding.hpp"
#include "attune/random.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

using Pairs = std::set<std::string>;

Pairs confirmed(const WordLearner& learner) {
  Pairs pairs;
  for (const Mapping& mapping : learner.lexicon().mappings) {
    if (mapping.confirmed) pairs.insert(mapping.word + "=" + mapping.percept);
  }
  return pairs;
}

/// Someone names one thing at a time, with another thing always in view.
struct Parent {
  std::vector<std::pair<std::string, std::string>> names{{"ball", "BALL"}, {"dog", "DOG"},
                                                         {"sock", "SOCK"}, {"pen", "PEN"},
                                                         {"key", "KEY"},   {"hat", "HAT"}};
  Random random;

  Situation next() {
    const std::vector<std::string> openings{"Look at the ", "Where is the ", "Oh, the "};
    const auto& [word, percept] = names[random.index(names.size())];
    return {openings[random.index(3)] + word + "!",
            {{percept}, {names[random.index(names.size())].second}}};
  }

  void teach(WordLearner& learner, int situations) {
    for (int i = 0; i < situations; ++i) learner.observe(next());
  }

  Pairs truth() const {
    Pairs pairs;
    for (const auto& [word, percept] : names) pairs.insert(word + "=" + percept);
    return pairs;
  }
};

TEST_CASE("Case and punctuation and accents and other scripts do not split a word") {
  CHECK(
      join(words_of(
               "“She’s NAÏVE,” said Zoe\u0308 -- it's x-ray… 'ПРИВЕТ' नमस्ते straße co\u00ADoperate"),
           "|") == "she's|naïve|said|zoë|it's|x-ray|привет|नमस्ते|straße|cooperate");
  CHECK(words_of(" ?! ").empty());
}

TEST_CASE("It finds names and synonyms and auxiliary words with no word list") {
  Parent parent;
  parent.names.emplace_back("puppy", "DOG");
  WordLearner learner;
  parent.teach(learner, 4);
  CHECK(confirmed(learner).empty());
  CHECK_FALSE(learner.open_questions().empty());
  parent.teach(learner, 600);
  CHECK(confirmed(learner) == parent.truth());
  CHECK(learner.lexicon().auxiliary ==
        std::vector<std::string>{"at", "is", "look", "oh", "the", "where"});
}

TEST_CASE("A word of the percept's topic is not taken for its name") {
  Parent parent;
  WordLearner learner;
  for (int i = 0; i < 1000; ++i) {
    Situation situation = parent.next();
    if (situation.percepts.front().name == "DOG" && parent.random.chance(0.4))
      situation.utterance += " Woof.";
    learner.observe(situation);
  }
  CHECK(confirmed(learner) == parent.truth());
}

TEST_CASE("A homonym gets both meanings and the scene picks one") {
  Parent parent;
  parent.names.insert(parent.names.end(), {{"bat", "ANIMAL"}, {"bat", "CLUB"}});
  WordLearner learner;
  parent.teach(learner, 400);
  CHECK(confirmed(learner) == parent.truth());
  CHECK(learner.resolve({"a bat", {{"DOG"}, {"CLUB"}}}).at(0).percept == "CLUB");
  CHECK(learner.resolve({"a bat", {{"ANIMAL"}}}).at(0).percept == "ANIMAL");
  CHECK(learner.resolve({"a bat", {{"DOG"}}}).empty());
}

TEST_CASE("A phrase gets a meaning that its words do not have") {
  Parent parent;
  parent.names.insert(
      parent.names.end(),
      {{"coffee cup", "CUP"}, {"coffee", "DRINK"}, {"hot dog", "SNACK"}, {"jack in box", "TOY"}});
  WordLearner learner;
  parent.teach(learner, 600);
  CHECK(confirmed(learner) == parent.truth());
  const auto found = learner.resolve({"The dog ate my hot dog", {{"SNACK"}, {"DOG"}}});
  REQUIRE(found.size() == 2);
  CHECK(found[1].word == "hot dog");
  CHECK(learner.names_for("CUP").at(0).word == "coffee cup");
}

TEST_CASE("A meaning that changes is revised") {
  Parent parent;
  WordLearner learner;
  parent.teach(learner, 3000);
  std::swap(parent.names[0].second, parent.names[1].second);
  parent.teach(learner, 150);
  CHECK(confirmed(learner) == parent.truth());
}

TEST_CASE("Percepts that are always together leave the word tentative until someone says") {
  Parent parent;
  WordLearner learner;
  const Situation twin{"the twin", {{"LEFT"}, {"RIGHT"}}};
  for (int i = 0; i < 100; ++i) learner.observe(i % 5 == 0 ? twin : parent.next());
  CHECK(confirmed(learner) == parent.truth());
  const Mapping doubt = learner.open_questions().at(0);
  CHECK(doubt.word == "twin");
  learner.answer("Twin", doubt.percept, false);
  CHECK(confirmed(learner).contains(doubt.percept == "LEFT" ? "twin=RIGHT" : "twin=LEFT"));
}

TEST_CASE("A percept's probability counts where its best class would mislead") {
  WordLearner learner;
  for (int i = 0; i < 200; ++i) {
    const bool is_shy = i % 2 == 0;
    learner.observe(
        {is_shy ? "shy" : "bold",
         {{"CALM", is_shy ? 0.55 : 0.99, "mood"}, {"SHY", is_shy ? 0.45 : 0.01, "mood"}}});
  }
  CHECK(confirmed(learner).contains("shy=SHY"));
  CHECK_THROWS_WITH(learner.observe({"x", {{"A", 1.5}}}), has("not from 0 to 1"));
}

TEST_CASE("Its memory is bounded and it keeps the words that matter") {
  Parent parent;
  WordLearner learner({.memory = 0.2});
  for (int i = 0; i < 20'000; ++i) {
    Situation situation = parent.next();
    situation.utterance += " w" + std::to_string(i);
    situation.percepts.push_back({"speck" + std::to_string(i)});
    learner.observe(situation);
  }
  CHECK(confirmed(learner) == parent.truth());
  Model model;
  learner.save(model);
  CHECK(model.facts.at("words").number() < 250);
  CHECK(model.get_texts("percepts").size() < 1000);
}

TEST_CASE("Saving and resuming midway gives the same lexicon") {
  const GroundingOptions options =
      GENERATE(GroundingOptions{}, GroundingOptions{.memory = 0.1},
               GroundingOptions{GroundingMethod::counts}, GroundingOptions{GroundingMethod::gibbs});
  const Scratch scratch;
  Parent parent;
  parent.names.emplace_back("tea pot", "POT");
  WordLearner unbroken(options);
  WordLearner resumed(options);
  for (int i = 0; i < 300; ++i) {
    Situation situation = parent.next();
    situation.utterance += " w" + std::to_string(parent.random.index(200));
    for (WordLearner* learner : {&unbroken, &resumed}) {
      learner->observe(situation);
      if (i == 20) learner->answer("ball", "BALL", true);
    }
    if (i % 100 != 50) continue;
    Model model;
    resumed.save(model);
    model.write(scratch / "m");
    resumed.load(Model::read(scratch / "m"));
  }
  CHECK(confirmed(unbroken).contains("dog=DOG"));
  CHECK(to_json(resumed.lexicon()) == to_json(unbroken.lexicon()));
}

TEST_CASE("The paper's method maps every word and marks only very common ones") {
  WordLearner learner({GroundingMethod::counts});
  for (const char* name : {"a", "b", "c"})
    learner.observe({std::string("the ") + name + " ", {{std::string(name) + "!"}}});
  CHECK(learner.lexicon().auxiliary == std::vector<std::string>{"the"});
  CHECK(confirmed(learner) == Pairs{"a=a!", "b=b!", "c=c!"});
}

}  // namespace
}  // namespace attune::test
