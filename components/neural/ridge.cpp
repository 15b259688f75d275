#include "ridge.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <map>

namespace attune::neural {
namespace {

using Eigen::Index;
template <class Number>
using Rows = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr Index block = 128;
constexpr std::size_t rows_per_flush = 512;

/// The upper triangle of a a', by blocks: about half the work of the whole product.
void upper_products(MatrixView<const float> a, float* result) {
  for (Index first = 0; first < a.rows; first += block) {
    MatrixView<const float> rest = a;
    rest.data += a.is_transposed ? first : first * a.stride;
    rest.rows -= first;
    MatrixView<const float> band = rest;
    band.rows = std::min(block, rest.rows);
    gemm(band, rest.transposed(), {result + first * (a.rows + 1), band.rows, rest.rows, a.rows});
  }
}

/// The inverse of a lower triangle, which is one too.
Eigen::MatrixXf inverse_of_lower(const Eigen::MatrixXf& lower) {
  const Index size = lower.rows();
  Eigen::MatrixXf inverse = Eigen::MatrixXf::Identity(size, size);
  for (Index first = 0; first < size; first += block) {
    const Index rest = size - first;
    lower.bottomRightCorner(rest, rest)
        .triangularView<Eigen::Lower>()
        .solveInPlace(inverse.block(first, first, rest, std::min(block, rest)));
  }
  return inverse;
}

}  // namespace

RidgeSums::RidgeSums(std::size_t features, std::size_t outputs)
    : features_(features),
      width_(features + 1 + outputs),
      products_(width_ * width_),
      sums_(width_ * width_) {}

void RidgeSums::add(std::span<const float> features, std::span<const float> targets) {
  pending_.append_range(features);
  pending_.push_back(1);
  pending_.append_range(targets);
  if (pending_.size() == rows_per_flush * width_) flush();
}

void RidgeSums::flush() {
  if (pending_.empty()) return;
  const auto width = static_cast<Index>(width_);
  const MatrixView<const float> rows{pending_.data(), std::ssize(pending_) / width, width};
  upper_products(rows.transposed(), products_.data());
  for (std::size_t i = 0; i < sums_.size(); ++i) sums_[i] += products_[i];
  pending_.clear();
}

RidgeReadout RidgeSums::solve(double ridge) {
  flush();
  const auto width = static_cast<Index>(width_);
  const auto count = static_cast<Index>(features_);
  const Index outputs = width - count - 1;
  // Read by columns, the upper triangle is a lower one.
  const Eigen::Map<const Eigen::MatrixXd> sums(sums_.data(), width, width);
  Eigen::MatrixXd gram = sums.topLeftCorner(count + 1, count + 1);
  Eigen::LLT<Eigen::MatrixXd> factors;
  for (int attempt = 0; attempt < 8; ++attempt, ridge *= 10) {
    gram.diagonal().head(count).array() += ridge * gram(count, count);
    if (factors.compute(gram).info() == Eigen::Success) break;
  }
  const Eigen::MatrixXd right = sums.bottomLeftCorner(outputs, count + 1).transpose();
  const Eigen::MatrixXd solution = factors.solve(right);

  RidgeReadout readout;
  for (Index output = 0; output < outputs; ++output) {
    for (Index i = 0; i < count; ++i)
      readout.weights.push_back(static_cast<float>(solution(i, output)));
    readout.bias.push_back(static_cast<float>(solution(count, output)));
  }
  return readout;
}

RidgeFit fit_wide_ridge(MatrixView<const float> features, MatrixView<const float> targets,
                        std::span<const std::size_t> groups, double ridge) {
  const Index rows = features.rows;
  const Index outputs = targets.columns;
  Eigen::MatrixXf kernel = Eigen::MatrixXf::Zero(rows, rows);
  upper_products(features, kernel.data());
  const float scale = std::max(kernel.diagonal().mean(), 1e-12F);
  kernel = kernel.array() / scale + 1;  // The one is the bias, as a constant feature.
  kernel.diagonal().array() += static_cast<float>(ridge);
  const Eigen::LLT<Eigen::MatrixXf> factors(kernel);
  const Eigen::MatrixXf wanted = Eigen::Map<const Rows<float>>(targets.data, rows, outputs);
  const Eigen::MatrixXf dual = factors.solve(wanted);

  RidgeFit fit;
  fit.readout.weights.resize(outputs * features.columns);
  gemm({dual.data(), outputs, rows}, features,
       {fit.readout.weights.data(), outputs, features.columns}, 1 / scale);
  for (Index output = 0; output < outputs; ++output)
    fit.readout.bias.push_back(dual.col(output).sum());

  // A group's held-out residuals are its dual weights, divided by its block of the inverse kernel.
  using Eigen::indexing::all;
  std::map<std::size_t, std::vector<Index>> members;
  for (Index row = 0; row < rows; ++row) members[groups[row]].push_back(row);
  const Eigen::MatrixXf root = inverse_of_lower(factors.matrixLLT());
  fit.held_out.resize(rows * outputs);
  Eigen::Map<Rows<float>> held_out(fit.held_out.data(), rows, outputs);
  for (const auto& [group, own] : members) {
    const Eigen::MatrixXf columns = root(all, own);
    const Eigen::MatrixXf part = columns.transpose() * columns;
    const Eigen::MatrixXf own_dual = dual(own, all);
    const Eigen::MatrixXf residuals = part.llt().solve(own_dual);
    held_out(own, all) = wanted(own, all) - residuals;
  }
  return fit;
}

}  // namespace attune::neural
