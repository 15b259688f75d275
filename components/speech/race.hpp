#pragma once

#include "decision.hpp"
#include "diffusor.hpp"

namespace attune::speech {

/// The diffusors of all words compete with each other, with that of other words, and with
/// background. The leader wins once its evidence has stopped growing and no rival is catching up.
///
/// Bias is a prior: it adds to an expected word's log odds, and shortens the wait for its end.
class ATTUNE_API Race : public Decision {
 public:
  explicit Race(const std::vector<Chain>& chains);

  void expect(std::span<const float> weights) override {
    weights_.assign(weights.begin(), weights.end());
  }
  std::optional<Verdict> step(std::span<const float> evidence) override;
  Verdict choose(const Frames& evidence) override;
  std::vector<float> standings() const override;

 private:
  struct Peak {
    float evidence = no_evidence;
    std::size_t onset = 0;
    std::size_t offset = 0;
  };

  void gather(std::span<const float> evidence);
  std::size_t best_word(std::span<const float> evidence) const;
  /// Turns each word's evidence into its probability.
  void weigh(std::vector<float>& evidence) const;
  Verdict leader();
  bool is_settled(const Verdict& leader) const;

  std::vector<Diffusor> diffusors_;
  std::vector<Peak> peaks_;  ///< Of each whole word, since the last verdict.
  std::vector<float> weights_;
  std::vector<float> odds_;  ///< Kept, so that a step allocates nothing.
  std::size_t tick_ = 0;
};

}  // namespace attune::speech
