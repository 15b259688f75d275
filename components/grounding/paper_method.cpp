#include <algorithm>
#include <utility>

#include "corpus.hpp"
#include "method.hpp"

namespace attune {
namespace {

using grounding::Corpus;

class PaperMethod : public WordLearner::Method {
 public:
  explicit PaperMethod(GroundingOptions options) : options_(std::move(options)) {}

  void observe(const std::vector<std::string>& words, const std::vector<Percept>& scene) override {
    Corpus::Entry entry;
    for (const std::string& word : words) entry.words.push_back(corpus_.words(word));
    for (const Percept& percept : scene) {
      if (!is_best_class(percept, scene)) continue;
      entry.percepts.push_back(corpus_.percepts(percept.name));
      corpus_.modalities.resize(corpus_.percepts.names.size(), percept.modality);
    }
    add(std::move(entry));
  }

  Lexicon lexicon() const override {
    return options_.method == GroundingMethod::counts
               ? counts_.lexicon(corpus_)
               : sample_lexicon(corpus_, options_.iterations, options_.sampler_seed);
  }

  void save(Model& model) const override {
    std::vector<std::uint32_t> numbers;
    for (const Corpus::Entry& entry : corpus_.situations) {
      for (const auto* list : {&entry.words, &entry.percepts}) {
        numbers.append_range(*list);
        numbers.push_back(end_of_list);
      }
    }
    model.put("situations", numbers);
    model.put_texts("words", corpus_.words.names);
    model.put_texts("percepts", corpus_.percepts.names);
    model.put_texts("modalities", corpus_.modalities);
    model.facts["situations"] = corpus_.situations.size();
  }

  void load(const Model& model) override {
    for (const std::string& word : model.get_texts("words")) corpus_.words(word);
    for (const std::string& percept : model.get_texts("percepts")) corpus_.percepts(percept);
    corpus_.modalities = model.get_texts("modalities");
    model.require(corpus_.modalities.size() == corpus_.percepts.names.size(),
                  "a modality is missing");
    Corpus::Entry entry;
    bool is_word = true;
    for (const std::uint32_t number : model.get<std::uint32_t>("situations")) {
      if (number == end_of_list) {
        is_word = !is_word;
        if (is_word) add(std::exchange(entry, {}));
        continue;
      }
      model.require(number < (is_word ? corpus_.words : corpus_.percepts).names.size(),
                    "a name is missing");
      (is_word ? entry.words : entry.percepts).push_back(number);
    }
  }

 private:
  static constexpr std::uint32_t end_of_list = UINT32_MAX;

  /// The paper's classifiers report one class, with no probability.
  static bool is_best_class(const Percept& percept, const std::vector<Percept>& scene) {
    if (percept.modality.empty()) return percept.probability >= 0.5;
    return std::ranges::none_of(scene, [&](const Percept& other) {
      return other.modality == percept.modality && other.probability > percept.probability;
    });
  }

  void add(Corpus::Entry entry) {
    // As if every pair in it were new, which is the most that it can take.
    size_ += 100 + 50 * static_cast<double>(entry.words.size() * (entry.percepts.size() + 2));
    if (size_ > 1e6 * options_.memory) {
      throw InputError({}, "the paper's methods forget nothing, and have used up their 'memory'",
                       "Raise it, or use the default method.");
    }
    if (options_.method == GroundingMethod::counts) counts_.update(corpus_, entry);
    corpus_.situations.push_back(std::move(entry));
  }

  GroundingOptions options_;
  Corpus corpus_;
  grounding::PairCounts counts_;
  double size_ = 0;
};

}  // namespace

std::unique_ptr<WordLearner::Method> make_paper_method(const GroundingOptions& options) {
  return std::make_unique<PaperMethod>(options);
}

}  // namespace attune
