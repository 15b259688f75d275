#include <bit>
#include <memory>

#include "liquid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/liquid_state.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::neural::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Liquid::block> floats;

// `variables` holds the traces, the potentials, the drives and, between margins, the currents.

void set_drive(const Liquid& liquid, const float* input, float* variables) {
  const std::size_t size = liquid.size();
  const std::size_t range = liquid.input_reach();
  for (std::size_t first = 0; first < size; first += Liquid::block) {
    const float* values = input + liquid.first_input(first);
    for (std::size_t i = 0; i < Liquid::block; i += hn::Lanes(floats)) {
      const float* weights = &liquid.input_weights[first * range + i];
      auto drive = hn::LoadU(floats, &liquid.resting_drive[first + i]);
      for (std::size_t k = 0; k < range; ++k) {
        drive = hn::MulAdd(hn::Set(floats, values[k]),
                           hn::LoadU(floats, weights + k * Liquid::block), drive);
      }
      hn::Store(drive, floats, variables + 2 * size + first + i);
    }
  }
}

/// Steps up to 64 neurons, and returns a bit for each that fired.
HWY_INLINE std::uint64_t integrate(const float* leaks, float* traces, std::size_t size,
                                   std::size_t count) {
  float* potentials = traces + size;
  const float* drives = potentials + size;
  float* currents = traces + 3 * size + Liquid::block;
  const auto one = hn::Set(floats, 1);
  const auto tiny = hn::Set(floats, 1e-20F);  // Keeps what decays from slow, subnormal numbers.
  std::uint64_t all_fired = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
    const auto current = hn::Load(floats, currents + i);
    auto potential = hn::MulAdd(hn::LoadU(floats, leaks + i), hn::Load(floats, potentials + i),
                                hn::Load(floats, drives + i) + current);
    potential = hn::Clamp(potential, hn::Neg(one), one + one);
    const auto fired = potential > one;
    const auto spike = hn::IfThenElse(fired, one, tiny);
    hn::Store(potential - spike, floats, potentials + i);
    hn::Store(hn::MulAdd(current, hn::Set(floats, Liquid::current_decay), tiny), floats,
              currents + i);
    hn::Store(hn::MulAdd(hn::Load(floats, traces + i), hn::Set(floats, Liquid::trace_decay), spike),
              floats, traces + i);
    // Not Compress: with AVX2, Highway 1.0 copies a table of a kilobyte at each call.
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, fired, bits.data());
    all_fired |= (bits[0] | std::uint64_t{bits[1]} << 8U) << i;
  }
  return all_fired;
}

std::size_t step(const Liquid& liquid, float* variables, std::uint32_t* spikes) {
  constexpr std::size_t at_once = 64;
  const std::size_t size = liquid.size();
  std::size_t count = 0;
  for (std::size_t first = 0; first < size; first += at_once) {
    std::uint64_t fired =
        integrate(&liquid.leak[first], variables + first, size, std::min(at_once, size - first));
    for (; fired != 0; fired &= fired - 1)
      spikes[count++] = static_cast<std::uint32_t>(first + std::countr_zero(fired));
  }
  const float* all_weights = liquid.weights.data();
  float* currents = variables + 3 * size + Liquid::block;
  for (const std::uint32_t source : std::span(spikes, count)) {
    float* targets = currents + Liquid::first_target(source);
    const float* weights = all_weights + source * Liquid::reach;
    for (std::size_t k = 0; k < Liquid::reach; k += hn::Lanes(floats)) {
      hn::Store(hn::Load(floats, targets + k) + hn::LoadU(floats, weights + k), floats,
                targets + k);
    }
  }
  return count;
}

void take_roots(const float* traces, std::span<float> roots) {
  for (std::size_t i = 0; i < roots.size(); i += hn::Lanes(floats)) {
    hn::StoreU(hn::Sqrt(hn::Load(floats, traces + i)), floats, &roots[i]);
  }
}

}  // namespace attune::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::neural {

HWY_EXPORT(set_drive);
HWY_EXPORT(step);
HWY_EXPORT(take_roots);

LiquidState::LiquidState(const Liquid& liquid)
    : liquid_(&liquid), storage_(4 * liquid.size() + Liquid::reach) {
  void* start = storage_.data();
  std::size_t space = storage_.size() * sizeof(float);
  variables_ = static_cast<float*>(std::align(Liquid::block * sizeof(float), 1, start, space));
}

void LiquidState::run(std::span<const float> input, int steps) {
  spikes_.resize(static_cast<std::size_t>(steps) * liquid_->size());
  spike_count_ = 0;
  HWY_DYNAMIC_DISPATCH(set_drive)(*liquid_, input.data(), variables_);
  for (int i = 0; i < steps; ++i) {
    spike_count_ += HWY_DYNAMIC_DISPATCH(step)(*liquid_, variables_, &spikes_[spike_count_]);
  }
}

void LiquidState::read(std::span<float> activity) const {
  HWY_DYNAMIC_DISPATCH(take_roots)(variables_, activity.first(liquid_->size()));
}

}  // namespace attune::neural
#endif
