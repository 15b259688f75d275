#pragma once

#include "attune/formats/voices.hpp"
#include "attune/program.hpp"

namespace attune {

/// A text being spoken through the system's loudspeaker, by the synthesiser's own program. No shell
/// is involved, and nothing waits for the sound. Destroying it cuts the sound off.
class ATTUNE_API SpokenAloud {
 public:
  enum class State : std::uint8_t { speaking, done, failed };

  /// Throws RunError if the program is missing.
  SpokenAloud(const std::string& text, const Voice& voice);

  State state();

 private:
  Program program_;
};

}  // namespace attune
