#include "corpus.hpp"

#include <algorithm>

#include "attune/formats/audio.hpp"
#include "attune/text.hpp"
#include "network.hpp"
#include "neural/ranks.hpp"

namespace attune::speech {
namespace {

constexpr Duration longest_word = 4s;

/// The power of each frame above the sound's steady noise.
std::vector<float> envelope_of(const Frames& power) {
  std::vector<float> envelope(power.size());
  std::vector<float> column(power.size());
  for (std::size_t channel = 0; channel < power.width; ++channel) {
    for (std::size_t frame = 0; frame < power.size(); ++frame)
      column[frame] = power[frame][channel];
    const float low = neural::nth_smallest(column, column.size() / 10);
    for (std::size_t frame = 0; frame < power.size(); ++frame) {
      envelope[frame] += std::max(power[frame][channel] - 6 * low, 0.0F);
    }
  }
  return envelope;
}

/// Walks from the loudest frame to the word's edge, over pauses such as the closure of a stop.
template <class Iterator>
std::size_t frames_to_edge(Iterator peak, Iterator end) {
  const float loud = *peak * 0.03F;
  const float audible = *peak * 0.003F;
  Iterator edge = peak;
  for (Iterator frame = peak; frame != end && frame - edge < 30; ++frame) {
    if (*frame > (frame - edge < 12 ? audible : loud)) edge = frame;
  }
  return static_cast<std::size_t>(edge - peak);
}

}  // namespace

Example example_of(const Frames& power, std::size_t word) {
  constexpr std::size_t margin = 30;
  const std::vector<float> envelope = envelope_of(power);
  const auto peak = std::ranges::max_element(envelope);
  const auto middle = static_cast<std::size_t>(peak - envelope.begin());
  const std::size_t onset =
      middle - frames_to_edge(std::make_reverse_iterator(peak + 1), envelope.rend());
  const std::size_t offset = middle + 1 + frames_to_edge(peak, envelope.end());
  const std::size_t first = onset - std::min(onset, margin);
  Example example{Frames(0, power.width), word, onset - first, offset - first};
  example.power.append(power.rows(first, std::min(offset + margin, power.size())));
  return example;
}

std::size_t find_word(const std::vector<std::string>& words, const std::string& word) {
  return static_cast<std::size_t>(std::ranges::find(words, fold_case(word), fold_case) -
                                  words.begin());
}

std::vector<std::string> words_in(const std::vector<Clip>& clips) {
  std::vector<std::string> words;
  for (const Clip& clip : clips) {
    if (!clip.label.starts_with('_') && find_word(words, clip.label) == words.size())
      words.push_back(clip.label);
  }
  return words;
}

double bandwidth_of(const std::vector<Clip>& clips) {
  std::vector<std::uint32_t> rates;
  for (std::size_t i = 0; i < clips.size(); i += clips.size() / 15 + 1)
    rates.push_back(read_audio(clips[i].file).rate);
  return Tonotopy::limit(neural::median(rates));
}

void add_recordings(Corpus& corpus, const std::vector<Clip>& clips,
                    const std::vector<std::string>& words, Tonotopy tonotopy, const Work& work) {
  Examples examples(clips.size());
  const auto listen = [&](std::size_t i) {
    const Clip& clip = clips[i];
    const Audio audio = read_audio(clip.file);
    if (audio.duration() < fewest_frames * frame_period) {
      throw InputError({clip.file.string()}, "the recording is shorter than 50 ms",
                       "Record it again, or leave it out.");
    }
    Frames power = Cochlea(tonotopy).hear(audio);
    if (fold_case(clip.label) == "_noise_") {
      examples[i].power = std::move(power);
      return;
    }
    examples[i] =
        example_of(power, clip.label.starts_with('_') ? other_word : find_word(words, clip.label));
    if (examples[i].word == other_word) {
      examples[i].offset = std::min<std::size_t>(examples[i].offset, longest_word / frame_period);
      examples[i].power.resize(std::min(examples[i].power.size(), examples[i].offset + 30));
    } else if (loudness(audio.samples) == 0) {
      throw InputError({clip.file.string()}, "the recording is silent",
                       "Record it again, or label it _noise_.");
    } else if (examples[i].length() * frame_period > longest_word) {
      throw InputError({clip.file.string()}, "the speech in it lasts more than 4 s",
                       "Give each word or short phrase a recording of its own.");
    }
  };
  work.for_each(clips.size(), listen, "Reading recordings");
  for (Example& example : examples) corpus.add(std::move(example));
}

}  // namespace attune::speech
