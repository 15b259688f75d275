#pragma once

#include "attune/registry.hpp"

namespace attune {

/// Adds sound.stdin and sound.speaker, and sound.microphone if Attune was built with PortAudio.
ATTUNE_API void add_sound(Registry& registry);

}  // namespace attune
