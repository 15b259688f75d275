#include "optimiser.hpp"

#include <cmath>
#include <numeric>

#include "neural/gemm.hpp"

namespace attune::speech {
namespace {

constexpr float inertia = 0.9F;

/// Brings the singular values near 1 by Newton-Schulz steps, X <- X (a + b G + c G G), G = X'X.
void orthogonalise(std::vector<float>& x, std::ptrdiff_t rows, std::ptrdiff_t columns) {
  using In = neural::MatrixView<const float>;
  std::vector<float> gram(static_cast<std::size_t>(columns * columns));
  std::vector<float> next(x.size());
  constexpr int rounds = 3;
  for (int round = 0; round < rounds; ++round) {
    const In tall{x.data(), rows, columns};
    const In square{gram.data(), columns, columns};
    neural::gemm(tall.transposed(), tall, {gram.data(), columns, columns});
    float scale = 1;
    if (round == 0) {
      // The Gram matrix's norm bounds the largest singular value, squared.
      const double norm = std::sqrt(std::inner_product(
          gram.begin(), gram.end(), gram.begin(), 1e-30, std::plus(), std::multiplies<double>()));
      for (float& value : gram) value /= static_cast<float>(norm);
      scale = static_cast<float>(1 / std::sqrt(norm));
    }
    std::vector<float> polynomial = gram;
    neural::gemm(square, square, {polynomial.data(), columns, columns}, 2.0315F, -4.775F);
    for (std::ptrdiff_t i = 0; i < columns; ++i)
      polynomial[static_cast<std::size_t>(i * (columns + 1))] += 3.4445F;
    neural::gemm(tall, {polynomial.data(), columns, columns}, {next.data(), rows, columns}, scale);
    x.swap(next);
  }
}

}  // namespace

Optimiser::Optimiser(Readout& readout)
    : readout_(&readout), momentum_(readout.parameters.size()), variance_(momentum_.size()) {}

void Optimiser::step(std::span<const float> gradient, float pace, Crew& crew) {
  ++steps_;
  crew.for_each(readout_->layers().size(), [&](std::size_t i) {
    const Readout::Layer& layer = readout_->layers()[i];
    const bool is_hidden = &layer != &readout_->layers().back();
    const std::size_t biases = layer.offset + layer.weight_count();
    if (is_hidden) step_orthogonally(layer, gradient, pace);
    step_by_adam(is_hidden ? biases : layer.offset, biases + layer.outputs, gradient, pace);
  });
}

void Optimiser::step_orthogonally(const Readout::Layer& layer, std::span<const float> gradient,
                                  float pace) {
  constexpr float full_rate = 0.05F;
  constexpr float weight_decay = 0.04F;
  const float rate = full_rate * pace;
  float* momentum = &momentum_[layer.offset];
  float* weights = &readout_->parameters[layer.offset];
  gradient = gradient.subspan(layer.offset);
  std::vector<float> direction(layer.weight_count());
  for (std::size_t i = 0; i < direction.size(); ++i) {
    momentum[i] = inertia * momentum[i] + gradient[i] + 1e-15F;
    direction[i] = inertia * momentum[i] + gradient[i];
  }
  orthogonalise(direction, static_cast<std::ptrdiff_t>(layer.taps() * layer.inputs),
                static_cast<std::ptrdiff_t>(layer.outputs));
  for (std::size_t i = 0; i < direction.size(); ++i) {
    weights[i] -= rate * (direction[i] + weight_decay * weights[i]);
  }
}

void Optimiser::step_by_adam(std::size_t first, std::size_t end, std::span<const float> gradient,
                             float pace) {
  constexpr float memory = 0.99F;
  const auto rate = static_cast<float>(0.004 * pace * std::sqrt(1 - std::pow(memory, steps_)) /
                                       (1 - std::pow(inertia, steps_)));
  for (std::size_t i = first; i < end; ++i) {
    momentum_[i] += (1 - inertia) * (gradient[i] - momentum_[i]) + 1e-20F;
    variance_[i] += (1 - memory) * (gradient[i] * gradient[i] - variance_[i]) + 1e-20F;
    readout_->parameters[i] -= rate * momentum_[i] / (std::sqrt(variance_[i]) + 1e-6F);
  }
}

}  // namespace attune::speech
