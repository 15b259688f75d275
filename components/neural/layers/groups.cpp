// Layers that are made of other layers.

#include <algorithm>
#include <numeric>

#include "layers.hpp"

namespace attune::neural {
namespace {

class Group : public Layer {
 public:
  explicit Group(std::vector<LayerPointer> layers) : layers_(std::move(layers)) {}

  std::vector<Parameter*> parameters() override {
    std::vector<Parameter*> all;
    for (const LayerPointer& layer : layers_) all.append_range(layer->parameters());
    return all;
  }

  void freeze(bool is_frozen) override {
    for (const LayerPointer& layer : layers_) layer->freeze(is_frozen);
  }

 protected:
  std::vector<LayerPointer> layers_;
};

class Chain : public Group {
 public:
  using Group::Group;

  const Matrix& forward(const Matrix& input, const Pass& pass) override {
    const Matrix* passed = &input;
    for (const LayerPointer& layer : layers_) passed = &layer->forward(*passed, pass);
    return *passed;
  }

  const Matrix& backward(const Matrix& gradient) override {
    const Matrix* passed = &gradient;
    for (std::size_t i = layers_.size(); i-- > 0;) passed = &layers_[i]->backward(*passed);
    return *passed;
  }

  void take_data() override { layers_.front()->take_data(); }
};

class Beside : public Group {
 public:
  Beside(std::vector<LayerPointer> layers, std::vector<Index> widths)
      : Group(std::move(layers)),
        input_widths_(std::move(widths)),
        output_widths_(layers_.size()),
        inputs_(layers_.size()),
        gradients_(layers_.size()) {}

  const Matrix& forward(const Matrix& input, const Pass& pass) override {
    part(input, input_widths_, inputs_);
    results_.clear();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      output_widths_[i] = results_.emplace_back(&layers_[i]->forward(inputs_[i], pass))->columns;
    }
    return join_results(output_widths_, output_);
  }

  const Matrix& backward(const Matrix& gradient) override {
    part(gradient, output_widths_, gradients_);
    results_.clear();
    for (std::size_t i = 0; i < layers_.size(); ++i)
      results_.push_back(&layers_[i]->backward(gradients_[i]));
    return takes_data_ ? input_gradient_ : join_results(input_widths_, input_gradient_);
  }

  void take_data() override {
    takes_data_ = true;
    for (const LayerPointer& layer : layers_) layer->take_data();
  }

 private:
  static void part(const Matrix& whole, const std::vector<Index>& widths,
                   std::vector<Matrix>& parts) {
    Index first = 0;
    for (std::size_t i = 0; i < parts.size(); first += widths[i++]) {
      parts[i].resize(whole.rows, widths[i]);
      for (Index row = 0; row < whole.rows; ++row)
        std::copy_n(whole.row(row) + first, widths[i], parts[i].row(row));
    }
  }

  const Matrix& join_results(const std::vector<Index>& widths, Matrix& whole) const {
    whole.resize(results_.front()->rows, std::accumulate(widths.begin(), widths.end(), Index{}));
    for (Index row = 0; row < whole.rows; ++row) {
      float* next = whole.row(row);
      for (const Matrix* result : results_)
        next = std::copy_n(result->row(row), result->columns, next);
    }
    return whole;
  }

  std::vector<Index> input_widths_;
  std::vector<Index> output_widths_;
  std::vector<Matrix> inputs_;
  std::vector<Matrix> gradients_;
  std::vector<const Matrix*> results_;
  Matrix output_;
  Matrix input_gradient_;
};

}  // namespace

LayerPointer chain(std::vector<LayerPointer> layers) {
  return std::make_unique<Chain>(std::move(layers));
}

LayerPointer beside(std::vector<LayerPointer> layers, std::vector<Index> widths) {
  return std::make_unique<Beside>(std::move(layers), std::move(widths));
}

}  // namespace attune::neural
