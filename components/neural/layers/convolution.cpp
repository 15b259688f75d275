// A convolution is a matrix product with the image's patches, and its transpose is the same
// products the other way round. A few images go at a time, so that their patches stay in cache.

#include <algorithm>

#include "eigen_views.hpp"

namespace attune::neural {
namespace {

constexpr Index floats_in_cache = 100'000;

class Patchwork : public Layer {
 public:
  std::vector<Parameter*> parameters() override { return {&weights_, &bias_}; }

 protected:
  Patchwork(const Sliding& image, Index filters, Index biases, double deviation, Random& random)
      : image_(image),
        filters_(filters),
        places_(image.y.places() * image.x.places()),
        patch_size_(image.y.kernel * image.x.kernel * image.channels),
        image_size_(image.y.size * image.x.size * image.channels),
        weights_(random_weights(patch_size_, filters, deviation, random)),
        bias_(constant_row(biases, 0)) {}

  /// Calls `use(first, count)` for each group of images.
  void in_groups(Index images, const auto& use) {
    const Index group = std::max<Index>(1, floats_in_cache / (places_ * patch_size_));
    for (Index first = 0; first < images; first += group) {
      const Index count = std::min(group, images - first);
      patches_.resize(count * places_, patch_size_);
      use(first, count);
    }
  }

  void gather(const Matrix& images, Index first) {
    for_each_image(first, [&](Index image, float* patches) {
      copy_rows({&images.values[image], 0, 0, line_}, inside_of_padded());
      for_each_strip(patches, [](MatrixView<float> pixels, MatrixView<float> runs) {
        copy_rows(constant(pixels), runs);
      });
    });
  }

  void scatter(Matrix& images, Index first) {
    for_each_image(first, [&](Index image, float* patches) {
      for_each_strip(patches, [](MatrixView<float> pixels, MatrixView<float> runs) {
        add_rows(constant(runs), pixels);
      });
      add_rows(constant(inside_of_padded()), {&images.values[image], image_.y.size, line_});
    });
  }

  /// The rows of these images' places, in a matrix of filter responses.
  template <class Responses>
  auto places_of(Responses& responses, Index first, Index count) const {
    return MatrixView<std::remove_reference_t<decltype(responses.values[0])>>{
        &responses.values[first * places_ * filters_], count * places_, filters_};
  }

  Sliding image_;
  Index filters_;
  Index places_;
  Index patch_size_;
  Index image_size_;
  Parameter weights_;
  Parameter bias_;
  const Matrix* input_ = nullptr;
  Matrix patches_;
  Matrix output_;
  Matrix input_gradient_;

 private:
  static MatrixView<const float> constant(MatrixView<float> view) {
    return {view.data, view.rows, view.columns, view.stride};
  }

  MatrixView<float> inside_of_padded() {
    return {padded_.row(image_.y.padding) + image_.x.padding * image_.channels, image_.y.size,
            line_, padded_.columns};
  }

  /// Calls `use(offset, patches)` for each image of the group, with the padded image cleared.
  void for_each_image(Index first, const auto& use) {
    for (Index i = 0; i < patches_.rows / places_; ++i) {
      std::ranges::fill(padded_.values, 0.0F);
      use((first + i) * image_size_, patches_.row(i * places_));
    }
  }

  /// Calls `use(pixels, runs)` for each row of the kernel at each column of places. The order
  /// keeps overlapping runs apart in time: a load that straddles a fresh store is slow.
  void for_each_strip(float* patches, const auto& use) {
    const auto& [y, x, channels] = image_;
    const Index run = x.kernel * channels;
    const Index across = x.places();
    const Index down = y.places();
    const Index apart = (x.kernel + x.stride - 1) / x.stride;
    for (Index phase = 0; phase < apart; ++phase) {
      for (Index row = 0; row < y.kernel; ++row) {
        for (Index place = phase; place < across; place += apart) {
          use(MatrixView<float>{padded_.row(row) + place * x.stride * channels, down, run,
                                y.stride * padded_.columns},
              MatrixView<float>{patches + place * patch_size_ + row * run, down, run,
                                across * patch_size_});
        }
      }
    }
  }

