#pragma once

// Each loss returns its value, and sets `gradient` to its slope in each output.

#include <span>

#include "layer.hpp"

namespace attune::neural {

/// The mean over all the numbers.
ATTUNE_API double squared_error(const Matrix& outputs, const Matrix& targets, Matrix& gradient);
ATTUNE_API double absolute_error(const Matrix& outputs, const Matrix& targets, Matrix& gradient);

/// The mean over the examples, whose outputs are logits. `smoothing` is the share of each target
/// that is spread over all the classes (Szegedy et al. 2016).
///
/// For ordered classes, an example counts 1 + weight * miss^power times, where its likeliest class
/// is `miss` places from the true one: the scale-preserving loss of Powell 2022, Eq. 4.6.
ATTUNE_API double cross_entropy(const Matrix& logits, std::span<const int> classes,
                                Matrix& gradient, float smoothing, float weight = 0,
                                float power = 1);

}  // namespace attune::neural
