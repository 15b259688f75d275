#pragma once

#include "attune/formats/voices.hpp"

namespace attune {

/// A text being spoken through the system's loudspeaker, by the synthesiser's own program. No shell
/// is involved, and nothing waits for the sound. Destroying it cuts the sound off.
class ATTUNE_API SpokenAloud {
 public:
  enum class State : std::uint8_t { speaking, done, failed };

  /// Throws RunError if the program is missing.
  SpokenAloud(const std::string& text, const Voice& voice);
  SpokenAloud(const SpokenAloud&) = delete;
  SpokenAloud& operator=(const SpokenAloud&) = delete;
  ~SpokenAloud();

  State state();

 private:
  int process_ = 0;
  State state_ = State::speaking;
};

}  // namespace attune
