#pragma once

#include "attune/formats/manners.hpp"
#include "components.hpp"
#include "worlds/room/components.hpp"

namespace attune {

/// What the guest's talk is made of.
struct Idiom {
  std::vector<std::string> openers{"look at that", "what a", "lovely", "well", "hmm"};
  std::vector<std::string> closers{"over here", "indeed"};
  std::vector<std::string> requests{"bring me", "I want"};
  Manner calm;
  Manner hurried;
  double murmur = -6;

  void declare(Options& options);
};

/// Puts the guest's meaning into words, and those into one voice that no recogniser is trained on.
class Mouth {
 public:
  Mouth(Idiom idiom, const Menu& menu, Random random);

  /// On one of these, by the name that they have used least.
  Spoken remark_on(const std::vector<Ware>& wares);
  /// Never by the same name twice running, if it has another.
  Spoken ask_for(const Ware& ware, bool is_hurried);
  Spoken answer(bool is_yes, bool is_hurried);

 private:
  const std::string& any(const std::vector<std::string>& words);
  Spoken say(const std::vector<std::string>& words, bool is_hurried);

  Idiom idiom_;
  Random random_;
  Voice voice_;
  std::vector<std::string> words_{"yes", "no", "please"};
  std::map<std::string, int> mentions_;
  std::string last_asked_for_;
  std::map<std::pair<bool, std::size_t>, Phrasebook> takes_;  ///< By hurry, and by number.
};

}  // namespace attune
