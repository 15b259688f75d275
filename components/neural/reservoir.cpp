#include "reservoir.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/reservoir.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::neural::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Lambert's continued fraction, cut off where it is within 1e-4 of tanh.
template <class Tag>
HWY_INLINE auto quick_tanh(Tag tag, hn::Vec<Tag> x) {
  const auto of = [tag](float number) HWY_ATTR { return hn::Set(tag, number); };
  x = hn::Min(hn::Max(x, of(-4.97F)), of(4.97F));
  const auto square = x * x;
  const auto above =
      hn::MulAdd(hn::MulAdd(square + of(378), square, of(17325)), square, of(135135));
  const auto below = hn::MulAdd(hn::MulAdd(hn::MulAdd(square, of(28), of(3150)), square, of(62370)),
                                square, of(135135));
  return x * above / below;
}

void step_units(const Reservoir& self, std::span<const float> input, float* state) {
  const hn::CappedTag<float, 16> tag;
  const std::size_t stride = self.stride();
  float* next = state + 2 * stride;
  for (std::size_t unit = 0; unit < stride; unit += hn::Lanes(tag)) {
    auto heard = hn::LoadU(tag, &self.bias[unit]);
    for (std::size_t i = 0; i < input.size(); ++i) {
      heard = hn::MulAdd(hn::LoadU(tag, &self.input_weights[i * stride + unit]),
                         hn::Set(tag, input[i]), heard);
    }
    auto echo = hn::Zero(tag);
    for (std::size_t link = 0; link < self.offsets.size(); ++link) {
      echo = hn::MulAdd(hn::LoadU(tag, &self.weights[link * stride + unit]),
                        hn::LoadU(tag, state + unit + self.offsets[link]), echo);
    }
    const auto was = hn::LoadU(tag, state + unit);
    const auto change = quick_tanh(tag, heard + echo) - was;
    hn::StoreU(hn::MulAdd(hn::LoadU(tag, &self.leak[unit]), change, was), tag, next + unit);
  }
  // Twice in a row, so that an offset wraps round by itself.
  std::copy_n(next, self.units, state);
  std::copy_n(next, self.units, state + self.units);
}

}  // namespace attune::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::neural {
namespace {

HWY_EXPORT(step_units);

/// The rate at which repeated products grow. Unlike a Rayleigh quotient, it also settles when the
/// largest eigenvalues are a complex pair.
double spectral_radius(const Reservoir& self, Random& random) {
  constexpr int settling = 30;
  constexpr int measured = 70;
  std::vector<float> twice(2 * self.units);
  std::vector<float> product(self.units);
  for (float& value : product) value = static_cast<float>(random.normal());
  double growth = 0;
  for (int round = 0; round <= settling + measured; ++round) {
    const float norm =
        std::sqrt(std::inner_product(product.begin(), product.end(), product.begin(), 0.0F));
    if (round > settling) growth += std::log(norm);
    for (std::size_t i = 0; i < self.units; ++i)
      twice[i] = twice[i + self.units] = product[i] / norm;
    std::ranges::fill(product, 0.0F);
    for (std::size_t link = 0; link < self.offsets.size(); ++link) {
      for (std::size_t i = 0; i < self.units; ++i)
        product[i] += self.weights[link * self.stride() + i] * twice[i + self.offsets[link]];
    }
  }
  return std::exp(growth / measured);
}

}  // namespace

Reservoir Reservoir::make(const Design& design, Random& random) {
  Reservoir self{.units = design.units};
  const std::size_t stride = self.stride();
  const auto draw = [&](double scale) { return static_cast<float>(random.uniform(-scale, scale)); };
  self.offsets.resize(design.units);
  std::ranges::iota(self.offsets, 0);
  random.shuffle(self.offsets);
  self.offsets.resize(std::min(design.links, design.units));
  self.weights.resize(self.offsets.size() * stride);
  self.input_weights.resize(design.inputs * stride);
  self.bias.resize(stride);
  self.leak.resize(stride);

  const double share = (design.inputs_heard - 1) / static_cast<double>(design.inputs);
  for (std::size_t unit = 0; unit < design.units; ++unit) {
    for (std::size_t link = 0; link < self.offsets.size(); ++link)
      self.weights[link * stride + unit] = draw(1);
    for (std::size_t input = 0; input < design.inputs; ++input) {
      if (input == unit % design.inputs || random.chance(share))
        self.input_weights[input * stride + unit] = draw(design.input_scale);
    }
    self.bias[unit] = draw(design.bias_scale);
    self.leak[unit] = static_cast<float>(std::pow(design.slowest_leak, random.uniform()));
  }
  const auto scale = static_cast<float>(design.spectral_radius / spectral_radius(self, random));
  for (float& weight : self.weights) weight *= scale;
  return self;
}

void Reservoir::step(std::span<const float> input, std::span<float> state) const {
  HWY_DYNAMIC_DISPATCH(step_units)(*this, input, state.data());
}

}  // namespace attune::neural
#endif
