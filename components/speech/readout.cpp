#include "readout.hpp"

#include <algorithm>
#include <cmath>

#include "neural/gemm.hpp"

namespace attune::speech {
namespace {

using neural::gemm;

template <class Number>
neural::MatrixView<Number> matrix(Number* data, std::size_t rows, std::size_t columns) {
  return {data, static_cast<std::ptrdiff_t>(rows), static_cast<std::ptrdiff_t>(columns)};
}

template <class Number>
neural::MatrixView<Number> tap_of(const Readout::Layer& layer, Number* parameters,
                                  std::size_t tap) {
  return matrix(parameters + layer.offset + tap * layer.inputs * layer.outputs, layer.inputs,
                layer.outputs);
}

void rectify(std::span<float> values) {
  for (float& value : values) value = std::max(value, 0.0F);
}

void add(std::span<const float> from, std::span<float> to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += from[i];
}

}  // namespace

Readout::Readout(Shape shape) : shape_(shape) {
  std::size_t inputs = shape.inputs;
  std::size_t offset = 0;
  for (std::size_t i = 0; i <= shape.hidden_layers; ++i) {
    const bool is_last = i == shape.hidden_layers;
    const std::size_t delay = i == 0 || is_last ? 0 : std::size_t{1} << i;
    layers_.push_back({inputs, is_last ? shape.outputs : shape.width, delay, offset});
    inputs = layers_.back().outputs;
    offset += layers_.back().weight_count() + inputs;
  }
  parameters.resize(offset);
}

void Readout::randomise(Random random) {
  for (const Layer& layer : layers_) {
    const double bound = std::sqrt(1.0 / static_cast<double>(layer.taps() * layer.inputs));
    for (float& weight : std::span(parameters).subspan(layer.offset, layer.weight_count())) {
      weight = static_cast<float>(random.uniform(-bound, bound));
    }
  }
}

void Readout::save(Model& model, const std::string& name) const {
  model.put(name + ".shape", std::vector<std::uint64_t>{shape_.inputs, shape_.hidden_layers,
                                                        shape_.width, shape_.outputs});
  model.put(name + ".parameters", parameters);
}

Readout Readout::load(const Model& model, const std::string& name) {
  const auto sizes = model.get<std::uint64_t>(name + ".shape", {4});
  model.require(sizes[0] <= 65'536 && sizes[1] <= 6 && sizes[2] <= 1024 && sizes[3] <= 16'384,
                "a readout's sizes are out of range");
  Readout readout({sizes[0], sizes[1], sizes[2], sizes[3]});
  readout.parameters = model.get<float>(name + ".parameters", {readout.parameters.size()});
  model.require(std::ranges::all_of(readout.parameters, [](float x) { return std::isfinite(x); }),
                "a readout's weights are not all numbers");
  return readout;
}

void Readout::forward(Pass& pass) const {
  pass.signals.resize(layers_.size() + 1);
  pass.rectified.resize(layers_.size());
  const std::size_t ticks = pass.signals[0].size();
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Layer& layer = layers_[i];
    const Frames& in = pass.signals[i];
    Frames& out = pass.signals[i + 1];
    out.width = layer.outputs;
    out.resize(0);
    const auto biases =
        std::span(parameters).subspan(layer.offset + layer.weight_count(), layer.outputs);
    for (std::size_t tick = 0; tick < ticks; ++tick) out.append(biases);
    for (std::size_t tap = 0; tap < layer.taps() && tap * layer.delay < ticks; ++tap) {
      const std::size_t lag = tap * layer.delay;
      gemm(matrix(in.values.data(), ticks - lag, in.width), tap_of(layer, parameters.data(), tap),
           matrix(out[lag].data(), ticks - lag, out.width), 1, 1);
    }
    if (i + 1 == layers_.size()) break;
    rectify(out.values);
    pass.rectified[i] = out;
    if (layer.delay > 0) add(in.values, out.values);
  }
}

void Readout::backward(const Pass& pass, Frames slope, std::span<float> gradient) const {
  std::ranges::fill(gradient, 0.0F);
  const std::size_t ticks = slope.size();
  for (std::size_t i = layers_.size(); i-- > 0;) {
    const Layer& layer = layers_[i];
    const Frames& in = pass.signals[i];
    Frames slope_in = layer.delay > 0 ? slope : Frames(i == 0 ? 0 : ticks, layer.inputs);
    const std::vector<float>& rectified = pass.rectified[i].values;
    for (std::size_t k = 0; k < rectified.size(); ++k) {
      slope.values[k] = rectified[k] > 0 ? slope.values[k] : 0;
    }
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      add(slope[tick], gradient.subspan(layer.offset + layer.weight_count(), layer.outputs));
    }
    for (std::size_t tap = 0; tap < layer.taps() && tap * layer.delay < ticks; ++tap) {
      const std::size_t rows = ticks - tap * layer.delay;
      const auto later = matrix<const float>(slope[ticks - rows].data(), rows, layer.outputs);
      gemm(matrix(in.values.data(), rows, in.width).transposed(), later,
           tap_of(layer, gradient.data(), tap));
      if (i == 0) continue;
      gemm(later, tap_of(layer, parameters.data(), tap).transposed(),
           matrix(slope_in.values.data(), rows, layer.inputs), 1, 1);
    }
    slope = std::move(slope_in);
  }
}

Readout::Stream::Stream(const Readout& readout) : readout_(&readout) {
  for (const Layer& layer : readout.layers_)
    history_.emplace_back(2 * layer.delay + 1, layer.inputs);
}

void Readout::Stream::step(std::span<const float> activity, std::span<float> evidence) {
  const auto past = [&](std::size_t layer, std::size_t lag) {
    const std::size_t length = history_[layer].size();
    return history_[layer][(tick_ + length - lag) % length];
  };
  std::ranges::copy(activity, past(0, 0).begin());
  for (std::size_t i = 0; i < history_.size(); ++i) {
    const Layer& layer = readout_->layers_[i];
    const bool is_last = i + 1 == history_.size();
    const std::span out = is_last ? evidence : past(i + 1, 0);
    const float* weights = &readout_->parameters[layer.offset];
    taps_.clear();
    for (std::size_t tap = 0; tap < layer.taps(); ++tap) {
      const std::span in = past(i, tap * layer.delay);
      taps_.append_range(in);
    }
    std::copy_n(weights + layer.weight_count(), layer.outputs, out.begin());
    gemm(matrix<const float>(taps_.data(), 1, taps_.size()),
         matrix(weights, taps_.size(), layer.outputs), matrix(out.data(), 1, layer.outputs), 1, 1);
    if (!is_last) rectify(out);
    if (layer.delay > 0) add(past(i, 0), out);
  }
  ++tick_;
}

}  // namespace attune::speech
