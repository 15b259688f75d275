#include <algorithm>

#include "eigen_views.hpp"

namespace attune::neural {
namespace {

class Lstm : public Layer {
 public:
  Lstm(Index inputs, Index hidden, Random& random, Index maskable)
      : inputs_(inputs),
        maskable_(maskable),
        hidden_(hidden),
        input_weights_(random_weights(inputs, 4 * hidden, 1 / std::sqrt(3 * hidden), random)),
        recurrent_weights_(random_weights(hidden, 4 * hidden, 1 / std::sqrt(3 * hidden), random)),
        bias_(constant_row(4 * hidden, 0)) {}

  const Matrix& forward(const Matrix& input, const Pass& pass) override {
    const Index steps = steps_in(input, inputs_);
    const Index h = hidden_;
    const bool carries_on = pass.carries_on && output_.rows == input.rows;
    start_from(cells_, carries_on, input.rows, first_cells_);
    start_from(output_, carries_on, input.rows, first_hidden_);
    input_ = &input;
    gates_.resize(input.rows, steps * 4 * h);
    for (Matrix* each : {&cells_, &output_}) each->resize(input.rows, steps * h);
    take_unmasked(input);
    for (Index t = 0; t < steps; ++t) {
      const auto gates = step_of(gates_, t, 4 * h);
      for (Index example = 0; example < input.rows; ++example) {
        const Index place = places_[example * steps + t];
        std::copy_n(place == masked ? bias_.value.row(0) : unmasked_gates_.row(place), 4 * h,
                    gates.data + example * gates.stride);
      }
      add_product(last_columns(step_of(input, t, inputs_)), last_rows(input_weights_.value.view()),
                  gates);
      if (t > 0 || carries_on) {
        add_product(t > 0 ? step_of(std::as_const(output_), t - 1, h) : first_hidden_.view(),
                    recurrent_weights_.value.view(), gates);
      }
      for (Index example = 0; example < input.rows; ++example)
        lstm_forward(step_at(example, t), output_.row(example) + t * h);
    }
    return output_;
  }

  const Matrix& backward(const Matrix& gradient) override {
    const Index h = hidden_;
    const Index steps = gradient.columns / h;
    hidden_gradient_ = gradient;
    cell_gradient_.resize(gradient.rows, h);
    flat(cell_gradient_).setZero();
    returning_weights_.resize(4 * h, h);
    by_step(returning_weights_, h) = by_step(recurrent_weights_.value, 4 * h).transpose();
    for (Index t = steps - 1; t >= 0; --t) {
      for (Index example = 0; example < gradient.rows; ++example) {
        lstm_backward(step_at(example, t), hidden_gradient_.row(example) + t * h,
                      cell_gradient_.row(example));
      }
      if (t == 0) break;
      add_product(step_of(std::as_const(gates_), t, 4 * h), returning_weights_.view(),
                  step_of(hidden_gradient_, t - 1, h));
    }

    const auto gate_rows = std::as_const(gates_).in_rows_of(4 * h);
    if (!is_frozen_) {
      // The hidden states one step later, so that all steps' gradients are one product.
      Matrix& previous = hidden_gradient_;
      by_step(previous, previous.columns).leftCols(h).setZero();
      by_step(previous, previous.columns).rightCols((steps - 1) * h) =
          by_step(output_, output_.columns).leftCols((steps - 1) * h);
      gemm(std::as_const(previous).in_rows_of(h).transposed(), gate_rows,
           recurrent_weights_.gradient.in_rows_of(4 * h), 1, 1);
      gemm(last_columns(input_->in_rows_of(inputs_)).transposed(), gate_rows,
           last_rows(input_weights_.gradient.in_rows_of(4 * h)), 1, 1);
      add_column_sums(gates_, bias_.gradient);
    }
    if (!takes_data_) {
      input_gradient_.resize(input_->rows, input_->columns);
      gemm(gate_rows, last_rows(input_weights_.value.view()).transposed(),
           last_columns(input_gradient_.in_rows_of(inputs_)));
    }
    if (maskable_ > 0) pass_back_unmasked();
    return input_gradient_;
  }

  std::vector<Parameter*> parameters() override {
    return {&input_weights_, &recurrent_weights_, &bias_};
  }

