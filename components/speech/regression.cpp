#include "regression.hpp"

#include <Eigen/Cholesky>

#include "neural/gemm.hpp"
#include "variation.hpp"

namespace attune::speech {
namespace {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The normal equations. Each tick is a row: the activity, a constant, and then the targets.
class Sums {
 public:
  explicit Sums(const Network& network)
      : network_(&network),
        inputs_(static_cast<Eigen::Index>(network.liquid.size() + 1)),
        sums_(Matrix::Zero(inputs_, inputs_ + static_cast<Eigen::Index>(network.outputs()))) {}

  void add(const Example& example) {
    Pathway pathway(*network_);
    pathway.cells.adapt_to(example.power);
    Frames activity;
    pathway.hear(example.power, activity);
    for (int frame = 0; frame < 20; ++frame) activity.append(pathway.hear({}));

    Frames rows(activity.size(), static_cast<std::size_t>(sums_.cols()));
    for (std::size_t tick = 0; tick < rows.size(); ++tick) {
      std::ranges::fill(rows[tick], -1.0F);
      std::ranges::copy(activity[tick], rows[tick].begin());
      rows[tick][activity.width] = 1;
      const std::size_t frame = tick * frames_per_tick;
      if (frame >= example.onset && frame < example.offset)
        rows[tick][activity.width + 1 + example.word] = 1;
    }
    const auto ticks = static_cast<Eigen::Index>(rows.size());
    const neural::MatrixView<const float> inputs{rows.values.data(), ticks, inputs_, sums_.cols()};
    neural::gemm(inputs.transposed(), {rows.values.data(), ticks, sums_.cols()},
                 {sums_.data(), inputs_, sums_.cols()}, 1, 1);
  }

  /// Weights by input and output, and then biases, as a readout has them.
  Matrix solve() const {
    Eigen::MatrixXd gram = sums_.leftCols(inputs_).cast<double>();
    // A little ridge, as a few examples cannot settle so many weights.
    gram.diagonal().head(inputs_ - 1).array() += 0.003 * gram(inputs_ - 1, inputs_ - 1);
    const Eigen::MatrixXd targets = sums_.rightCols(sums_.cols() - inputs_).cast<double>();
    return gram.llt().solve(targets).cast<float>();
  }

 private:
  const Network* network_;
  Eigen::Index inputs_;
  Matrix sums_;
};

}  // namespace

void fit_by_regression(Network& network, const Corpus& corpus, Random random, const Work& work) {
  constexpr std::size_t fewest_hearings = 100;
  constexpr int made_up_noises = 20;
  const Variation variation(corpus, network.tonotopy, random.fork("variation"));
  Sums sums(network);
  for (std::size_t word = other_word + 1; word < network.words.size(); ++word) {
    Examples examples = corpus.recorded[word];
    examples.append_range(corpus.spoken[word]);
    for (const Example& example : examples) sums.add(example);
    for (std::size_t i = examples.size(); i < fewest_hearings; ++i)
      sums.add(variation.vary(examples[i % examples.size()], random));
    work.progress("Fitting the readout",
                  static_cast<double>(word + 1) / static_cast<double>(network.words.size()));
  }
  for (const Example& example : corpus.recorded[other_word]) sums.add(example);
  for (const Example& noise : corpus.noises) sums.add(noise);
  for (int i = 0; i < made_up_noises; ++i) sums.add(variation.noise_alone(random));
  const Matrix weights = sums.solve();
  std::copy_n(weights.data(), weights.size(), network.readouts.back().parameters.begin());
}

}  // namespace attune::speech
