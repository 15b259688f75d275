#include "race.hpp"

#include <ranges>

namespace attune::speech {
namespace {

/// Log odds that background starts with, as most moments hold no word.
constexpr float background = 2;

// What an expectation of weight 1 adds to log odds. It tells more about whether a word is meant for
// the robot than about which word it is, so the words that are not expected lose little.
constexpr float against_all = 2;
constexpr float against_others = 6;
constexpr float attention = 2;  ///< For every known word, against others.

// In ticks, after the evidence has stopped growing.
constexpr float usual_wait = 5;
constexpr float expected_wait = 1;
constexpr std::size_t longest_wait = 25;

}  // namespace

Race::Race(const std::vector<Chain>& chains)
    : diffusors_(chains.begin(), chains.end()),
      peaks_(chains.size()),
      weights_(chains.size()),
      odds_(chains.size()) {}

void Race::gather(std::span<const float> evidence) {
  for (std::size_t word = 0; word < diffusors_.size(); ++word) {
    diffusors_[word].step(evidence, tick_);
    const Diffusor::Sum& whole = diffusors_[word].whole();
    if (whole.evidence > peaks_[word].evidence)
      peaks_[word] = {whole.evidence, whole.onset, tick_ + 1};
  }
  ++tick_;
}

std::size_t Race::best_word(std::span<const float> evidence) const {
  const auto odds = [&](std::size_t word) { return evidence[word] + against_all * weights_[word]; };
  return std::ranges::max(std::views::iota(other_word + 1, evidence.size()), {}, odds);
}

void Race::weigh(std::vector<float>& evidence) const {
  evidence[other_word] -=
      attention * std::ranges::max(weights_) + against_others * weights_[best_word(evidence)];
  for (std::size_t word = 0; word < evidence.size(); ++word)
    evidence[word] += against_all * weights_[word] - background;
  compete(evidence);
}

std::vector<float> Race::standings() const {
  std::vector<float> evidence(peaks_.size());
  for (std::size_t word = 0; word < peaks_.size(); ++word) {
    evidence[word] = std::max(peaks_[word].evidence, diffusors_[word].so_far());
  }
  weigh(evidence);
  return evidence;
}

Verdict Race::leader() {
  std::ranges::transform(peaks_, odds_.begin(), &Peak::evidence);
  const std::size_t best = best_word(odds_);
  weigh(odds_);
  return {best, odds_[best], peaks_[best].onset, peaks_[best].offset};
}

Verdict Race::choose(const Frames& evidence) {
  for (std::size_t tick = 0; tick < evidence.size(); ++tick) gather(evidence[tick]);
  return leader();
}

bool Race::is_settled(const Verdict& leader) const {
  const Peak& highest = *std::ranges::max_element(peaks_, {}, &Peak::evidence);
  const std::size_t waited =
      tick_ - std::max(highest.offset, leader.confidence > 0.1F ? leader.offset : 0);
  // A longer word, such as "go home" after "go", may still be under way.
  const auto is_catching_up = [&](const Diffusor& rival) {
    return rival.so_far() > highest.evidence;
  };
  if (std::ranges::any_of(diffusors_, is_catching_up)) return waited >= longest_wait;
  const float haste = leader.confidence > 0.8F ? weights_[leader.word] : 0;
  return static_cast<float>(waited) >= std::lerp(usual_wait, expected_wait, haste);
}

std::optional<Verdict> Race::step(std::span<const float> evidence) {
  gather(evidence);
  const Peak highest = std::ranges::max(peaks_, {}, &Peak::evidence);
  if (highest.evidence <= 0) {
    std::ranges::fill(peaks_, Peak{});
    return std::nullopt;
  }
  const Verdict verdict = leader();
  if (!is_settled(verdict)) return std::nullopt;
  for (Diffusor& diffusor : diffusors_) diffusor.forget_before(highest.offset);
  std::ranges::fill(peaks_, Peak{});
  return verdict;
}

}  // namespace attune::speech