 private:
  static constexpr Index masked = -1;

  /// The inputs that are never masked, and their weights.
  template <class Number>
  MatrixView<Number> last_columns(MatrixView<Number> all) const {
    return {all.data + maskable_, all.rows, all.columns - maskable_, all.stride};
  }
  template <class Number>
  MatrixView<Number> last_rows(MatrixView<Number> all) const {
    return {all.data + maskable_ * all.stride, all.rows - maskable_, all.columns};
  }

  /// Collects the maskable inputs of the steps that have any, and weighs them in one product.
  void take_unmasked(const Matrix& input) {
    const auto steps = by_step(input, inputs_).leftCols(maskable_);
    places_.assign(static_cast<std::size_t>(steps.rows()), masked);
    if (maskable_ == 0) return;
    unmasked_.resize(0, maskable_);
    for (Index i = 0; i < steps.rows(); ++i) {
      if (steps.row(i).abs().sum() == 0) continue;
      places_[i] = unmasked_.rows;
      unmasked_.resize(places_[i] + 1, maskable_);
      by_step(unmasked_, maskable_).row(places_[i]) = steps.row(i);
    }
    unmasked_gates_.resize(unmasked_.rows, 4 * hidden_);
    fill_with_bias(bias_.value, unmasked_gates_);
    add_product(unmasked_.view(), {input_weights_.value.row(0), maskable_, 4 * hidden_},
                unmasked_gates_.in_rows_of(4 * hidden_));
  }

  void pass_back_unmasked() {
    const Index width = 4 * hidden_;
    for (Index i = 0; i < std::ssize(places_); ++i) {
      if (places_[i] != masked)
        std::copy_n(&gates_.values[i * width], width, unmasked_gates_.row(places_[i]));
    }
    if (!is_frozen_) {
      gemm(unmasked_.view().transposed(), unmasked_gates_.view(),
           {input_weights_.gradient.row(0), maskable_, width}, 1, 1);
    }
    if (takes_data_) return;
    const MatrixView<const float> weights{input_weights_.value.row(0), maskable_, width};
    gemm(unmasked_gates_.view(), weights.transposed(), unmasked_.in_rows_of(maskable_));
    auto steps = by_step(input_gradient_, inputs_).leftCols(maskable_);
    steps.setZero();
    for (Index i = 0; i < steps.rows(); ++i) {
      if (places_[i] != masked) steps.row(i) = by_step(unmasked_, maskable_).row(places_[i]);
    }
  }

  /// One step of every example.
  template <class Sequences>
  static auto step_of(Sequences& sequences, Index t, Index width)
      -> MatrixView<std::remove_reference_t<decltype(sequences.values[0])>> {
    return {&sequences.values[t * width], sequences.rows, width, sequences.columns};
  }

  LstmStep step_at(Index example, Index t) {
    float* cell = cells_.row(example) + t * hidden_;
    return {hidden_, gates_.row(example) + t * 4 * hidden_,
            t > 0 ? cell - hidden_ : first_cells_.row(example), cell};
  }

  void start_from(const Matrix& last_batch, bool carries_on, Index rows, Matrix& state) const {
    state.resize(rows, hidden_);
    if (carries_on) {
      by_step(state, hidden_) = by_step(last_batch, last_batch.columns).rightCols(hidden_);
    } else {
      flat(state).setZero();
    }
  }

  Index inputs_;
  Index maskable_;
  Index hidden_;
  Parameter input_weights_;
  Parameter recurrent_weights_;
  Parameter bias_;
  const Matrix* input_ = nullptr;
  std::vector<Index> places_;  ///< Each step's row in the next two, or `masked`.
  Matrix unmasked_;
  Matrix unmasked_gates_;
  Matrix gates_;  ///< `backward` leaves their gradients here.
  Matrix cells_;
  Matrix first_cells_;
  Matrix first_hidden_;
  Matrix output_;
  Matrix hidden_gradient_;
  Matrix cell_gradient_;
  Matrix returning_weights_;
  Matrix input_gradient_;
};

}  // namespace

LayerPointer lstm(Index inputs, Index hidden, Random& random, Index maskable) {
  return std::make_unique<Lstm>(inputs, hidden, random, maskable);
}

}  // namespace attune::neural
