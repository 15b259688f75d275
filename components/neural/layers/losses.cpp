#include "losses.hpp"

#include "eigen_views.hpp"

namespace attune::neural {
namespace {

void put_errors_in(Matrix& gradient, const Matrix& outputs, const Matrix& targets) {
  if (outputs.size() != targets.size())
    throw std::invalid_argument("outputs and targets differ in size");
  gradient.resize(outputs.rows, outputs.columns);
  flat(gradient) = flat(outputs) - flat(targets);
}

}  // namespace

double squared_error(const Matrix& outputs, const Matrix& targets, Matrix& gradient) {
  put_errors_in(gradient, outputs, targets);
  const double loss = flat(gradient).square().mean();
  flat(gradient) *= 2 / static_cast<float>(outputs.size());
  return loss;
}

double absolute_error(const Matrix& outputs, const Matrix& targets, Matrix& gradient) {
  put_errors_in(gradient, outputs, targets);
  const double loss = flat(gradient).abs().mean();
  const float slope = 1 / static_cast<float>(outputs.size());
  for (float& error : gradient.values) error = std::copysign(slope, error);
  return loss;
}

double cross_entropy(const Matrix& logits, std::span<const int> classes, Matrix& gradient,
                     float smoothing, float weight, float power) {
  gradient = logits;
  double loss = 0;
  for (Index i = 0; i < logits.rows; ++i) {
    auto row = by_step(gradient, logits.columns).row(i);
    Index likeliest = 0;
    row -= row.maxCoeff(&likeliest);
    row -= std::log(row.exp().sum());
    const auto miss = static_cast<float>(std::abs(likeliest - classes[i]));
    const float share = (1 + weight * std::pow(miss, power)) / static_cast<float>(logits.rows);
    loss -= share * ((1 - smoothing) * row[classes[i]] + smoothing * row.mean());
    row = share * (row.max(-30).exp() - smoothing / static_cast<float>(logits.columns));
    row[classes[i]] -= share * (1 - smoothing);
  }
  return loss;
}

}  // namespace attune::neural
