#pragma once

#include <cmath>

#include "attune/message.hpp"

namespace attune {

/// A stretch of mono sound. On a stream it ends at its stamp, and follows on from the last.
struct Audio {
  std::uint32_t rate = 16'000;  ///< Samples a second.
  std::vector<float> samples;   ///< Full scale is -1 to 1.
  ATTUNE_MESSAGE(Audio, rate, samples)

  Duration duration() const { return from_seconds(static_cast<double>(samples.size()) / rate); }

  void amplify(double gain) {
    for (float& sample : samples) sample *= static_cast<float>(gain);
  }
};

/// The gain of so many decibels.
inline double amplitude(double decibels) { return std::pow(10, decibels / 20); }

}  // namespace attune
