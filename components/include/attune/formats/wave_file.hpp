#pragma once

#include <filesystem>

#include "attune/messages/audio.hpp"

namespace attune {

/// Writes 16-bit WAV, whole or not at all, and creates the folders on the way. Throws RunError.
ATTUNE_API void write_wave(const std::filesystem::path& file, const Audio& audio);

}  // namespace attune
