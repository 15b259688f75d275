#include "paper_race.hpp"

#include <algorithm>
#include <numbers>

namespace attune::speech {
namespace {

/// The paper gives none. This one let the most words through between synthetic voices.
constexpr float threshold = 1;
/// A readout is rectified here, not at 0, which a new voice seldom reaches.
constexpr float least_readout = -0.4F;
/// Added to each side of a share, so that silence is not 0/0 and one weak tick does not erase all.
constexpr float spontaneous = 0.05F;
constexpr std::size_t pause_ticks = 8;

}  // namespace

void PaperRace::expect(std::span<const float> weights) {
  for (std::size_t word = 0; word < words_.size(); ++word) words_[word].weight = weights[word];
}

void PaperRace::gather(std::span<const float> evidence) {
  float sum = 0;
  for (std::size_t i = other_word + 1; i < words_.size(); ++i) {
    Runner& word = words_[i];
    const float input = std::max(evidence[i] - least_readout, 0.0F);
    word.integrator =
        word.integrator / std::numbers::e_v<float> + (1 + word.weight) * input + 1e-20F;
    word.total += word.integrator;
    sum += word.integrator;
  }
  for (Runner& word : words_) {
    word.diffusor =
        (word.diffusor + word.integrator) * (word.integrator + spontaneous) / (sum + spontaneous);
  }
  ++tick_;
  quiet_ticks_ = sum < spontaneous ? quiet_ticks_ + 1 : 0;
}

Verdict PaperRace::verdict_for(std::size_t word) const {
  float sum = spontaneous;
  for (const Runner& runner : words_) sum += runner.total;
  return {word, words_[word].total / sum, onset_, tick_};
}

std::optional<Verdict> PaperRace::step(std::span<const float> evidence) {
  gather(evidence);
  if (quiet_ticks_ >= pause_ticks) {
    for (Runner& word : words_) word = {word.weight};
    onset_ = tick_;
    has_reported_ = false;
  }
  const auto leader = std::ranges::max_element(words_, {}, &Runner::diffusor);
  if (has_reported_ || leader->diffusor < threshold) return std::nullopt;
  has_reported_ = true;
  return verdict_for(static_cast<std::size_t>(leader - words_.begin()));
}

Verdict PaperRace::choose(const Frames& evidence) {
  Verdict best{other_word + 1};
  float highest = 0;
  for (std::size_t tick = 0; tick < evidence.size(); ++tick) {
    gather(evidence[tick]);
    if (quiet_ticks_ >= pause_ticks) onset_ = tick_;
    const auto leader = std::ranges::max_element(words_, {}, &Runner::diffusor);
    if (leader->diffusor <= highest) continue;
    highest = leader->diffusor;
    best = verdict_for(static_cast<std::size_t>(leader - words_.begin()));
  }
  return best;
}

std::vector<float> PaperRace::standings() const {
  std::vector<float> standings(words_.size());
  std::ranges::transform(words_, standings.begin(), [](const Runner& word) {
    return std::min(word.diffusor / threshold, 1.0F);
  });
  return standings;
}

}  // namespace attune::speech
