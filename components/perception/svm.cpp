#include <svm.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "neural/layers/eigen_views.hpp"
#include "scorer.hpp"

namespace attune::voice {
namespace {

using neural::by_step;

/// Its kernel takes 16 bytes for each pair of examples.
constexpr std::size_t most_examples = 4000;

/// exp(-|a - b|^2 / 2 width) for each pair of rows.
Matrix gaussian_kernel(const Matrix& a, const Matrix& b) {
  Matrix kernel = product(a.view(), b.view().transposed());
  const neural::Row of_b = 0.5F * by_step(b, b.columns).square().rowwise().sum().transpose();
  for (Index i = 0; i < a.rows; ++i) {
    const float of_a = 0.5F * by_step(a, a.columns).row(i).square().sum();
    auto row = by_step(kernel, kernel.columns).row(i);
    row = ((row - of_a - of_b) / static_cast<float>(a.columns)).exp();
  }
  return kernel;
}

/// libsvm solves it. The kernel is handed over ready, as one matrix product.
class Svm : public Scorer {
 public:
  explicit Svm(bool balance) : balance_(balance) {}

  void fit(const Examples& all, Random random, const Work& /*work*/) override {
    const double share =
        static_cast<double>(most_examples) / static_cast<double>(all.classes.size());
    const Examples examples =
        all.rows_where([&](std::size_t /*row*/) { return random.chance(share); });
    const Matrix kernel = gaussian_kernel(examples.inputs, examples.inputs);
    std::vector<svm_node> nodes;
    std::vector<svm_node*> rows;
    nodes.reserve(static_cast<std::size_t>(kernel.rows * (kernel.rows + 2)));
    for (int i = 0; i < kernel.rows; ++i) {
      rows.push_back(&nodes.emplace_back(svm_node{0, i + 1.0}));
      for (int j = 0; j < kernel.rows; ++j) nodes.push_back({j + 1, kernel.row(i)[j]});
      nodes.push_back({-1, 0});
    }
    std::vector<double> labels(examples.classes.begin(), examples.classes.end());
    std::vector<int> classes(examples.class_count);
    std::ranges::iota(classes, 0);
    std::vector<double> weights;
    for (const int each : classes) {
      weights.push_back(static_cast<double>(labels.size()) / examples.class_count /
                        static_cast<double>(1 + std::ranges::count(examples.classes, each)));
    }
    const svm_problem problem{static_cast<int>(kernel.rows), labels.data(), rows.data()};
    const svm_parameter parameter{.svm_type = C_SVC,
                                  .kernel_type = PRECOMPUTED,
                                  .cache_size = 100,
                                  .eps = 1e-2,
                                  .C = 3,
                                  .nr_weight = balance_ ? examples.class_count : 0,
                                  .weight_label = classes.data(),
                                  .weight = weights.data()};
    // libsvm prints its progress unless it is silenced, and has one setting for the whole process.
    static std::once_flag silenced;
    std::call_once(silenced, svm_set_print_string_function, [](const char* /*text*/) {});
    svm_model* solved = svm_train(&problem, &parameter);
    keep(*solved, examples);
    svm_free_and_destroy_model(&solved);
  }

  Matrix scores(const Matrix& inputs) override {
    Matrix result = product(gaussian_kernel(inputs, vectors_).view(), weights_.view());
    by_step(result, result.columns).rowwise() += neural::flat(bias_);
    return result;
  }

  void save(Model& model, const std::string& name) const override {
    save_matrix(vectors_, model, name + ".vectors");
    save_matrix(weights_, model, name + ".weights");
    save_matrix(bias_, model, name + ".bias");
  }

  void load(const Model& model, const std::string& name) override {
    vectors_ = load_matrix(model, name + ".vectors");
    weights_ = load_matrix(model, name + ".weights");
    bias_ = load_matrix(model, name + ".bias", 1, weights_.columns);
  }

 private:
  /// libsvm has a decision for each pair of classes. A class's score is the sum of its own, and
  /// the last class's follows from the others.
  void keep(const svm_model& solved, const Examples& examples) {
    const int contrasts = examples.class_count - 1;
    vectors_ = {solved.l, examples.inputs.columns};
    weights_ = {solved.l, contrasts};
    bias_ = {1, contrasts};
    const auto add = [&](float* scores, int first, int second, double amount) {
      if (solved.label[first] < contrasts)
        scores[solved.label[first]] += static_cast<float>(amount);
      if (solved.label[second] < contrasts)
        scores[solved.label[second]] -= static_cast<float>(amount);
    };
    for (int own = 0, vector = 0, pair = 0; own < solved.nr_class; ++own) {
      for (int other = own + 1; other < solved.nr_class; ++other)
        add(bias_.row(0), own, other, -solved.rho[pair++]);
      for (const int end = vector + solved.nSV[own]; vector < end; ++vector) {
        std::copy_n(examples.inputs.row(solved.sv_indices[vector] - 1), vectors_.columns,
                    vectors_.row(vector));
        for (int other = 0; other < solved.nr_class; ++other) {
          if (other == own) continue;
          add(weights_.row(vector), std::min(own, other), std::max(own, other),
              solved.sv_coef[other < own ? other : other - 1][vector]);
        }
      }
    }
  }

  bool balance_;
  Matrix vectors_;
  Matrix weights_;
  Matrix bias_;
};

}  // namespace

std::unique_ptr<Scorer> make_svm(bool balance) { return std::make_unique<Svm>(balance); }

}  // namespace attune::voice
