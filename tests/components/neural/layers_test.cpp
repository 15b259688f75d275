#include "neural/layers/layers.hpp"

#include <hwy/targets.h>

#include <cmath>
#include <functional>
#include <limits>

#include "neural/layers/adamw.hpp"
#include "neural/layers/losses.hpp"
#include "neural/layers/weights.hpp"
#include "support/catch.hpp"

namespace attune::neural {
namespace {

Matrix noise(Index rows, Index columns, Random& random) {
  Matrix matrix{rows, columns};
  for (float& value : matrix.values) value = static_cast<float>(random.normal());
  return matrix;
}

/// Compares each slope with a central difference. A kink, as of a ReLU, may spoil a few.
void check_slopes(Matrix& numbers, const Matrix& slopes, const std::function<double()>& loss) {
  constexpr float nudge = 2e-3F;
  REQUIRE(slopes.size() == numbers.size());
  Index wrong = 0;
  for (std::size_t i = 0; i < numbers.values.size(); ++i) {
    const float kept = numbers.values[i];
    numbers.values[i] = kept + nudge;
    const double above = loss();
    numbers.values[i] = kept - nudge;
    const double difference = (above - loss()) / (2 * nudge);
    numbers.values[i] = kept;
    if (slopes.values[i] != Approx(difference).epsilon(0.01).margin(3e-3)) ++wrong;
  }
  CHECK(wrong <= numbers.size() / 40);
}

void check_layer(const char* name, const LayerPointer& layer, Index columns) {
  INFO(name);
  Random random(7);
  Matrix input = noise(3, columns, random);
  for (Parameter* parameter : layer->parameters()) {
    for (float& value : parameter->value.values) value += static_cast<float>(random.normal(0, 0.1));
  }
  const auto run = [&]() -> const Matrix& {
    Random same_dropout;
    return layer->forward(input, {&same_dropout});
  };
  const Matrix direction = noise(run().rows, run().columns, random);
  const auto loss = [&] {
    const Matrix& output = run();
    double sum = 0;
    for (std::size_t i = 0; i < output.values.size(); ++i)
      sum += double{output.values[i]} * direction.values[i];
    return sum;
  };
  check_slopes(input, Matrix(layer->backward(direction)), loss);
  for (Parameter* parameter : layer->parameters())
    check_slopes(parameter->value, parameter->gradient, loss);
}

TEST_CASE("Each layer's gradients agree with finite differences") {
  Random random;
  const Sliding image{{5, 3, 2, 1}, {7, 4, 2, 1}, 2};
  check_layer("dense", dense(4, 3, random), 8);
  check_layer("relu", relu(), 20);
  check_layer("tanh", tanh(), 5);
  check_layer("dropout", dropout(0.5), 9);
  check_layer("layer_norm", layer_norm(5), 10);
  check_layer("convolution", convolution(image, 3, random), 70);
  check_layer("transposed_convolution", transposed_convolution(image, 2, random), 18);
  check_layer("lstm", lstm(3, 4, random), 15);
  check_layer("maskable lstm", lstm(3, 4, random, 2), 15);
  check_layer("wide lstm", lstm(2, 17, random), 6);
  check_layer("mean_pool", mean_pool(2, 3), 12);
  check_layer("max_pool", max_pool(4, 2), 16);
  check_layer("hopfield", chain(positional_encoding(4), hopfield(4, random)), 12);
  check_layer("attention", std::make_unique<TemporalAttention>(5, 3, random), 15);
  std::vector<LayerPointer> streams;
  streams.push_back(dense(2, 3, random));
  streams.push_back(lstm(1, 2, random));
  check_layer("beside", chain(beside(std::move(streams), {2, 3}), dense(9, 2, random)), 5);
}

TEST_CASE("Each loss's gradient agrees with finite differences") {
  Random random;
  Matrix outputs = noise(4, 5, random);
  const Matrix targets = noise(4, 5, random);
  const std::vector classes{0, 4, 2, 2};
  const std::vector<std::function<double(Matrix&)>> losses{
      [&](Matrix& slopes) { return squared_error(outputs, targets, slopes); },
      [&](Matrix& slopes) { return absolute_error(outputs, targets, slopes); },
      [&](Matrix& slopes) { return cross_entropy(outputs, classes, slopes, 0.1F); },
      [&](Matrix& slopes) { return cross_entropy(outputs, classes, slopes, 0, 0.5F, 2); }};
  for (const auto& loss : losses) {
    Matrix slopes;
    Matrix unused;
    loss(slopes);
    check_slopes(outputs, slopes, [&] { return loss(unused); });
  }
}

TEST_CASE("A convolution slides its kernel with padding and stride") {
  Random random;
  const LayerPointer layer = convolution({{}, {4, 3, 2, 1}}, 1, random);
  layer->parameters()[0]->value.values = {1, 10, 100};
  CHECK(layer->forward({1, 4, {1, 2, 3, 4}}, {}).values == Floats{210, 432});
}

TEST_CASE("An LSTM that carries on step by step gives what it gives for the whole sequence") {
  Random random;
  const LayerPointer layer = lstm(3, 20, random);
  const Matrix input = noise(1, 12, random);
  const Matrix whole = layer->forward(input, {});
  for (Index t = 0; t < 4; ++t) {
    const Matrix step{1, 3, {input.row(0) + 3 * t, input.row(0) + 3 * (t + 1)}};
    CHECK(layer->forward(step, {.carries_on = t > 0}).values ==
          Floats(whole.row(0) + 20 * t, whole.row(0) + 20 * (t + 1)));
  }
}

TEST_CASE("An LSTM that skips masked inputs learns as one that does not") {
  Random random;
  Matrix input = noise(2, 12, random);
  const std::vector<Index> masked{3, 4, 9, 10, 12, 13};
  for (const Index i : masked) input.values[i] = 0;
  const Matrix slopes = noise(2, 20, random);
  const auto results_with = [&](Index maskable) {
    Random same;
    const LayerPointer layer = lstm(3, 5, same, maskable);
    std::vector<float> all = layer->forward(input, {}).to_vector();
    Matrix of_input = layer->backward(slopes);
    for (const Index i : masked) {
      CHECK((std::exchange(of_input.values[i], 0.0F) == 0) == (maskable > 0));
    }
    all.append_range(of_input.values);
    for (const Parameter* parameter : layer->parameters())
      all.append_range(parameter->gradient.values);
    return all;
  };
  CHECK_THAT(results_with(2), Catch::Matchers::Approx(results_with(0)).margin(1e-5F));
}

TEST_CASE("The vector kernels agree with plain arithmetic on each instruction set") {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    INFO(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    Random random;
    const LayerPointer layer = chain(dense(5, 83, random, 4), tanh());
    const Matrix input = noise(7, 5, random);
    const Matrix& output = layer->forward(input, {});
    Matrix sums{7, 83};
    gemm(input.view(), layer->parameters()[0]->value.view(), sums.in_rows_of(83));
    float worst = 0;
    for (std::size_t i = 0; i < sums.values.size(); ++i)
      worst = std::max(worst, std::abs(output.values[i] - std::tanh(sums.values[i])));
    CHECK(worst < 1e-5);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("AdamW fits and resumes exactly and refuses a gradient that is not finite") {
  const Matrix input{4, 2, {0, 0, 0, 1, 1, 0, 1, 1}};
  const Matrix target{4, 1, {0, 1, 1, 0}};
  struct Trainee {
    Random random;
    LayerPointer network = chain(dense(2, 8, random), tanh(), dense(8, 1, random));
    AdamW optimiser{network->parameters()};
  };
  const auto train = [&](Trainee& trainee, int steps) {
    double loss = 0;
    for (Matrix slopes; steps-- > 0;) {
      loss = squared_error(trainee.network->forward(input, {}), target, slopes);
      trainee.network->backward(slopes);
      REQUIRE(trainee.optimiser.step({.rate = 0.05F, .clip = 1}));
    }
    return loss;
  };
  Trainee first;
  train(first, 20);
  Model checkpoint;
  save_weights(*first.network, checkpoint, "net");
  first.optimiser.save(checkpoint, "adam");
  Trainee second{Random(2)};
  load_weights(*second.network, checkpoint, "net");
  second.optimiser.load(checkpoint, "adam");
  const double loss = train(first, 200);
  CHECK(loss < 1e-3);
  CHECK(train(second, 200) == loss);

  first.network->parameters()[0]->gradient.values[0] = std::numeric_limits<float>::infinity();
  CHECK_FALSE(first.optimiser.step({}));
}

}  // namespace
}  // namespace attune::neural
