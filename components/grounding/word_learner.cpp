#include <algorithm>

#include "attune/formats/words.hpp"
#include "method.hpp"
#include "tallies.hpp"

namespace attune {
namespace {

bool is_surer(const Mapping& a, const Mapping& b) {
  return std::tie(a.confirmed, a.evidence, b.word, b.percept) >
         std::tie(b.confirmed, b.evidence, a.word, a.percept);
}

std::vector<Mapping> surest_first(const Lexicon& lexicon, const auto& is_wanted) {
  std::vector<Mapping> found;
  std::ranges::copy_if(lexicon.mappings, std::back_inserter(found), is_wanted);
  std::ranges::sort(found, is_surer);
  return found;
}

}  // namespace

void GroundingOptions::declare(Options& options) {
  options.preset("paper", "Algorithms 1 and 2 of Roesler and Bagheri 2021",
                 [this] { method = GroundingMethod::counts; });
  options.preset("baseline", "Their Bayesian baseline, by Gibbs sampling",
                 [this] { method = GroundingMethod::gibbs; });
  options.option("method", method, "How it learns");
  options.option("memory", memory, "At most. Past it, the least used words are forgotten")
      .unit("MB")
      .between(0.1, 100'000);
  options.option("auxiliary", auxiliary,
                 "Words that are known to name nothing. It finds others itself");
  options
      .option("false_discovery_rate", false_discovery_rate, "Lower confirms later and more surely")
      .between(1e-9, 0.5)
      .run_time();
  options.option("iterations", iterations, "Of the Gibbs sampler").between(2, 100'000);
  options.option("sampler_seed", sampler_seed, "Of the Gibbs sampler");
}

WordLearner::WordLearner(const GroundingOptions& options)
    : options_(options),
      method_(options.method == GroundingMethod::evidence ? make_evidence_method(options)
                                                          : make_paper_method(options)) {
  for (std::string& word : options_.auxiliary) word = fold_case(word);
}

WordLearner::WordLearner(WordLearner&& other) noexcept = default;
WordLearner& WordLearner::operator=(WordLearner&& other) noexcept = default;
WordLearner::~WordLearner() = default;

void WordLearner::observe(const Situation& situation) {
  for (const Percept& percept : situation.percepts) {
    if (percept.probability >= 0 && percept.probability <= 1) continue;
    throw InputError({}, "the probability of '" + percept.name + "' is not from 0 to 1",
                     "Correct its perceiver.");
  }
  auto words = words_of(situation.utterance);
  for (const std::string& word : options_.auxiliary) std::erase(words, word);
  // Silence says nothing about words, and would only dilute how common each percept seems.
  if (words.empty()) return;
  method_->observe(words, situation.percepts);
  lexicon_.reset();
}

void WordLearner::answer(const std::string& word, const std::string& percept, bool is_right) {
  method_->answer(join(words_of(word), " "), percept, is_right);
  lexicon_.reset();
}

const Lexicon& WordLearner::lexicon() const {
  if (lexicon_) return *lexicon_;
  auto& [mappings, auxiliary] = lexicon_.emplace(method_->lexicon());
  std::ranges::sort(mappings, [](const Mapping& a, const Mapping& b) {
    return a.word != b.word ? a.word < b.word : is_surer(a, b);
  });
  auxiliary.append_range(options_.auxiliary);
  std::ranges::sort(auxiliary);
  return *lexicon_;
}

std::vector<Mapping> WordLearner::resolve(const Situation& situation) const {
  const auto meaning_of = [&](const std::string& text) {
    const Mapping* best = nullptr;
    double likeliest = 0;
    for (const Mapping& mapping :
         std::ranges::equal_range(lexicon().mappings, text, {}, &Mapping::word)) {
      const auto seen = std::ranges::find(situation.percepts, mapping.percept, &Percept::name);
      if (seen == situation.percepts.end() || seen->probability <= likeliest) continue;
      if (best != nullptr && best->confirmed && !mapping.confirmed) continue;
      best = &mapping;
      likeliest = seen->probability;
    }
    return best;
  };
  const auto words = words_of(situation.utterance);
  std::vector<Mapping> found;
  for (auto first = words.begin(); first != words.end();) {
    auto last = first + std::min<std::ptrdiff_t>(grounding::longest_phrase, words.end() - first);
    const Mapping* meaning = nullptr;
    while ((meaning = meaning_of(join({first, last}, " "))) == nullptr && last != first + 1) --last;
    if (meaning != nullptr) found.push_back(*meaning);
    first = last;
  }
  return found;
}

std::vector<Mapping> WordLearner::names_for(const std::string& percept) const {
  return surest_first(lexicon(),
                      [&](const Mapping& mapping) { return mapping.percept == percept; });
}

std::vector<Mapping> WordLearner::open_questions() const {
  return surest_first(
      lexicon(), [](const Mapping& mapping) { return !mapping.confirmed && mapping.answers == 0; });
}

void WordLearner::save(Model& model) const { method_->save(model); }

void WordLearner::load(const Model& model) {
  *this = WordLearner(options_);
  method_->load(model);
}

}  // namespace attune
