#pragma once

#include <span>
#include <vector>

#include "attune/api.hpp"

namespace attune::neural {

/// A linear map with a bias, as ridge regression fits it.
struct ATTUNE_API RidgeReadout {
  /// Computes as many outputs as `outputs` holds, from the one numbered `first`. Allocates nothing.
  void apply(std::span<const float> features, std::span<float> outputs,
             std::size_t first = 0) const;
  /// With a row for each feature, as layers have them.
  std::vector<float> weights_by_feature() const;

  std::vector<float> weights;  ///< A row for each output.
  std::vector<float> bias;
};

}  // namespace attune::neural
