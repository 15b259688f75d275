#include "mimicry.hpp"

#include <cmath>

#include "attune/formats/clips.hpp"
#include "frames.hpp"

namespace attune::voice {
namespace {

constexpr std::size_t voices = 120;
constexpr std::size_t words_of_a_voice = 5;
constexpr std::size_t phrases_of_a_voice = 3;  // In each manner.

/// Between moments of quiet, and over noise, as the segmenter would hand it on.
Audio as_heard(Audio phrase, Random& random) {
  phrase.samples.insert(phrase.samples.begin(), rate / 4, 0);
  phrase.samples.insert(phrase.samples.end(), rate / 2, 0);
  const double level = amplitude(random.uniform(-30, -8));
  const double memory = 1 - std::pow(10, random.uniform(-1.3, 0));  // From a rumble to a hiss.
  double noise = 0;
  for (float& sample : phrase.samples) {
    noise = memory * noise + random.normal(0, level * std::sqrt(1 - memory * memory));
    sample = static_cast<float>(0.05 * (sample + noise));
  }
  return phrase;
}

}  // namespace

std::vector<VoiceLesson> mimic(const std::filesystem::path& word_list,
                               const std::map<std::string, Manner>& manners, std::uint64_t seed,
                               const Work& work) {
  const std::vector<std::string> listed = read_word_list(word_list);
  std::vector<VoiceLesson> lessons(voices * manners.size() * phrases_of_a_voice);
  const auto speak = [&](std::size_t speaker) {
    Random random = Random(seed).fork(speaker);
    Voice voice = draw_voice(VoicePool::training, random);
    // flite has only four speakers, and is slow to start, so it gets few turns.
    while (speaker % 4 != 0 && voice.synthesiser == Synthesiser::flite)
      voice = draw_voice(VoicePool::training, random);
    std::size_t next = speaker * manners.size() * phrases_of_a_voice;
    for (const auto& [label, manner] : manners) {
      std::vector<std::string> words = listed;
      random.shuffle(words);
      words.resize(std::min(words.size(), words_of_a_voice));
      const Phrasebook book(words, voice, manner, rate, random);
      for (std::size_t i = 0; i < phrases_of_a_voice; ++i) {
        std::vector<std::string> phrase(2 + random.index(2));
        for (std::string& word : phrase) word = words[random.index(words.size())];
        lessons[next++] = {[audio = as_heard(book.say(phrase, random), random)] { return audio; },
                           [](Time, Time) { return std::vector<FrameStream>(); }, label,
                           std::to_string(speaker)};
      }
    }
  };
  work.for_each(voices, speak, "Speaking in each manner");
  return lessons;
}

}  // namespace attune::voice
