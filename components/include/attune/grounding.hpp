#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attune/formats/situations.hpp"
#include "attune/messages/lexicon.hpp"
#include "attune/model.hpp"
#include "attune/options.hpp"
#include "attune/registry.hpp"

namespace attune {

/// `counts` is Algorithms 1 and 2 of Roesler and Bagheri 2021, and `gibbs` their Bayesian baseline.
ATTUNE_CHOICE(GroundingMethod, evidence, counts, gibbs);

struct GroundingOptions {
  GroundingMethod method = GroundingMethod::evidence;
  double memory = 256;  ///< MB
  std::vector<std::string> auxiliary;
  /// Of the words that pass the first test. The contest between words then removes most of those.
  double false_discovery_rate = 0.1;
  int iterations = 100;
  std::uint64_t sampler_seed = 1;

  ATTUNE_API void declare(Options& options);
};

/// Learns what words mean from situations, one at a time, with no word list.
///
/// An update costs the same however much has been learned. The lexicon is worked out from the
/// counts when it is next asked for, in time linear in the words known, so even the const methods
/// are for one thread at a time.
class ATTUNE_API WordLearner {
 public:
  class Method;

  explicit WordLearner(const GroundingOptions& options = {});
  WordLearner(WordLearner&& other) noexcept;
  WordLearner& operator=(WordLearner&& other) noexcept;
  ~WordLearner();

  void observe(const Situation& situation);
  /// Someone said whether the word means the percept. The paper's methods ignore it.
  void answer(const std::string& word, const std::string& percept, bool is_right);

  const Lexicon& lexicon() const;
  /// For each word or phrase of the utterance that names something in the scene, its surest such
  /// meaning. The longest phrase wins.
  std::vector<Mapping> resolve(const Situation& situation) const;
  /// The words for a percept: confirmed ones first, then by evidence.
  std::vector<Mapping> names_for(const std::string& percept) const;
  /// The tentative mappings that no one has been asked about, likeliest first.
  std::vector<Mapping> open_questions() const;

  void save(Model& model) const;
  void load(const Model& model);

 private:
  GroundingOptions options_;
  std::unique_ptr<Method> method_;
  mutable std::optional<Lexicon> lexicon_;
};

/// Adds the grounding.* components.
ATTUNE_API void add_grounding(Registry& registry);

}  // namespace attune
