#include "frames.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "neural/layers/eigen_views.hpp"

namespace attune::voice {
namespace {

using Bands = Eigen::Array<float, 1, mel_bands>;

constexpr Index window = 400;
constexpr Index bins = 256;
constexpr double nyquist = rate / 2.0;
constexpr double spacing = nyquist / bins;
constexpr float decibels = 10 / std::numbers::ln10_v<float>;
/// Power this far below the utterance's mean is lost in any real room, so it is evened out.
constexpr float masked = 1e-5F;

/// Bands are evenly spaced in mel from 50 Hz to 7.6 kHz. Edge 0 is the foot of the first.
double band_edge(Index edge) {
  const double low = std::log(1 + 50 / 700.0);
  const double high = std::log(1 + 7600 / 700.0);
  return 700 * std::expm1(low + (high - low) * static_cast<double>(edge) / (mel_bands + 1));
}

double warped(double frequency, double tract) {
  const double bend = 4800 * std::min(tract, 1.0);
  if (frequency * tract <= bend) return frequency * tract;
  return nyquist - (nyquist - bend) / (nyquist - bend / tract) * (nyquist - frequency);
}

Matrix mel_filters(double tract) {
  Matrix filters{bins, mel_bands};
  for (Index band = 0; band < mel_bands; ++band) {
    const auto edge = [&](Index i) { return warped(band_edge(band + i), tract) / spacing; };
    const auto [low, peak, high] = std::array{edge(0), edge(1), edge(2)};
    for (auto bin = static_cast<Index>(low) + 1; static_cast<double>(bin) < high; ++bin) {
      const auto place = static_cast<double>(bin);
      filters.row(bin - 1)[band] = static_cast<float>(
          std::min((place - low) / (peak - low), (high - place) / (high - peak)));
    }
  }
  return filters;
}

/// What turns a frame's bands into its other descriptors.
struct Weights {
  Bands kilohertz;
  Matrix cosines{mel_bands, cepstra};

  Weights() {
    for (Index band = 0; band < mel_bands; ++band) {
      kilohertz[band] = static_cast<float>(band_edge(band + 1) / 1000);
      for (Index k = 0; k < cepstra; ++k) {
        const double angle =
            std::numbers::pi * static_cast<double>((k + 1) * (2 * band + 1)) / (2 * mel_bands);
        cosines.row(band)[k] = static_cast<float>(std::sqrt(2.0 / mel_bands) * std::cos(angle));
      }
    }
  }

  auto between(float low, float high) const {
    return (kilohertz >= low && kilohertz < high).cast<float>().eval();
  }

  /// The least-squares slope over these bands.
  Bands slope(float low, float high) const {
    const Bands inside = between(low, high);
    const Bands place = Bands::LinSpaced(0, mel_bands - 1);
    const Bands centred = inside * (place - (inside * place).sum() / inside.sum());
    return centred / centred.square().sum();
  }
};

void describe_waveform(const float* samples, float* frame) {
  const Eigen::Map<const neural::Row> wave(samples + (frame_length - window) / 2, window);
  const float power = wave.square().mean();
  int changes = 0;
  for (Index i = 1; i < window; ++i) changes += (wave[i] < 0) != (wave[i - 1] < 0) ? 1 : 0;
  frame[level] = decibels * std::log(power + 1e-12F);
  frame[rms] = std::sqrt(power);
  frame[crossings] = static_cast<float>(changes) / window;
}

void describe_bands(const Matrix& mel, const Weights& weights, Matrix& frames) {
  const Bands below_1k = weights.between(0, 1);
  const Bands from_1k = weights.between(1, 5);
  const Bands below_2k = weights.between(0, 2);
  const Bands from_2k = weights.between(2, 5);
  const Bands low_slope = weights.slope(0, 0.5F);
  const Bands high_slope = weights.slope(0.5F, 1.5F);
  const float floor = masked * neural::flat(mel).mean() + 1e-14F;
  Bands last_shape;
  for (Index t = 0; t < frames.rows; ++t) {
    float* frame = frames.row(t);
    const Bands power = Eigen::Map<const Bands>(mel.row(t)) + floor;
    const Bands levels = decibels * power.log();
    Eigen::Map<Bands>(frame + first_mel) = levels;
    Bands shape = power.sqrt();
    shape /= shape.sum();
    frame[centroid] = (shape * weights.kilohertz).sum();
    frame[spread] = std::sqrt((shape * (weights.kilohertz - frame[centroid]).square()).sum());
    Index band = 0;
    for (float below = shape[0]; below < 0.85F && band + 1 < mel_bands;) below += shape[++band];
    frame[rolloff] = weights.kilohertz[band];
    frame[flatness] = levels.mean() - decibels * std::log(power.mean());
    frame[flux] = t == 0 ? 0 : (shape - last_shape).abs().sum();
    frame[alpha_ratio] = decibels * std::log((power * below_1k).sum() / (power * from_1k).sum());
    frame[hammarberg] =
        decibels * std::log((power * below_2k).maxCoeff() / (power * from_2k).maxCoeff());
    frame[slope_low] = (levels * low_slope).sum();
    frame[slope_high] = (levels * high_slope).sum();
    last_shape = shape;
  }
  gemm({frames.row(0) + first_mel, frames.rows, mel_bands, descriptors}, weights.cosines.view(),
       {frames.row(0) + first_cepstrum, frames.rows, cepstra, descriptors});
}

}  // namespace

Matrix describe_frames(std::span<const float> samples, double tract) {
  static const Spectrum spectrum(window, bins, spacing);
  static const Weights weights;
  const Matrix filters = mel_filters(tract);
  Matrix frames{(std::ssize(samples) - frame_length) / hop + 1, descriptors};
  Matrix mel{frames.rows, mel_bands};
  for (Index first = 0; first < frames.rows; first += frames_at_once) {
    const Matrix power =
        spectrum.power(samples, first, std::min(frames_at_once, frames.rows - first));
    neural::add_short_product(power.view(), filters.view(),
                              {mel.row(first), power.rows, mel_bands});
  }
  for (Index t = 0; t < frames.rows; ++t) describe_waveform(&samples[t * hop], frames.row(t));
  describe_bands(mel, weights, frames);
  track_pitch(samples, frames);
  return frames;
}

}  // namespace attune::voice
