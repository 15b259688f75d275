#include <cmath>
#include <numbers>

#include "frames.hpp"

namespace attune::voice {
namespace {

/// What reaches beyond the waves' length is first folded back, with this sign.
Matrix folded_product(const Matrix& halves, float sign, const Matrix& waves) {
  const Index length = waves.rows;
  Matrix folded;
  if (halves.columns > length) {
    folded = halves;
    for (Index t = 0; t < folded.rows; ++t) {
      for (Index n = length; n < halves.columns; ++n)
        folded.row(t)[2 * length - 1 - n] += sign * halves.row(t)[n];
    }
  }
  return short_product(
      {(folded.rows > 0 ? folded : halves).row(0), halves.rows, length, halves.columns}, waves);
}

}  // namespace

Spectrum::Spectrum(Index window, Index bins, double spacing) : bins_(bins) {
  const auto length = static_cast<double>(window);
  for (Index n = 0; n < window / 2; ++n) {
    // Scaled so that a full-scale sine has a peak of 1.
    const double taper = std::cos(std::numbers::pi * (static_cast<double>(n) + 0.5) / length);
    weights_.push_back(static_cast<float>(taper * taper * 4 / length));
  }
  const Index quarter = std::lround(rate / spacing / 4);
  const Index kinds = window > 3 * quarter ? 2 : 1;  // The second fold must save enough to pay.
  const Matrix blank{kinds == 2 ? quarter : window / 2, bins / kinds};
  waves_.assign(kinds, {blank, blank});
  for (Index bin = 0; bin < bins; ++bin) {
    auto& [cosines, sines] = waves_[bin % kinds];
    for (Index n = 0; n < blank.rows; ++n) {
      const double angle = 2 * std::numbers::pi * spacing * static_cast<double>(bin + 1) *
                           (static_cast<double>(n) + 0.5) / rate;
      cosines.row(n)[bin / kinds] = static_cast<float>(std::cos(angle));
      sines.row(n)[bin / kinds] = static_cast<float>(std::sin(angle));
    }
  }
}

Matrix Spectrum::power(std::span<const float> samples, Index first_frame, Index frames) const {
  const Index half = std::ssize(weights_);
  Matrix even{frames, half};
  Matrix odd{frames, half};
  for (Index t = 0; t < frames; ++t) {
    const float* middle = &samples[(first_frame + t) * hop + frame_length / 2];
    for (Index n = 0; n < half; ++n) even.row(t)[n] = weights_[n] * (middle[n] + middle[-1 - n]);
    for (Index n = 0; n < half; ++n) odd.row(t)[n] = weights_[n] * (middle[n] - middle[-1 - n]);
  }
  Matrix power{frames, bins_};
  const Index kinds = std::ssize(waves_);
  for (Index kind = 0; kind < kinds; ++kind) {
    const float sign = kind == 0 ? -1 : 1;
    const Matrix real = folded_product(even, sign, waves_[kind].cosines);
    const Matrix imaginary = folded_product(odd, -sign, waves_[kind].sines);
    for (Index i = 0; i < real.size(); ++i) {
      power.values[i * kinds + kind] =
          real.values[i] * real.values[i] + imaginary.values[i] * imaginary.values[i];
    }
  }
  return power;
}

}  // namespace attune::voice
