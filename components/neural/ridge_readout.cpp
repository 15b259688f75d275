#include "ridge_readout.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/ridge_readout.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::neural::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void apply_rows(const float* weights, const float* bias, std::span<const float> features,
                std::span<float> outputs) {
  const hn::ScalableTag<float> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t count = features.size();
  for (float& output : outputs) {
    auto even = hn::Zero(tag);
    auto odd = hn::Zero(tag);
    std::size_t i = 0;
    for (; i + 2 * lanes <= count; i += 2 * lanes) {
      even = hn::MulAdd(hn::LoadU(tag, weights + i), hn::LoadU(tag, &features[i]), even);
      odd = hn::MulAdd(hn::LoadU(tag, weights + i + lanes), hn::LoadU(tag, &features[i + lanes]),
                       odd);
    }
    float sum = *bias++ + hn::GetLane(hn::SumOfLanes(tag, even + odd));
    for (; i < count; ++i) sum += weights[i] * features[i];
    output = sum;
    weights += count;
  }
}

}  // namespace attune::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::neural {
namespace {
HWY_EXPORT(apply_rows);
}

void RidgeReadout::apply(std::span<const float> features, std::span<float> outputs,
                         std::size_t first) const {
  HWY_DYNAMIC_DISPATCH(apply_rows)
  (weights.data() + first * features.size(), bias.data() + first, features, outputs);
}

std::vector<float> RidgeReadout::weights_by_feature() const {
  const std::size_t features = weights.size() / bias.size();
  std::vector<float> result(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i)
    result[i % features * bias.size() + i / features] = weights[i];
  return result;
}

}  // namespace attune::neural
#endif
