// The autocorrelation method of Boersma 1993, on the spectrum below 1250 Hz.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

#include "frames.hpp"
#include "neural/ranks.hpp"

namespace attune::voice {
namespace {

constexpr Index pitch_bins = 80;
constexpr double pitch_spacing = rate / 1024.0;
/// Lags go in steps of two samples, from 667 Hz down to 62 Hz.
constexpr Index first_lag = 22;
constexpr Index lags = 120;
constexpr Index padded_lags = 128;  // To whole vectors.
constexpr float voiced_from = 0.55F;
constexpr float quietest_voiced = 35;  // dB below the loudest frame

/// From a power spectrum to the autocorrelation at each lag, over that of the window, and last at
/// 0.
Matrix make_transform() {
  Matrix transform{pitch_bins, padded_lags};
  for (Index bin = 2; bin < pitch_bins; ++bin) {  // Those below are rumble.
    transform.row(bin)[lags] = 1;
    for (Index i = 0; i < lags; ++i) {
      const auto lag = static_cast<double>(first_lag + 2 * i);
      const double turn = 2 * std::numbers::pi * lag / frame_length;
      const double of_window = (1 - lag / frame_length) * (2 + std::cos(turn)) / 3 +
                               std::sin(turn) / (2 * std::numbers::pi);
      transform.row(bin)[i] =
          static_cast<float>(std::cos(2 * std::numbers::pi * pitch_spacing *
                                      static_cast<double>(bin + 1) * lag / rate) /
                             of_window);
    }
  }
  return transform;
}

struct Peak {
  float semitones = 0;
  float height = 0;
  /// A multiple of the period correlates as well as the period, so higher pitches get a bonus.
  float merit() const { return height > 0 ? height + 0.004F * semitones : 0; }
};

using Peaks = std::array<Peak, 3>;

Peaks best_peaks(const float* correlation) {
  Peaks best{};
  const float scale = 1 / (correlation[lags] + 1e-20F);
  // Without branches, so that this is vectorised. Few lags are left for the rest.
  std::array<char, lags> marks{};
  for (Index i = 1; i + 1 < lags; ++i) {
    const float here = correlation[i];
    marks[i] = static_cast<char>(static_cast<int>(scale * here >= 0.2F) &
                                 static_cast<int>(here > correlation[i - 1]) &
                                 static_cast<int>(here >= correlation[i + 1]));
  }
  const std::string_view marked(marks.data(), marks.size());
  for (auto i = marked.find('\1'); i != std::string_view::npos; i = marked.find('\1', i + 1)) {
    const auto [before, here, after] =
        std::array{correlation[i - 1], correlation[i], correlation[i + 1]};
    const float shift = 0.5F * (before - after) / (before - 2 * here + after);
    const float lag = first_lag + 2 * (static_cast<float>(i) + shift);
    const Peak peak{12 * std::log2(rate / 27.5F / lag),
                    std::min(1.0F, scale * (here - 0.25F * (before - after) * shift))};
    Peak& worst = *std::ranges::min_element(best, {}, &Peak::merit);
    if (peak.merit() > worst.merit()) worst = peak;
  }
  return best;
}

std::vector<Peaks> find_peaks(std::span<const float> samples, Index frames) {
  static const Spectrum spectrum(frame_length, pitch_bins, pitch_spacing);
  static const Matrix transform = make_transform();
  std::vector<Peaks> peaks;
  for (Index first = 0; first < frames; first += frames_at_once) {
    const Matrix power = spectrum.power(samples, first, std::min(frames_at_once, frames - first));
    const Matrix correlation = short_product(power.view(), transform);
    for (Index t = 0; t < power.rows; ++t) peaks.push_back(best_peaks(correlation.row(t)));
  }
  return peaks;
}

}  // namespace

void track_pitch(std::span<const float> samples, Matrix& frames) {
  const auto peaks = find_peaks(samples, frames.rows);
  float loudest = -HUGE_VALF;
  for (Index t = 0; t < frames.rows; ++t) loudest = std::max(loudest, frames.row(t)[level]);
  const auto is_voiced = [&](Index t, const Peak& peak) {
    return peak.height > voiced_from && frames.row(t)[level] > loudest - quietest_voiced;
  };

  std::vector<float> pitches;
  for (Index t = 0; t < frames.rows; ++t) {
    const Peak best = std::ranges::max(peaks[t], {}, &Peak::merit);
    if (is_voiced(t, best)) pitches.push_back(best.semitones);
  }
  const float usual = neural::median(pitches, 30.0F);

  // Far from the utterance's usual pitch, a peak is more likely an octave error.
  const auto merit = [&](const Peak& peak) {
    return peak.merit() - 0.02F * std::max(0.0F, std::abs(peak.semitones - usual) - 7);
  };
  float held = usual;
  for (Index t = 0; t < frames.rows; ++t) {
    const Peak best = std::ranges::max(
        peaks[t], {}, [&](const Peak& peak) { return peak.height > 0 ? merit(peak) : -HUGE_VALF; });
    const bool is_kept = is_voiced(t, best) && std::abs(best.semitones - usual) < 16;
    if (is_kept) held = best.semitones;
    float* frame = frames.row(t);
    frame[pitch] = held;
    frame[f0] = is_kept ? 27.5F * std::exp2(held / 12) : 0;
    frame[voicing] = best.height;
    frame[hnr] = 10 * std::log10((best.height + 0.01F) / (1.01F - best.height));
  }
}

}  // namespace attune::voice
