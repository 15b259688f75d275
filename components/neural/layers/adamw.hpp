#pragma once

#include <string>
#include <vector>

#include "weights.hpp"

namespace attune::neural {

/// Adam with decoupled weight decay (Loshchilov and Hutter 2019).
class ATTUNE_API AdamW {
 public:
  struct Step {
    float rate = 1e-3F;
    float decay = 0.01F;
    float clip = 0;  ///< The gradient is scaled down to this length, unless it is 0.
  };

  explicit AdamW(std::vector<Parameter*> parameters);

  /// Moves the parameters, and zeroes their gradients. Returns false, and moves nothing, if the
  /// gradient is not finite.
  [[nodiscard]] bool step(const Step& step);

  /// Its own state, for a checkpoint.
  void save(Model& model, const std::string& name) const;
  void load(const Model& model, const std::string& name);

 private:
  std::vector<Parameter*> parameters_;
  Matrix moments_;  ///< The mean and the mean square of every number's gradient.
  std::int64_t steps_ = 0;
};

}  // namespace attune::neural
