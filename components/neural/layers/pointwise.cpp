// Layers with no parameters that keep the shape of their input.

#include <algorithm>
#include <functional>
#include <span>

#include "eigen_views.hpp"

namespace attune::neural {
namespace {

class Pointwise : public Layer {
 protected:
  /// Shapes the buffer as `like`, and fills it.
  static const Matrix& fill(Matrix& buffer, const Matrix& like, const auto& values) {
    buffer.resize(like.rows, like.columns);
    flat(buffer) = values;
    return buffer;
  }

  Matrix output_;
  Matrix input_gradient_;
};

class Relu : public Pointwise {
 public:
  const Matrix& forward(const Matrix& input, const Pass& /*pass*/) override {
    return fill(output_, input, flat(input).max(0));
  }

  const Matrix& backward(const Matrix& gradient) override {
    input_gradient_.resize(gradient.rows, gradient.columns);
    for (std::size_t i = 0; i < gradient.values.size(); ++i) {
      const float passed = gradient.values[i];  // Read first, so that the loop needs no branch.
      input_gradient_.values[i] = output_.values[i] > 0 ? passed : 0;
    }
    return input_gradient_;
  }
};

class Tanh : public Pointwise {
 public:
  const Matrix& forward(const Matrix& input, const Pass& /*pass*/) override {
    output_.resize(input.rows, input.columns);
    tanh_of(input.values.data(), output_.values.data(), input.size());
    return output_;
  }
  const Matrix& backward(const Matrix& gradient) override {
    return fill(input_gradient_, gradient, flat(gradient) * (1 - flat(output_).square()));
  }
};

class Dropout : public Pointwise {
 public:
  explicit Dropout(float rate) : rate_(rate) {}

  const Matrix& forward(const Matrix& input, const Pass& pass) override {
    is_active_ = pass.dropout != nullptr && rate_ > 0;
    if (!is_active_) return input;
    mask_.resize(input.rows, input.columns);
    // A byte of chance for each number.
    const auto dropped = static_cast<int>(256 * rate_);
    const float scale = 256.0F / static_cast<float>(256 - dropped);
    bits_.resize(mask_.values.size() / 8 + 1);
    std::ranges::generate(bits_, std::ref(*pass.dropout));
    std::ranges::transform(
        std::as_bytes(std::span(bits_)).first(mask_.values.size()), mask_.values.begin(),
        [=](std::byte chance) { return std::to_integer<int>(chance) >= dropped ? scale : 0; });
    return fill(output_, input, flat(input) * flat(mask_));
  }

  const Matrix& backward(const Matrix& gradient) override {
    return is_active_ ? fill(input_gradient_, gradient, flat(gradient) * flat(mask_)) : gradient;
  }

 private:
  float rate_;
  bool is_active_ = false;
  std::vector<std::uint64_t> bits_;
  Matrix mask_;
};

class PositionalEncoding : public Pointwise {
 public:
  explicit PositionalEncoding(Index width) : width_(width) {}

  const Matrix& forward(const Matrix& input, const Pass& /*pass*/) override {
    for (Index i = std::ssize(code_); i < steps_in(input, width_) * width_; ++i) {
      const auto [step, place] = std::ldiv(i, width_);
      const double angle =
          static_cast<double>(step) /
          std::pow(1e4, static_cast<double>(place - place % 2) / static_cast<double>(width_));
      code_.push_back(static_cast<float>(place % 2 == 0 ? std::sin(angle) : std::cos(angle)));
    }
    output_ = input;
    by_step(output_, input.columns).rowwise() += Eigen::Map<const Row>(code_.data(), input.columns);
    return output_;
  }

  const Matrix& backward(const Matrix& gradient) override { return gradient; }

 private:
  Index width_;
  std::vector<float> code_;
};

}  // namespace

LayerPointer relu() { return std::make_unique<Relu>(); }
LayerPointer tanh() { return std::make_unique<Tanh>(); }
LayerPointer dropout(float rate) { return std::make_unique<Dropout>(rate); }
LayerPointer positional_encoding(Index width) {
  return std::make_unique<PositionalEncoding>(width);
}

}  // namespace attune::neural
