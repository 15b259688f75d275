#pragma once

#include <span>
#include <vector>

#include "neural/layers/kernels.hpp"

namespace attune::voice {

using neural::Index;
using neural::Matrix;

constexpr Index rate = 16'000;
constexpr Index hop = 160;
/// What one frame sees. Pitch needs it all; the spectrum takes the middle 25 ms.
constexpr Index frame_length = 640;

constexpr Index cepstra = 16;
constexpr Index mel_bands = 32;

/// The columns of a frame.
enum Descriptor : std::uint8_t {
  level,  ///< dB from full scale
  rms,
  crossings,  ///< Of zero, for each sample
  pitch,      ///< Semitones above 27.5 Hz, held through unvoiced frames
  f0,         ///< Hz, or 0 if unvoiced
  voicing,    ///< The autocorrelation at the pitch
  hnr,        ///< Harmonics over noise, dB
  centroid,   ///< kHz, of the mel bands' amplitudes, as are the next two
  spread,
  rolloff,
  flatness,
  flux,
  alpha_ratio,  ///< Power below 1 kHz over that from 1 to 5 kHz, dB
  hammarberg,   ///< The strongest band below 2 kHz over that from 2 to 5 kHz, dB
  slope_low,    ///< dB a band, below 500 Hz
  slope_high,   ///< and from 500 to 1500 Hz
  first_cepstrum,
  first_mel = first_cepstrum + cepstra,  ///< dB
  descriptors = first_mel + mel_bands,
};

/// A row for each frame of at least `frame_length` samples.
ATTUNE_API Matrix describe_frames(std::span<const float> samples, double tract = 1);

/// The power spectrum of each frame, by matrix products: with the widest vectors they beat an FFT
/// of this size. The window is symmetric, so each frame is folded about its middle first. A long
/// one is folded again at a quarter of the lowest wave, about which every wave is even or odd.
class Spectrum {
 public:
  /// A Hann window of this length, and `bins` frequencies that are `spacing` apart, from `spacing`.
  Spectrum(Index window, Index bins, double spacing);
  Matrix power(std::span<const float> samples, Index first_frame, Index frames) const;

 private:
  struct Waves {
    Matrix cosines;
    Matrix sines;
  };

  Index bins_;
  std::vector<float> weights_;  ///< Of the window, from its middle.
  std::vector<Waves> waves_;    ///< For all the bins, or for the odd and the even apart.
};

/// Fills in pitch, f0, voicing and hnr. It reads level.
void track_pitch(std::span<const float> samples, Matrix& frames);

/// Frames go through this many at a time, so that their spectra stay in cache.
constexpr Index frames_at_once = 24;

/// For so few frames it is quicker than gemm().
inline Matrix short_product(neural::MatrixView<const float> frames, const Matrix& weights) {
  Matrix result{frames.rows, weights.columns};
  neural::add_short_product(frames, weights.view(), result.in_rows_of(weights.columns));
  return result;
}

}  // namespace attune::voice
