#pragma once

// The layers' inner loops, on the widest vectors that the processor has.

#include "layer.hpp"

namespace attune::neural {

/// c += a b, with none of them transposed. gemm() first repacks b, which costs more than the
/// product itself when a has as few rows as one step of a batch.
ATTUNE_API void add_short_product(MatrixView<const float> a, MatrixView<const float> b,
                                  MatrixView<float> c);

/// `to` gives the size. A stride of 0 repeats a row of `from`, or sums into one row of `to`.
void copy_rows(MatrixView<const float> from, MatrixView<float> to);
void add_rows(MatrixView<const float> from, MatrixView<float> to);

void tanh_of(const float* input, float* output, Index count);

/// One step of one example in an LSTM. The gates are input, forget, output and candidate.
struct LstmStep {
  Index hidden = 0;
  float* gates = nullptr;
  const float* last_cell = nullptr;
  float* cell = nullptr;
};

/// Squashes the gates in place, and sets the cell and the output.
void lstm_forward(const LstmStep& step, float* output);
/// Replaces the gates by their gradients, and carries `of_cell` back one step.
void lstm_backward(const LstmStep& step, const float* of_output, float* of_cell);

struct AdamStep {
  float gradient_scale = 1;
  float mean_memory = 0;
  float square_memory = 0;
  float unbias = 1;  ///< Of the mean square.
  float rate = 0;
  float kept = 1;  ///< The share of a weight that decay leaves.
};

/// Moves the parameter and its moments, and zeroes its gradient.
void adam_update(const AdamStep& step, Parameter& parameter, float* mean, float* square);

}  // namespace attune::neural
