// A researcher's own word learner, which uses only public headers, takes the place of ours.

#include <algorithm>
#include <map>
#include <utility>

#include "attune/component.hpp"
#include "attune/messages/lexicon.hpp"
#include "attune/messages/speech.hpp"
#include "attune/sweep.hpp"
#include "attune/text.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

/// Takes each word to mean the percept that it has met most often.
class CountingLearner : public Component {
 public:
  void declare(Declaration& self) override {
    self.input("words", &CountingLearner::hear, "From the tutor");
    self.input("percepts", &CountingLearner::see, "The scene of the words that follow");
    self.input("forget", &CountingLearner::forget, "Starts it again");
    self.output("lexicon", lexicon_, "After each situation");
    self.timer(situation_over_, &CountingLearner::learn);
  }

 private:
  void hear(const Word& word) {
    heard_.push_back(word.text);
    situation_over_.after(1ms);
  }
  void see(const Percepts& percepts) { scene_ = percepts.percepts; }
  void forget(const Forget& /*forget*/) { counts_.clear(); }

  void learn() {
    for (const std::string& word : std::exchange(heard_, {})) {
      for (const Percept& percept : scene_) counts_[word][percept.name] += percept.probability;
    }
    Lexicon lexicon;
    for (const auto& [word, percepts] : counts_) {
      const auto best =
          std::ranges::max_element(percepts, {}, [](auto& one) { return one.second; });
      lexicon.mappings.push_back({word, best->first, true});
    }
    lexicon_.publish(std::move(lexicon));
  }

  std::vector<std::string> heard_;
  std::vector<Percept> scene_;
  std::map<std::string, std::map<std::string, double>> counts_;
  Output<Lexicon> lexicon_;
  Timer situation_over_;
};

}  // namespace

TEST_CASE("A word learner from outside is compared with ours in one sweep") {
  Registry registry = stock();
  registry.add<CountingLearner>("my.learner");
  const Scratch scratch;
  const auto result =
      cli({"sweep", source("scenarios/grounding/learner.yaml"), "--seeds", "1-8", "--vary",
           "learner.type=my.learner,grounding.learner", "--out", scratch / "out"},
          registry);
  REQUIRE(result.status == 0);

  std::map<std::string, std::vector<std::string>> differences;
  for (const std::string& line : split(scratch.read("out/differences.csv"), "\n"))
    differences[split(line, ",").front()] = split(line, ",");
  CHECK(differences.at("correct").at(1) == "learner.type=grounding.learner");
  CHECK(differences.at("correct").at(3) == "8");
  CHECK(parse_number(differences.at("correct").at(6)) > 0);  // The interval's lower end.
  CHECK(parse_number(differences.at("false").at(7)) < 0);    // Its upper end.
  CHECK_THAT(scratch.read("out/summary.csv"), has("my.learner,confirmed,8,2"));
  CHECK_THAT(scratch.read("out/figures/score-mappings-correct.svg"),
             has("learner.type=my.learner"));
}

TEST_CASE("A sweep's record has a map's image and a list's clips") {
  const Scratch scratch;
  scratch.write("scenario.yaml", "components: {floor: {type: io.map, file: " +
                                     source("scenarios/maps/office.yaml").string() + "}}");
  REQUIRE(cli({"sweep", scratch / "scenario.yaml", "--out", scratch / "map"}).status == 0);
  CHECK_THAT(scratch.read("map/sweep.json"), has("office.png"));

  scratch.write("one.wav", "Not yet audio.");
  scratch.write("clips.csv", "path,label\none.wav,yes\n");
  scratch.write("scenario.yaml", "components: {clips: {type: world.clips, list: clips.csv}}");
  CHECK(cli({"sweep", scratch / "scenario.yaml", "--out", scratch / "clips"}).status == 3);
  scratch.write("one.wav", "Nor this.");
  CHECK_THAT(cli({"sweep", scratch / "scenario.yaml", "--out", scratch / "clips"}).err,
             has("one.wav has changed"));
}

}  // namespace attune::test
