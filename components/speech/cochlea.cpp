#include "cochlea.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "attune/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "speech/cochlea.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::speech::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Each filter is four complex one-pole stages in a row (Hohmann 2002).
void filter(std::span<const float> samples, Frames& filters) {
  const hn::CappedTag<float, 16> floats;
  for (std::size_t channel = 0; channel < filters.width; channel += hn::Lanes(floats)) {
    const auto at = [&](std::size_t row) { return &filters[row][channel]; };
    const auto pole_re = hn::LoadU(floats, at(0));
    const auto pole_im = hn::LoadU(floats, at(1));
    auto energy = hn::LoadU(floats, at(2));
    auto re1 = hn::LoadU(floats, at(3));
    auto im1 = hn::LoadU(floats, at(4));
    auto re2 = hn::LoadU(floats, at(5));
    auto im2 = hn::LoadU(floats, at(6));
    auto re3 = hn::LoadU(floats, at(7));
    auto im3 = hn::LoadU(floats, at(8));
    auto re4 = hn::LoadU(floats, at(9));
    auto im4 = hn::LoadU(floats, at(10));
    using Vector = decltype(energy);
    const auto stage = [&](Vector& re, Vector& im, Vector in_re, Vector in_im) HWY_ATTR {
      const Vector next_re = hn::NegMulAdd(pole_im, im, hn::MulAdd(pole_re, re, in_re));
      im = hn::MulAdd(pole_im, re, hn::MulAdd(pole_re, im, in_im));
      re = next_re;
    };
    const auto tiny = hn::Set(floats, 1e-12F);  // Keeps silence from slow, subnormal numbers.
    for (const float sample : samples) {
      // Last stage first: each then takes the sample before, and none waits for another.
      stage(re4, im4, re3, im3);
      stage(re3, im3, re2, im2);
      stage(re2, im2, re1, im1);
      stage(re1, im1, hn::Set(floats, sample), tiny);
      energy = hn::MulAdd(re4, re4, hn::MulAdd(im4, im4, energy));
    }
    std::size_t row = 2;
    for (const Vector value : {energy, re1, im1, re2, im2, re3, im3, re4, im4}) {
      hn::StoreU(value, floats, at(row++));
    }
  }
}

}  // namespace attune::speech::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::speech {
namespace {

HWY_EXPORT(filter);

constexpr double bottom = 100;
constexpr std::uint32_t frames_a_second = 1s / frame_period;

double erb_number(double frequency) { return std::log(1 + 0.00437 * frequency); }

/// Samples that no microphone gives must not stay in the filters.
float sane(float sample) { return std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0; }

}  // namespace

double Tonotopy::frequency(double channel) const {
  const double along = channel / static_cast<double>(channels - 1);
  return std::expm1(std::lerp(erb_number(bottom), erb_number(top), along)) / 0.00437;
}

double Tonotopy::channel(double frequency) const {
  return static_cast<double>(channels - 1) * (erb_number(frequency) - erb_number(bottom)) /
         (erb_number(top) - erb_number(bottom));
}

void Cochlea::tune(std::uint32_t rate) {
  if (rate < 4'000 || rate > 384'000) {
    throw InputError({},
                     "the audio's rate of " + std::to_string(rate) + " Hz is outside 4 to 384 kHz",
                     "Resample it.");
  }
  rate_ = rate;
  phase_ = 0;
  samples_in_frame_ = 0;
  filters_ = Frames(11, (tonotopy_.channels + 15) / 16 * 16);
  gains_.assign(tonotopy_.channels, 0);
  for (std::size_t channel = 0; channel < tonotopy_.channels; ++channel) {
    const double centre = tonotopy_.frequency(static_cast<double>(channel));
    if (centre > Tonotopy::limit(rate) + 1) break;
    const double turn = 2 * std::numbers::pi / rate;
    // No filter is so narrow that it tells a voice's harmonics apart: they are no part of the word.
    const double bandwidth = std::max(24.7 * (1 + 0.00437 * centre), 150.0);
    const double radius = std::exp(-turn * 1.019 * bandwidth);
    const std::complex pole = std::polar(radius, turn * centre);
    filters_[0][channel] = static_cast<float>(pole.real());
    filters_[1][channel] = static_cast<float>(pole.imag());
    // Speech weakens with frequency, and the outer ear makes up for it.
    gains_[channel] = static_cast<float>(std::pow(1 - radius, 8) *
                                         std::pow(std::min(centre, 3000.0) / 1000, 1.7));
  }
}

void Cochlea::end_frame(Frames& frames) {
  const std::span energy = filters_[2];
  for (std::size_t channel = 0; channel < tonotopy_.channels; ++channel) {
    frames.values.push_back(gains_[channel] * energy[channel] /
                            static_cast<float>(samples_in_frame_));
  }
  std::ranges::fill(energy, 0.0F);
  phase_ -= rate_;
  samples_in_frame_ = 0;
}

Frames Cochlea::hear(const Audio& audio) {
  Frames frames;
  hear(audio, frames);
  return frames;
}

void Cochlea::hear(const Audio& audio, Frames& frames) {
  if (audio.rate != rate_ || rate_ == 0) tune(audio.rate);
  frames.width = tonotopy_.channels;
  frames.values.clear();
  for (std::span rest(audio.samples); !rest.empty(); rest = rest.subspan(piece_.size())) {
    const std::size_t wanted = (rate_ - phase_ + frames_a_second - 1) / frames_a_second;
    piece_.resize(std::min(wanted, rest.size()));
    std::ranges::transform(rest.first(piece_.size()), piece_.begin(), sane);
    HWY_DYNAMIC_DISPATCH(filter)(piece_, filters_);
    samples_in_frame_ += piece_.size();
    phase_ += static_cast<std::uint32_t>(piece_.size()) * frames_a_second;
    if (phase_ >= rate_) end_frame(frames);
  }
}

}  // namespace attune::speech
#endif
