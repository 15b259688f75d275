#include <algorithm>

#include "neural/layers/eigen_views.hpp"
#include "neural/symmetric.hpp"
#include "scorer.hpp"

namespace attune::voice {
namespace {

using neural::Array;
using neural::by_step;

/// Takes each group's mean from its rows, and returns the means.
Array remove_means(Matrix& rows, const std::vector<int>& groups, Index group_count) {
  auto values = by_step(rows, rows.columns);
  Array means = Array::Zero(group_count, rows.columns);
  Eigen::ArrayXf counts = Eigen::ArrayXf::Zero(group_count);
  for (Index i = 0; i < rows.rows; ++i) {
    means.row(groups[i]) += values.row(i);
    ++counts[groups[i]];
  }
  means.colwise() /= counts.max(1);
  for (Index i = 0; i < rows.rows; ++i) values.row(i) -= means.row(groups[i]);
  return means;
}

/// How well each feature tells the classes apart by itself, with a mean of 1. None is ruled out,
/// since it may cancel another's noise.
Eigen::ArrayXf relevance(const Array& means, const Eigen::ArrayXf& variances) {
  const Eigen::ArrayXf ratios =
      (means.rowwise() - means.colwise().mean()).square().colwise().mean().transpose() /
          (variances + 1e-2F) +
      1e-9F;
  return (ratios / ratios.mean() + 0.1F) / 1.1F;
}

/// It gives two sets of scores. One ignores whatever differs between speakers, and serves for a
/// stranger. The other uses it, and is the better once a speaker's own bias is known.
class Discriminant : public Scorer {
 public:
  Discriminant(float shrinkage, bool is_selective)
      : shrinkage_(shrinkage), is_selective_(is_selective) {}

  void fit(const Examples& examples, Random /*random*/, const Work& /*work*/) override {
    Matrix residuals = examples.inputs;
    const Index contrasts = examples.class_count - 1;
    const Array means = remove_means(residuals, examples.classes, examples.class_count);
    weights_.resize(residuals.columns, 2 * contrasts);
    auto weights = by_step(weights_, 2 * contrasts);
    Matrix scatter = product(residuals.view().transposed(), residuals.view());
    auto covariance = by_step(scatter, scatter.columns).matrix();
    covariance /= static_cast<float>(residuals.rows);
    Eigen::ArrayXf penalties = Eigen::ArrayXf::Constant(scatter.rows, shrinkage_);
    if (is_selective_) penalties /= relevance(means, covariance.diagonal());
    const auto directions = [&] {
      Eigen::MatrixXf shrunk = (1 - shrinkage_) * covariance.transpose();
      shrunk.diagonal().array() += penalties;
      Array differences = means.topRows(contrasts).rowwise() - means.row(contrasts);
      neural::solve_each_row(std::span(shrunk.data(), shrunk.size()),
                             {differences.data(), contrasts, differences.cols()});
      return Array(differences.transpose());
    };
    weights.leftCols(contrasts) = directions();

    const Index speakers = 1 + std::ranges::max(examples.speakers);
    Array biases = remove_means(residuals, examples.speakers, speakers);
    for (Index i = 0; i < speakers; ++i)
      biases.row(i) *= std::sqrt(static_cast<float>(std::ranges::count(examples.speakers, i)));
    const neural::MatrixView<const float> rows{biases.data(), speakers, scatter.columns};
    gemm(rows.transposed(), rows, scatter.in_rows_of(scatter.columns),
         -1 / static_cast<float>(residuals.rows), 1);
    weights.rightCols(contrasts) = directions();
    // Equal lengths, so that the scores of different folds are on one scale.
    const Matrix spread = product(examples.inputs.view(), weights_.view());
    weights.rowwise() /=
        (by_step(spread, spread.columns).square().colwise().mean() + 1e-12F).sqrt().eval();
  }

  Matrix scores(const Matrix& inputs) override { return product(inputs.view(), weights_.view()); }
  void save(Model& model, const std::string& name) const override {
    save_matrix(weights_, model, name);
  }
  void load(const Model& model, const std::string& name) override {
    weights_ = load_matrix(model, name);
  }

 private:
  float shrinkage_;
  bool is_selective_;
  Matrix weights_;
};

}  // namespace

std::unique_ptr<Scorer> make_discriminant(float shrinkage, bool is_selective) {
  return std::make_unique<Discriminant>(shrinkage, is_selective);
}

}  // namespace attune::voice
