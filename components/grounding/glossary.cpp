#include <algorithm>
#include <map>

#include "attune/messages/dialogue.hpp"
#include "attune/messages/lexicon.hpp"
#include "components.hpp"

namespace attune {
namespace {

class Glossary : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Turns a lexicon's confirmed mappings into facts that an executive can look up.");
    self.input("lexicon", &Glossary::take, "From a word learner");
    self.output("facts", facts_,
                "'meaning of WORD' and 'word for PERCEPT', on each change. Each is the one with "
                "the most evidence, or empty once there is none");
  }

 private:
  void take(const Lexicon& lexicon) {
    std::vector<Mapping> mappings = lexicon.mappings;
    std::ranges::stable_sort(mappings, std::greater(), &Mapping::evidence);
    std::map<std::string, std::string> facts;
    for (const Mapping& mapping : mappings) {
      if (!mapping.confirmed) continue;
      facts.try_emplace("meaning of " + mapping.word, mapping.percept);
      facts.try_emplace("word for " + mapping.percept, mapping.word);
    }
    for (const Belief& fact : changed_beliefs(published_, facts)) facts_.publish(fact);
    published_ = std::move(facts);
  }

  Output<Belief> facts_;
  std::map<std::string, std::string> published_;
};

}  // namespace

std::unique_ptr<Component> make_glossary() { return std::make_unique<Glossary>(); }

}  // namespace attune
