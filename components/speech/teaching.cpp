#include "teaching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lessons.hpp"
#include "neural/ranks.hpp"
#include "regression.hpp"
#include "synthetic.hpp"

namespace attune::speech {
namespace {

constexpr double top_frequency = 7000;
constexpr std::size_t most_words = 200;

Network blank_network(const SpeechOptions& options, const std::vector<Clip>& clips, Random random) {
  const std::size_t neurons = options.liquid[0] * options.liquid[1] * options.liquid[2];
  if (neurons < 64 || neurons > 8192) {
    throw InputError({}, fmt::format("the liquid has {} neurons", neurons),
                     "Give it from 64 to 8,192.");
  }
  // Frequencies that the recordings lack would be new to it in use, so it never hears them.
  const double top = clips.empty() ? top_frequency : std::min(top_frequency, bandwidth_of(clips));
  const std::size_t cells = Cells::kinds * options.channels;
  return {.rule = options.rule,
          .tonotopy = {options.channels, top},
          .liquid =
              neural::Liquid::grow({options.liquid, cells, cells / 6, options.recurrence}, random),
          .words = {""}};
}

void add_words(Network& network, const std::vector<std::string>& words, const Location& where) {
  const std::size_t before = network.words.size();
  for (const std::string& word : words) {
    if (find_word(network.words, word) == network.words.size()) network.words.push_back(word);
  }
  if (network.words.size() == before) {
    throw InputError(where, "there is no new word to learn",
                     "Label each clip with the word that is said in it.");
  }
  if (network.words.size() > most_words + 1) {
    throw InputError(where, fmt::format("there are {} words to learn", network.words.size() - 1),
                     "Give at most 200.");
  }
}

/// About one part for each 70 ms of the word.
std::size_t parts_of(const Corpus& corpus, std::size_t word) {
  constexpr std::size_t fewest = 6;
  if (word == other_word) return fewest;
  std::vector<std::size_t> lengths;
  for (const Example& example :
       corpus.recorded[word].empty() ? corpus.spoken[word] : corpus.recorded[word]) {
    lengths.push_back(example.length());
  }
  return std::clamp(neural::median(lengths) / 7, fewest, Chain::most_parts);
}

Chorus chorus_for(const SpeechOptions& options, const Corpus& corpus, const Location& where) {
  const bool has_gaps =
      std::ranges::any_of(std::span(corpus.recorded).subspan(1), &Examples::empty);
  if (has_gaps && options.voices == 0) {
    throw InputError(where, "some words have no recordings, and no voice is to speak them",
                     "Set voices to 1 or more.");
  }
  const bool is_paper = options.rule == SpeechRule::paper;
  const std::size_t beside_recordings = is_paper ? 0 : 12;
  const std::size_t usual = has_gaps ? 36 : beside_recordings;
  const std::size_t voices =
      options.voices.value_or(options.speakers.empty() ? usual : 5 * options.speakers.size());
  // A larger vocabulary has more near misses.
  const std::size_t other_words = has_gaps ? 4 + corpus.recorded.size() / 8 : 10;
  return {voices, is_paper ? 0 : other_words, options.speakers};
}

}  // namespace

Network learn(const std::filesystem::path& data, const Network* base, const SpeechOptions& options,
              Random random, const Work& work) {
  const Location where{data.string()};
  const bool is_paper = options.rule == SpeechRule::paper;
  if (is_paper ? base != nullptr : base != nullptr && base->rule == SpeechRule::paper) {
    throw InputError(where, "words cannot be added under the paper's rule",
                     "Train anew on all the words.");
  }
  const auto clips = is_word_list(data) ? std::vector<Clip>() : read_clips(data, Labels::required);
  Network network = base != nullptr ? *base : blank_network(options, clips, random.fork("liquid"));
  add_words(network, clips.empty() ? read_word_list(data) : words_in(clips), where);

  Corpus corpus(network.words.size());
  network.memory.add_to(corpus, network.tonotopy.channels);
  add_recordings(corpus, clips, network.words, network.tonotopy, work);
  add_synthetic_speech(corpus, network.words, chorus_for(options, corpus, where), network.tonotopy,
                       random.fork("voices"), work);

  const std::size_t old_outputs = network.outputs();
  const std::size_t first_new = std::max<std::size_t>(network.chains.size(), 1);
  while (network.chains.size() < network.words.size()) {
    network.add_chain(is_paper ? 1 : parts_of(corpus, network.chains.size()));
  }
  network.readouts.emplace_back(
      Readout::Shape{network.liquid.size(), is_paper ? 0 : options.hidden_layers,
                     options.hidden_width, network.outputs() - old_outputs});
  if (is_paper) {
    fit_by_regression(network, corpus, random.fork("noises"), work);
    return network;
  }
  network.readouts.back().randomise(random.fork("readout"));
  const auto examples = static_cast<double>(8000 + 1000 * (network.words.size() - first_new) +
                                            24 * std::min<std::size_t>(clips.size(), 20'000));
  teach(network, corpus, {first_new, static_cast<std::size_t>(options.effort * examples)},
        random.fork("lessons"), work);
  network.memory = Memory::of(corpus, random.fork("memory"));
  return network;
}

}  // namespace attune::speech
