#pragma once

#include <cstdint>

#include "attune/messages/audio.hpp"
#include "frames.hpp"

namespace attune::speech {

/// Channels from 100 Hz to `top`, evenly spaced on the ERB scale (Glasberg and Moore 1990).
struct ATTUNE_API Tonotopy {
  std::size_t channels = 0;
  double top = 0;

  double frequency(double channel) const;
  double channel(double frequency) const;
  /// The highest centre frequency that audio at this rate can excite.
  static double limit(std::uint32_t rate) { return 0.46 * rate; }
};

/// A bank of fourth-order gammatone filters. It is tuned to the rate of whatever it hears, so
/// nothing is resampled.
class ATTUNE_API Cochlea {
 public:
  explicit Cochlea(Tonotopy tonotopy) : tonotopy_(tonotopy) {}

  /// The power in each channel, for each frame that this audio completes.
  Frames hear(const Audio& audio);
  /// The same in place of `frames`, whose memory it reuses.
  void hear(const Audio& audio, Frames& frames);

 private:
  void tune(std::uint32_t rate);
  void end_frame(Frames& frames);

  Tonotopy tonotopy_;
  std::uint32_t rate_ = 0;
  Frames filters_;  ///< A column for each channel: its pole, its energy so far, and its stages.
  std::vector<float> gains_;
  std::vector<float> piece_;
  std::uint32_t phase_ = 0;  ///< Through the frame, which ends at `rate_`.
  std::size_t samples_in_frame_ = 0;
};

}  // namespace attune::speech
