#include "loss.hpp"

#include "diffusor.hpp"

namespace attune::speech {
namespace {

struct Alignment {
  float evidence = no_evidence;
  std::size_t onset = 0;
  std::vector<std::size_t> outputs;  ///< For each tick from the onset.
};

/// The stretch of ticks, and its division into parts, that speaks most for the word.
Alignment align(const Chain& chain, const Frames& evidence, const Target& target) {
  Diffusor diffusor(chain);
  std::vector<std::uint32_t> advances;
  Alignment best;
  std::size_t end = 0;
  for (std::size_t tick = target.first; tick < target.end; ++tick) {
    advances.push_back(diffusor.step(evidence[tick], tick));
    if (diffusor.whole().evidence > best.evidence) {
      best = {diffusor.whole().evidence, diffusor.whole().onset};
      end = tick + 1;
    }
  }
  best.outputs.resize(end - best.onset);
  std::size_t part = chain.parts - 1;
  for (std::size_t tick = end; tick-- > best.onset;) {
    best.outputs[tick - best.onset] = chain.first + part;
    part -= advances[tick - target.first] >> part & 1U;
  }
  return best;
}

void add_word_slope(const std::vector<Chain>& chains, const Frames& evidence, const Target& target,
                    Frames& slope) {
  std::vector<Alignment> alignments;
  std::vector<float> shares;
  for (const Chain& chain : chains) {
    alignments.push_back(align(chain, evidence, target));
    shares.push_back(alignments.back().evidence);
  }
  const bool is_speech = target.offset > target.onset;
  constexpr float margin = 2;  // By which the right word must win.
  if (is_speech) shares[target.word] -= margin;
  compete(shares);
  for (std::size_t word = 0; word < chains.size(); ++word) {
    const float error = shares[word] - (is_speech && word == target.word ? 1.0F : 0.0F);
    std::size_t tick = alignments[word].onset;
    for (const std::size_t output : alignments[word].outputs)
      slope[tick++][output] += tick_weight * error;
  }
}

void add_part_slope(const Chain& chain, const Frames& evidence, const Target& target,
                    Frames& slope) {
  constexpr float weight = 0.05F;
  std::vector<float> shares;
  for (std::size_t tick = target.first; tick < target.end; ++tick) {
    shares.assign(evidence[tick].begin(), evidence[tick].end());
    compete(shares);
    if (tick >= target.onset && tick < target.offset) {
      shares[chain.first + (tick - target.onset) * chain.parts / (target.offset - target.onset)] -=
          1;
    }
    for (std::size_t i = 0; i < shares.size(); ++i) slope[tick][i] += weight * shares[i];
  }
}

}  // namespace

void add_loss_slope(const std::vector<Chain>& chains, const Frames& evidence, const Target& target,
                    Frames& slope) {
  add_word_slope(chains, evidence, target, slope);
  add_part_slope(chains[target.word], evidence, target, slope);
}

}  // namespace attune::speech