  Index line_ = image_.x.size * image_.channels;
  Matrix padded_{image_.y.size + 2 * image_.y.padding,
                 line_ + 2 * image_.x.padding * image_.channels};
};

class Convolution : public Patchwork {
 public:
  Convolution(const Sliding& image, Index filters, Random& random, float gain)
      : Patchwork(image, filters, filters,
                  gain / std::sqrt(image.y.kernel * image.x.kernel * image.channels), random) {}

  const Matrix& forward(const Matrix& input, const Pass& /*pass*/) override {
    input_ = &input;
    output_.resize(input.rows, steps_in(input, image_size_) * places_ * filters_);
    fill_with_bias(bias_.value, output_);
    in_groups(input.size() / image_size_, [&](Index first, Index count) {
      gather(input, first);
      add_product(patches_.view(), weights_.value.view(), places_of(output_, first, count));
    });
    return output_;
  }

  const Matrix& backward(const Matrix& gradient) override {
    if (!is_frozen_) add_column_sums(gradient, bias_.gradient);
    if (!takes_data_) input_gradient_.resize(input_->rows, input_->columns);
    flat(input_gradient_).setZero();
    in_groups(input_->size() / image_size_, [&](Index first, Index count) {
      if (!is_frozen_) {
        gather(*input_, first);
        gemm(patches_.view().transposed(), places_of(gradient, first, count),
             weights_.gradient.in_rows_of(filters_), 1, 1);
      }
      if (takes_data_) return;
      gemm(places_of(gradient, first, count), weights_.value.view().transposed(),
           patches_.in_rows_of(patch_size_));
      scatter(input_gradient_, first);
    });
    return input_gradient_;
  }
};

class TransposedConvolution : public Patchwork {
 public:
  TransposedConvolution(const Sliding& image, Index filters, Random& random, float gain)
      : Patchwork(image, filters, image.channels,
                  gain * std::sqrt(image.y.stride * image.x.stride) /
                      std::sqrt(image.y.kernel * image.x.kernel * filters),
                  random) {}

  const Matrix& forward(const Matrix& input, const Pass& /*pass*/) override {
    input_ = &input;
    output_.resize(input.rows, steps_in(input, places_ * filters_) * image_size_);
    fill_with_bias(bias_.value, line_of_pixels_);
    fill_with_bias(line_of_pixels_, output_);
    in_groups(output_.size() / image_size_, [&](Index first, Index count) {
      gemm(places_of(input, first, count), weights_.value.view().transposed(),
           patches_.in_rows_of(patch_size_));
      scatter(output_, first);
    });
    return output_;
  }

  const Matrix& backward(const Matrix& gradient) override {
    if (!is_frozen_) {
      flat(line_of_pixels_).setZero();
      add_column_sums(gradient, line_of_pixels_);
      add_column_sums(line_of_pixels_, bias_.gradient);
    }
    if (!takes_data_) input_gradient_.resize(input_->rows, input_->columns);
    in_groups(gradient.size() / image_size_, [&](Index first, Index count) {
      gather(gradient, first);
      if (!is_frozen_)
        gemm(patches_.view().transposed(), places_of(*input_, first, count),
             weights_.gradient.in_rows_of(filters_), 1, 1);
      if (!takes_data_)
        gemm(patches_.view(), weights_.value.view(), places_of(input_gradient_, first, count));
    });
    return input_gradient_;
  }

 private:
  /// The bias goes through this, because three colours are too few for a vector.
  Matrix line_of_pixels_{1, image_.x.size * image_.channels};
};

}  // namespace

LayerPointer convolution(const Sliding& image, Index filters, Random& random, float gain) {
  return std::make_unique<Convolution>(image, filters, random, gain);
}

LayerPointer transposed_convolution(const Sliding& image, Index filters, Random& random,
                                    float gain) {
  return std::make_unique<TransposedConvolution>(image, filters, random, gain);
}

}  // namespace attune::neural
