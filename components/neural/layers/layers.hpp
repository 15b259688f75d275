#pragma once

// The trainable layers. Each applies to as many steps as its input's rows hold.

#include <memory>
#include <vector>

#include "layer.hpp"

namespace attune::neural {

using LayerPointer = std::unique_ptr<Layer>;

/// y = x W + b. The weights start normal, with a variance of gain^2 / inputs.
ATTUNE_API LayerPointer dense(Index inputs, Index outputs, Random& random, float gain = 1);

ATTUNE_API LayerPointer relu();
ATTUNE_API LayerPointer tanh();

/// Zeroes a share of the numbers while training, and scales up the rest.
ATTUNE_API LayerPointer dropout(float rate);

/// Gives each step mean 0 and variance 1, then a learned gain and bias (Ba, Kiros and Hinton 2016).
ATTUNE_API LayerPointer layer_norm(Index width);

/// How a kernel slides over an image. For a sequence, the height is 1.
struct Sliding {
  struct Axis {
    Index size = 1;
    Index kernel = 1;
    Index stride = 1;
    Index padding = 0;

    Index places() const { return (size + 2 * padding - kernel) / stride + 1; }
  };
  Axis y;
  Axis x;
  Index channels = 1;
};

/// From the image to `filters` channels at each of the kernel's places.
ATTUNE_API LayerPointer convolution(const Sliding& image, Index filters, Random& random,
                                    float gain = 1);
/// The other way: from `filters` channels at each place, to the image.
ATTUNE_API LayerPointer transposed_convolution(const Sliding& image, Index filters, Random& random,
                                               float gain = 1);

/// From a state of zero, to the hidden state after each step (Hochreiter and Schmidhuber 1997).
/// Its parameters are the input weights, the recurrent weights and the bias, with the gates in the
/// order input, forget, output, candidate.
/// Where a step's first `maskable` inputs are all zero, they count as masked: they cost nothing,
/// and their gradient is zero.
ATTUNE_API LayerPointer lstm(Index inputs, Index hidden, Random& random, Index maskable = 0);

/// Each run of `steps` steps becomes one. The runs must fill the row.
ATTUNE_API LayerPointer mean_pool(Index width, Index steps);
ATTUNE_API LayerPointer max_pool(Index width, Index steps);

/// Adds the fixed sines and cosines of Vaswani et al. 2017 to each step.
ATTUNE_API LayerPointer positional_encoding(Index width);

/// One update of a modern Hopfield network (Ramsauer et al. 2021), in which each step retrieves
/// from all the steps of its example: softmax(Q K' / sqrt(width)) V.
ATTUNE_API LayerPointer hopfield(Index width, Random& random);

/// Sums an example's segments, each weighted by ReLU(W1 (F w2) + b): Eq. 4.1 to 4.3 of Powell 2022.
class ATTUNE_API TemporalAttention : public Layer {
 public:
  TemporalAttention(Index width, Index segments, Random& random);

  const Matrix& forward(const Matrix& input, const Pass& pass) override;
  const Matrix& backward(const Matrix& output_gradient) override;
  std::vector<Parameter*> parameters() override { return {&scoring_, &mixing_, &bias_}; }

  /// Of each segment of each example of the last batch.
  const Matrix& weights() const { return weights_; }

 private:
  Parameter scoring_;
  Parameter mixing_;
  Parameter bias_;
  const Matrix* input_ = nullptr;
  Matrix scores_;
  Matrix weights_;
  Matrix output_;
  Matrix input_gradient_;
};

/// One after another.
ATTUNE_API LayerPointer chain(std::vector<LayerPointer> layers);

template <class... Layers>
LayerPointer chain(LayerPointer first, Layers... others) {
  std::vector<LayerPointer> layers;
  layers.push_back(std::move(first));
  (layers.push_back(std::move(others)), ...);
  return chain(std::move(layers));
}

/// Side by side: each takes the next of `widths` columns, and their outputs are joined.
ATTUNE_API LayerPointer beside(std::vector<LayerPointer> layers, std::vector<Index> widths);

}  // namespace attune::neural
