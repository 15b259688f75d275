#include "repertoire.hpp"

#include <algorithm>

#include "attune/formats/audio.hpp"
#include "attune/formats/voices.hpp"

namespace attune {

Repertoire::Repertoire(const std::filesystem::path& data) : file_(data.string()) {
  if (data.empty()) return;
  if (is_word_list(data)) {
    words_ = read_word_list(data);
  } else {
    for (const Clip& clip : read_clips(data, Labels::required))
      clips_[fold_case(clip.label)].push_back(clip);
    for (const auto& [key, takes] : clips_) {
      if (!key.starts_with('_')) words_.push_back(takes.front().label);
    }
  }
  std::ranges::sort(words_);
}

bool Repertoire::has(const std::string& word) const {
  return std::ranges::contains(words_, fold_case(word), fold_case);
}

Audio Repertoire::speak(const std::string& text, std::uint32_t rate, Random& random) const {
  if (clips_.empty()) return synthesise(text, draw_voice(VoicePool::held_out, random), rate);
  const auto takes = clips_.find(fold_case(text));
  if (takes == clips_.end())
    throw InputError({file_}, "no clip has the label '" + text + "'", suggest(text, words_));
  return resample(read_audio(takes->second[random.index(takes->second.size())].file), rate);
}

}  // namespace attune
