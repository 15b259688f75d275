#include "attune/formats/manners.hpp"

#include "attune/formats/audio.hpp"

namespace attune {

void Manner::declare(Options& options) {
  options.option("speed", speed, "Times the voice's own").between(0.5, 2);
  options.option("pitch", pitch, "Times the voice's own").between(0.5, 2);
  options.option("pause", pause, "Between words").between(0, 5);
}

Phrasebook::Phrasebook(const std::vector<std::string>& words, Voice voice, const Manner& manner,
                       std::uint32_t rate, Random& random)
    : pause_(manner.pause), rate_(rate) {
  voice.speed *= manner.speed * random.uniform(0.95, 1.05);
  voice.pitch *= manner.pitch * random.uniform(0.95, 1.05);
  const std::vector<Audio> sounds = synthesise_each(words, voice);
  for (std::size_t i = 0; i < words.size(); ++i) sounds_[words[i]] = resample(sounds[i], rate);
}

Audio Phrasebook::say(const std::vector<std::string>& words, Random& random) const {
  Audio phrase{rate_};
  for (const std::string& word : words) {
    if (!phrase.samples.empty()) {
      const double pause = to_seconds(pause_) * random.uniform(0.9, 1.1);
      phrase.samples.resize(phrase.samples.size() + static_cast<std::size_t>(pause * rate_));
    }
    const std::vector<float>& sound = sounds_.at(word).samples;
    const auto gain = static_cast<float>(random.uniform(0.8, 1.2) / loudness(sound));
    for (const float sample : sound) phrase.samples.push_back(gain * sample);
  }
  return phrase;
}

}  // namespace attune
