#pragma once

#include <vector>

#include "inputs.hpp"

namespace attune::voice {

/// A lesson as it was recorded, and then with other noise, gain and perhaps vocal tract. Empty if
/// the recording has no speech.
std::vector<Streams> variants_of(const VoiceLesson& lesson, int copies,
                                 std::span<const double> tract_lengths, const InputScaler& scaler,
                                 Random random);

}  // namespace attune::voice
