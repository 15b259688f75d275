#include "attune/speech.hpp"
#include "corpus.hpp"
#include "hearing.hpp"
#include "teaching.hpp"

namespace attune {
namespace {

/// The cells start out adapted to the clip's loudness, and to the noise in `background`.
Word best_word(const speech::Network& network, const speech::Frames& power,
               const speech::Frames& background) {
  constexpr std::size_t lead_ticks = 5;
  speech::Hearing hearing(network);
  hearing.pathway.cells.adapt_to(background, speech::mean(power.values));
  speech::Frames evidence(0, network.outputs());
  for (std::size_t frame = 0; frame < lead_ticks * speech::frames_per_tick; ++frame)
    evidence.append(hearing.hear({}));
  for (std::size_t frame = 0; frame < power.size(); ++frame)
    evidence.append(hearing.hear(power[frame]));
  for (std::size_t frame = 0; frame < speech::closing_frames; ++frame)
    evidence.append(hearing.hear({}));
  return hearing.word_of(speech::Decision::make(network)->choose(evidence), lead_ticks);
}

}  // namespace

SpeechModel::SpeechModel(speech::Network network)
    : network_(std::make_shared<speech::Network>(std::move(network))) {}

SpeechModel SpeechModel::train(const std::filesystem::path& data, const SpeechOptions& options,
                               std::uint64_t seed, const Work& work) {
  return SpeechModel(speech::learn(data, nullptr, options, Random(seed), work));
}

SpeechModel SpeechModel::extended(const std::filesystem::path& data, const SpeechOptions& options,
                                  std::uint64_t seed, const Work& work) const {
  return SpeechModel(speech::learn(data, network_.get(), options, Random(seed), work));
}

SpeechModel SpeechModel::load(const Model& model) {
  if (!model.has("liquid.weights")) {
    throw InputError({model.file}, "this is not a speech model",
                     "Give one that speech.lsm was trained to.");
  }
  return SpeechModel(speech::Network::load(model));
}

void SpeechModel::save(Model& model) const {
  network_->save(model);
  model.facts["words"] = join(words(), ", ");
  model.facts["highest_frequency_hz"] = network_->tonotopy.top;
  model.facts["neurons"] = static_cast<double>(network_->liquid.size());
}

std::vector<std::string> SpeechModel::words() const {
  return {network_->words.begin() + 1, network_->words.end()};
}

Word SpeechModel::classify(const Audio& clip) const {
  constexpr std::size_t shortest_pause = 15;  // Frames.
  const speech::Frames power = speech::Cochlea(network_->tonotopy).hear(clip);
  const Word in_noise = best_word(*network_, power, power);
  if (power.size() == 0 ||
      power.size() - speech::example_of(power, speech::other_word).length() >= shortest_pause) {
    return in_noise;
  }
  // In a clip that is cut close to its word, the quietest sound may be part of the word.
  const Word in_quiet = best_word(*network_, power, speech::Frames(shortest_pause, power.width));
  return in_quiet.confidence > in_noise.confidence ? in_quiet : in_noise;
}

}  // namespace attune
