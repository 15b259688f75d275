#pragma once

#include "attune/crew.hpp"
#include "readout.hpp"

namespace attune::speech {

/// Steps a readout down its gradient. Hidden weights move by their momentum made orthogonal (Muon:
/// Jordan and others 2024), which suits a liquid's correlated neurons. The rest move by Adam.
class Optimiser {
 public:
  explicit Optimiser(Readout& readout);
  /// `pace` scales the step, from 0 to 1.
  void step(std::span<const float> gradient, float pace, Crew& crew);

 private:
  void step_orthogonally(const Readout::Layer& layer, std::span<const float> gradient, float pace);
  void step_by_adam(std::size_t first, std::size_t end, std::span<const float> gradient,
                    float pace);

  Readout* readout_;
  std::vector<float> momentum_;
  std::vector<float> variance_;
  int steps_ = 0;
};

}  // namespace attune::speech
