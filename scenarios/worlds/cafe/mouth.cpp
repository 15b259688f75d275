#include "mouth.hpp"

#include <algorithm>
#include <cmath>

#include "attune/text.hpp"

namespace attune {

void Idiom::declare(Options& options) {
  options.option("openers", openers, "Fillers that may open a remark");
  options.option("closers", closers, "Fillers that may close one");
  options.option("requests", requests, "What comes before the name of a thing that they want");
  options.option("calm", calm, "How they speak at ease");
  options.option("hurried", hurried, "How they speak in a hurry");
  options.option("murmur", murmur, "The level of a yes or no, over that of other words")
      .unit("dB")
      .between(-60, 20);
}

Mouth::Mouth(Idiom idiom, const Menu& menu, Random random)
    : idiom_(std::move(idiom)), random_(random), voice_(draw_voice(VoicePool::held_out, random_)) {
  const auto add = [&](const auto& more) { words_.append_range(more); };
  for (const auto* words : {&idiom_.openers, &idiom_.closers, &idiom_.requests}) add(*words);
  for (const Ware& ware : menu.wares) add(ware.words);
}

Spoken Mouth::remark_on(const std::vector<Ware>& wares) {
  std::vector<std::string> names;
  for (const Ware& ware : wares) names.append_range(ware.words);
  random_.shuffle(names);
  const std::string name =
      std::ranges::min(names, {}, [&](const std::string& word) { return mentions_[word]; });
  ++mentions_[name];
  std::vector<std::string> words;
  if (!idiom_.openers.empty() && random_.chance(0.7)) words.push_back(any(idiom_.openers));
  words.push_back(name);
  if (!idiom_.closers.empty() && random_.chance(0.3)) words.push_back(any(idiom_.closers));
  return say(words, false);
}

Spoken Mouth::ask_for(const Ware& ware, bool is_hurried) {
  std::vector<std::string> names = ware.words;
  if (names.size() > 1) std::erase(names, last_asked_for_);
  last_asked_for_ = any(names.empty() ? ware.words : names);
  std::vector<std::string> words{any(idiom_.requests), last_asked_for_};
  if (random_.chance(0.3)) words.emplace_back("please");
  return say(words, is_hurried);
}

Spoken Mouth::answer(bool is_yes, bool is_hurried) {
  Spoken spoken = say({is_yes ? "yes" : "no"}, is_hurried);
  spoken.sound.amplify(amplitude(idiom_.murmur));
  return spoken;
}

const std::string& Mouth::any(const std::vector<std::string>& words) {
  return words[random_.index(words.size())];
}

Spoken Mouth::say(const std::vector<std::string>& words, bool is_hurried) {
  constexpr std::size_t takes = 3;
  constexpr std::uint32_t rate = 16'000;
  const Manner& manner = is_hurried ? idiom_.hurried : idiom_.calm;
  const auto take =
      takes_.try_emplace({is_hurried, random_.index(takes)}, words_, voice_, manner, rate, random_);
  return {join(words, " "), is_hurried ? "hurried" : "", take.first->second.say(words, random_)};
}

}  // namespace attune
