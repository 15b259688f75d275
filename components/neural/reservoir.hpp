#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "attune/random.hpp"

namespace attune::neural {

/// An echo state reservoir (Jaeger 2001): x <- x + leak (tanh(W x + W_in u + bias) - x).
///
/// Unit i listens to the units i + offset, wrapping round, with random weights. So W is a few
/// diagonals, and a step needs no gathers. The state is apart, so that many signals can share it.
struct ATTUNE_API Reservoir {
  struct Design {
    std::size_t units = 100;
    std::size_t inputs = 1;
    std::size_t links = 10;  ///< Into each unit, from other units.
    double spectral_radius = 0.8;
    double input_scale = 1;
    double bias_scale = 0.5;
    /// How many inputs a unit hears, on average.
    double inputs_heard = 3;
    /// Leak rates are spread evenly, on a logarithmic scale, between this and 1.
    double slowest_leak = 1;
  };

  static Reservoir make(const Design& design, Random& random);

  /// The length of each row of weights: `units`, rounded up to whole vectors.
  std::size_t stride() const { return (units + 15) / 16 * 16; }
  /// A state at rest. Its first `units` numbers are the activity, and the others working space.
  std::vector<float> rest() const { return std::vector<float>(3 * stride()); }
  /// Allocates nothing.
  void step(std::span<const float> input, std::span<float> state) const;

  std::size_t units = 0;
  std::vector<std::uint32_t> offsets;
  std::vector<float> weights;        ///< A row for each offset.
  std::vector<float> input_weights;  ///< A row for each input.
  std::vector<float> bias;
  std::vector<float> leak;
};

}  // namespace attune::neural
