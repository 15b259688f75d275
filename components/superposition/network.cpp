#include "network.hpp"

#include "neural/layers/adamw.hpp"

namespace attune::superposition {
namespace {

using neural::chain;
using neural::dense;
using neural::relu;
using neural::Sliding;

constexpr Index merged = 64;
constexpr Index dense_width = 128;
constexpr Index convolved = 256;
/// The published code starts its ReLU layers with a variance of 2 / (3 inputs).
constexpr float published_gain = 0.8165F;
constexpr float tanh_gain = 5.0F / 3;

bool is_dense(const SuperpositionOptions& options) {
  return options.layers == SuperpositionLayers::dense;
}

/// Adds layers in order, so that their random weights do not depend on the compiler's.
struct Stack {
  Stack& operator<<(LayerPointer layer) {
    layers.push_back(std::move(layer));
    return *this;
  }
  LayerPointer done() { return chain(std::move(layers)); }

  std::vector<LayerPointer> layers;
};

Sliding halving(Index height, Index width, Index channels, Index tall, Index wide) {
  return {{height, tall, 2, 1}, {width, wide, 2, 1}, channels};
}

LayerPointer encoder(const SuperpositionOptions& options, Index pixels, Random random) {
  Stack stack;
  if (is_dense(options)) {
    stack << dense(pixels, dense_width, random) << relu() << dense(dense_width, 64, random)
          << relu() << dense(64, options.features, random);
  } else {
    stack << convolution(halving(16, 64, 3, 3, 10), 16, random, published_gain) << relu()
          << convolution(halving(8, 29, 16, 3, 10), 32, random, published_gain) << relu()
          << convolution(halving(4, 11, 32, 3, 10), 64, random, published_gain) << relu()
          << dense(convolved, options.features, random, published_gain);
  }
  stack.layers.front()->take_data();
  return stack.done();
}

LayerPointer painter(const SuperpositionOptions& options, Index inputs, Index pixels,
                     Random random) {
  Stack stack;
  if (is_dense(options)) {
    stack << dense(inputs, dense_width, random) << relu()
          << dense(dense_width, pixels, random, 0.1F);
  } else {
    stack << dense(inputs, convolved, random, published_gain) << relu()
          << transposed_convolution(halving(4, 10, 32, 4, 10), 64, random, published_gain) << relu()
          << transposed_convolution(halving(8, 28, 16, 4, 12), 32, random, published_gain) << relu()
          << transposed_convolution(halving(16, 64, 3, 4, 12), 16, random, published_gain)
          << neural::tanh();
  }
  return stack.done();
}

LayerPointer memory_of(const SuperpositionOptions& options, Random random) {
  const auto lstm = [&] {
    return neural::lstm(options.features + 2, options.hidden, random, options.features);
  };
  LayerPointer first = lstm();
  if (options.shared) return first;
  return std::make_unique<Pair>(std::move(first), lstm());
}

}  // namespace

Pair::Pair(LayerPointer first, LayerPointer second)
    : layers_{std::move(first), std::move(second)} {}

const Matrix& Pair::through_both(const Matrix& whole, Halves& halves, Matrix& joined,
                                 const auto& apply) {
  const std::array<Index, 3> bounds{0, split_.value_or(whole.rows / 2), whole.rows};
  for (std::size_t i = 0; i < 2; ++i) {
    if (bounds[i] == bounds[i + 1]) continue;
    halves[i].resize(bounds[i + 1] - bounds[i], whole.columns);
    std::copy_n(whole.row(bounds[i]), halves[i].size(), halves[i].row(0));
    const Matrix& result = apply(*layers_[i], halves[i]);
    joined.resize(whole.rows, result.columns);
    std::ranges::copy(result.values, joined.row(bounds[i]));
  }
  return joined;
}

const Matrix& Pair::forward(const Matrix& input, const neural::Pass& pass) {
  return through_both(input, inputs_, output_, [&](Layer& layer, const Matrix& half) -> auto& {
    return layer.forward(half, pass);
  });
}

const Matrix& Pair::backward(const Matrix& gradient) {
  return through_both(
      gradient, gradients_, input_gradient_,
      [](Layer& layer, const Matrix& half) -> auto& { return layer.backward(half); });
}

std::vector<neural::Parameter*> Pair::parameters() {
  auto all = layers_[0]->parameters();
  all.append_range(layers_[1]->parameters());
  return all;
}

void Pair::freeze(bool is_frozen) {
  for (const LayerPointer& layer : layers_) layer->freeze(is_frozen);
}

Network::Network(const SuperpositionOptions& settings, Random random)
    : options(settings),
      retina(options),
      encoders(std::make_unique<Pair>(encoder(options, retina.size(), random.fork("own")),
                                      encoder(options, retina.size(), random.fork("other")))),
      normaliser(chain(neural::layer_norm(options.features), relu())),
      memory(memory_of(options, random.fork("memory"))),
      predictor(painter(options, merged, retina.size(), random.fork("predictor"))),
      view_decoder(painter(options, options.features, retina.size(), random.fork("decoder"))) {
  const float gain = is_dense(options) ? 1 : published_gain;
  const Index hidden = options.hidden;
  merger = chain(neural::dropout(static_cast<float>(options.dropout)),
                 dense(2 * hidden, merged, random, gain), relu());
  Stack stack;
  stack << dense(hidden, hidden, random, gain) << neural::layer_norm(hidden) << relu()
        << dense(hidden, options.features, random, gain) << neural::layer_norm(options.features)
        << relu();
  feature_predictor = stack.done();
  // The default's generator starts silent, which is right for a partner who stands.
  Stack generator;
  generator << neural::lstm(options.features, options.generator_hidden, random)
            << dense(options.generator_hidden, 2, random, is_dense(options) ? 0 : tanh_gain)
            << neural::tanh();
  motion_generator = generator.done();
  motion_generator->take_data();
  view_decoder->take_data();
  place_map = dense(hidden, 2, random, 0);
}

std::map<std::string, Layer*> Network::modules() const {
  return {{"encoders", encoders.get()},
          {"normaliser", normaliser.get()},
          {"memory", memory.get()},
          {"merger", merger.get()},
          {"predictor", predictor.get()},
          {"view_decoder", view_decoder.get()},
          {"feature_predictor", feature_predictor.get()},
          {"motion_generator", motion_generator.get()},
          {"place_map", place_map.get()}};
}

const Matrix& Network::encode(const Matrix& frames, Index own) {
  encoders->split_at(own);
  return normaliser->forward(encoders->forward(frames, {}), {});
}

Network Network::copy() const {
  Model model;
  save(model);
  Network twin(options, Random());
  twin.load(model);
  return twin;
}

void Network::save(Model& model) const {
  retina.save(model);
  for (const auto& [name, layer] : modules()) neural::save_weights(*layer, model, name);
  for (const auto& [stage, curve] : losses) model.put("losses." + stage, curve);
}

void Network::load(const Model& model) {
  retina.load(model);
  for (const auto& [name, layer] : modules()) neural::load_weights(*layer, model, name);
  const std::string_view prefix = "losses.";
  for (const auto& [name, tensor] : model.tensors()) {
    if (name.starts_with(prefix)) losses[name.substr(prefix.size())] = model.get<float>(name);
  }
}

}  // namespace attune::superposition
