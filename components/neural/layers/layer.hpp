#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <span>
#include <vector>

#include "attune/random.hpp"
#include "neural/gemm.hpp"

namespace attune::neural {

using Index = std::ptrdiff_t;

/// They start on a cache line: a wide vector that straddles two is slower to load.
using Floats = std::vector<float, boost::alignment::aligned_allocator<float, 64>>;

/// Row-major numbers. In a batch, a row is one example. A sequence's steps lie end to end in its
/// row, and an image's pixels row by row with their channels together.
struct Matrix {
  Index rows = 0;
  Index columns = 0;
  Floats values = Floats(static_cast<std::size_t>(rows * columns));

  static Matrix of(Index rows, Index columns, std::span<const float> numbers) {
    return {rows, columns, {numbers.begin(), numbers.end()}};
  }
  std::vector<float> to_vector() const { return {values.begin(), values.end()}; }

  /// Keeps its memory, so a layer allocates nothing after its first batch.
  void resize(Index new_rows, Index new_columns) {
    rows = new_rows;
    columns = new_columns;
    values.resize(static_cast<std::size_t>(rows * columns));
  }

  Index size() const { return rows * columns; }
  float* row(Index index) { return values.data() + index * columns; }
  const float* row(Index index) const { return values.data() + index * columns; }

  /// The same numbers in rows of `width`: one for each step of each example, say.
  MatrixView<float> in_rows_of(Index width) { return {values.data(), size() / width, width}; }
  MatrixView<const float> in_rows_of(Index width) const {
    return {values.data(), size() / width, width};
  }
  MatrixView<const float> view() const { return {values.data(), rows, columns}; }
};

struct Parameter {
  Matrix value;
  Matrix gradient{value.rows, value.columns};
  bool decays = true;  ///< False for biases and gains.
};

/// How a batch goes through.
struct Pass {
  Random* dropout = nullptr;  ///< Null unless training.
  /// An LSTM starts where its last batch ended, and not from zero. There is no `backward` then.
  bool carries_on = false;
};

/// One differentiable step of a network.
///
/// `backward` belongs to the last `forward`, whose input must not have changed since, and comes
/// at most once. What either
/// returns lasts until its next call. To share weights, stack the uses in one batch.
class ATTUNE_API Layer {
 public:
  virtual ~Layer() = default;

  virtual const Matrix& forward(const Matrix& input, const Pass& pass) = 0;
  /// Adds to the parameters' gradients unless frozen, and returns the gradient of the input.
  virtual const Matrix& backward(const Matrix& output_gradient) = 0;
  /// Always in the same order.
  virtual std::vector<Parameter*> parameters() { return {}; }

  /// Skips the gradients of the parameters.
  virtual void freeze(bool is_frozen) { is_frozen_ = is_frozen; }
  /// Skips the gradient of the input, where that is data. What `backward` returns is then empty.
  virtual void take_data() { takes_data_ = true; }

 protected:
  bool is_frozen_ = false;
  bool takes_data_ = false;
};

}  // namespace attune::neural
