#pragma once

#include <map>

#include "attune/formats/voices.hpp"
#include "attune/options.hpp"

namespace attune {

/// A way of speaking, such as hurried, as a synthetic voice can mimic it.
struct Manner {
  double speed = 1;
  double pitch = 1;
  Duration pause = 450ms;

  ATTUNE_API void declare(Options& options);
};

/// A synthetic voice in one manner, which strings words together with pauses between them.
class ATTUNE_API Phrasebook {
 public:
  /// Speaks every word once, a little off the manner, as no one speaks alike twice.
  Phrasebook(const std::vector<std::string>& words, Voice voice, const Manner& manner,
             std::uint32_t rate, Random& random);

  /// Each word has a loudness of about 1. All must be among those that it was made with.
  Audio say(const std::vector<std::string>& words, Random& random) const;

 private:
  std::map<std::string, Audio> sounds_;
  Duration pause_;
  std::uint32_t rate_;
};

}  // namespace attune
