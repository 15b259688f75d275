#pragma once

// Eigen's decompositions are slow to compile, so the skills share these.

#include <span>
#include <vector>

#include "gemm.hpp"

namespace attune::neural {

/// Replaces each row b of `rows` by the x for which a x = b. The matrix a is symmetric and positive
/// definite, and has as many columns as `rows`, which must have no gaps.
ATTUNE_API void solve_each_row(std::span<const float> a, MatrixView<float> rows);
ATTUNE_API void solve_each_row(std::span<const double> a, MatrixView<double> rows);

/// The eigenvalues and eigenvectors of a covariance, from the least to the greatest.
struct ATTUNE_API PrincipalAxes {
  explicit PrincipalAxes(MatrixView<const float> covariance);

  std::span<const float> direction(std::size_t axis) const {
    return std::span(directions).subspan(axis * variances.size(), variances.size());
  }

  std::vector<float> variances;
  std::vector<float> directions;  ///< A row of length 1 for each axis.
};

}  // namespace attune::neural
