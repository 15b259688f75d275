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
  struct Entry {
    std::string value;
    double evidence = 0;
  };

  void take(const Lexicon& lexicon) {
    std::map<std::string, Entry> entries;
    for (const Mapping& mapping : lexicon.mappings) {
      const auto offer = [&](const std::string& matter, const std::string& value) {
        Entry& entry = entries[matter];
        if (entry.value.empty() || mapping.evidence > entry.evidence)
          entry = {value, mapping.evidence};
      };
      if (!mapping.confirmed) continue;
      offer("meaning of " + mapping.word, mapping.percept);
      offer("word for " + mapping.percept, mapping.word);
    }
    for (const auto& [matter, entry] : entries_) {
      if (!entries.contains(matter)) facts_.publish({matter, ""});
    }
    for (const auto& [matter, entry] : entries) {
      if (entries_[matter].value != entry.value) facts_.publish({matter, entry.value});
    }
    entries_ = std::move(entries);
  }

  Output<Belief> facts_;
  std::map<std::string, Entry> entries_;
};

}  // namespace

std::unique_ptr<Component> make_glossary() { return std::make_unique<Glossary>(); }

}  // namespace attune
