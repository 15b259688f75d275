#include "calibration.hpp"

#include <algorithm>

#include "neural/layers/eigen_views.hpp"
#include "neural/symmetric.hpp"

namespace attune::voice {
namespace {

using Eigen::MatrixXd;

MatrixXd as_doubles(const Matrix& matrix) {
  return neural::by_step(matrix, matrix.columns).matrix().cast<double>();
}

MatrixXd as_rows(std::span<const float> numbers, Index width) {
  return as_doubles(Matrix::of(std::ssize(numbers) / width, width, numbers));
}

Matrix as_floats(const MatrixXd& values) {
  Matrix matrix{values.rows(), values.cols()};
  neural::by_step(matrix, matrix.columns) = values.cast<float>().array();
  return matrix;
}

/// The x for which a x = b, where a is a covariance.
MatrixXd solve(const MatrixXd& a, MatrixXd b) {
  neural::solve_each_row(std::span(a.data(), a.size()), {b.data(), b.cols(), b.rows()});
  return b;
}

/// A row for each example, with a 1 in the column of its group.
MatrixXd membership(const std::vector<int>& groups, Index count) {
  MatrixXd members = MatrixXd::Zero(std::ssize(groups), count);
  for (Index i = 0; i < members.rows(); ++i) members(i, groups[i]) = 1;
  return members;
}

MatrixXd group_means(const MatrixXd& members, const MatrixXd& rows) {
  return members.colwise().sum().cwiseMax(1).cwiseInverse().asDiagonal() *
         (members.transpose() * rows);
}

/// For each row of scores, the probability of each class.
MatrixXd posterior(const MatrixXd& scores, const MatrixXd& means, const MatrixXd& covariance,
                   const MatrixXd& log_priors, double temperature) {
  const MatrixXd weights = solve(covariance, means.transpose()) / temperature;
  MatrixXd logits = scores * weights;
  logits.rowwise() += log_priors.row(0) - 0.5 * (means * weights).diagonal().transpose();
  logits.colwise() -= logits.rowwise().maxCoeff().eval();
  const MatrixXd odds = logits.array().exp();
  return odds.rowwise().sum().cwiseInverse().asDiagonal() * odds;
}

}  // namespace

Calibration::Calibration(const Examples& held_out, Index opinions, bool balance) {
  const MatrixXd scores = as_doubles(held_out.inputs);
  const auto count = static_cast<double>(scores.rows());
  const MatrixXd classes = membership(held_out.classes, held_out.class_count);
  const MatrixXd speakers = membership(held_out.speakers, 1 + std::ranges::max(held_out.speakers));
  const MatrixXd means = group_means(classes, scores);
  const MatrixXd residuals = scores - classes * means;
  const MatrixXd biases = speakers * group_means(speakers, residuals);
  const auto covariance = [&, each = scores.cols() / opinions](const MatrixXd& rows) {
    MatrixXd blocks = MatrixXd::Zero(rows.cols(), rows.cols());
    for (Index first = 0; first < rows.cols(); first += each) {
      const auto own = rows.middleCols(first, each);
      blocks.block(first, first, each, each) = own.transpose() * own / count;
    }
    return blocks;
  };
  MatrixXd noise = covariance(residuals - biases);
  // Scores may be collinear, and with separable classes there may be no noise at all.
  noise.diagonal() +=
      0.02 * noise.diagonal() +
      (1e-3 * scores.cwiseAbs2().colwise().mean().array() + 1e-9).matrix().transpose();

  means_ = as_floats(means);
  noise_ = as_floats(noise);
  // A few speakers cannot show every direction in which another may differ.
  bias_ = as_floats(covariance(biases) + 0.05 * noise);
  log_priors_ =
      as_floats((balance ? 0.0 : 1.0) * (classes.colwise().sum().array() + 1).log().matrix());
  fit_temperature(held_out, opinions);
  // Near 1 if every speaker shows every class, as with emotions, and 0 if each has one, as with
  // gender.
  const double mixing = (classes - speakers * group_means(speakers, classes)).squaredNorm() /
                        ((classes.rowwise() - classes.colwise().mean()).squaredNorm() + 1e-9);
  usual_share_ = 0.3 * mixing * mixing;
}

/// Real scores have longer tails than a Gaussian's.
void Calibration::fit_temperature(const Examples& held_out, Index opinions) {
  double best = -HUGE_VAL;
  for (const double each : {0.85, 1.0, 1.15, 1.3, 1.5, 2.0, 3.0, 5.0}) {
    const double temperature = std::max(1.0, each * static_cast<double>(opinions));
    const MatrixXd chances =
        posterior(as_doubles(held_out.inputs), as_doubles(means_),
                  as_doubles(noise_) + as_doubles(bias_), as_doubles(log_priors_), temperature);
    double likelihood = 0;
    for (Index i = 0; i < chances.rows(); ++i)
      likelihood += std::log(chances(i, held_out.classes[i]) + 1e-12);
    if (likelihood > best) temperature_ = temperature;
    best = std::max(best, likelihood);
  }
}

std::vector<double> Calibration::probabilities(std::span<const float> scores,
                                               std::span<const float> earlier) const {
  const MatrixXd means = as_doubles(means_);
  const MatrixXd noise = as_doubles(noise_);
  const MatrixXd log_priors = as_doubles(log_priors_);
  MatrixXd doubt = as_doubles(bias_);  // The covariance of the speaker's bias.
  Eigen::RowVectorXd bias = Eigen::RowVectorXd::Zero(width());
  if (!earlier.empty()) {
    // Expectation-maximisation, from a speaker with no bias.
    const MatrixXd history = as_rows(earlier, width());
    const MatrixXd prior = doubt;
    const MatrixXd gain = solve(prior + noise / static_cast<double>(history.rows()), prior);
    const Eigen::RowVectorXd usual_mix = log_priors.array().exp() / log_priors.array().exp().sum();
    for (int round = 0; round < 12; ++round) {
      const MatrixXd classes =
          posterior(history.rowwise() - bias, means, noise + doubt, log_priors, temperature_);
      const Eigen::RowVectorXd mix =
          (1 - usual_share_) * classes.colwise().mean() + usual_share_ * usual_mix;
      bias = (history.colwise().mean() - mix * means) * gain;
      doubt = prior - prior * gain;
    }
  }
  const MatrixXd chances =
      posterior(as_rows(scores, width()) - bias, means, noise + doubt, log_priors, temperature_);
  return {chances.data(), chances.data() + chances.size()};
}

void Calibration::save(Model& model) const {
  save_matrix(means_, model, "calibration.means");
  save_matrix(noise_, model, "calibration.noise");
  save_matrix(bias_, model, "calibration.bias");
  save_matrix(log_priors_, model, "calibration.log_priors");
  model.put("calibration.temperature", std::vector{temperature_});
  model.put("calibration.usual_share", std::vector{usual_share_});
}

void Calibration::load(const Model& model) {
  means_ = load_matrix(model, "calibration.means");
  noise_ = load_matrix(model, "calibration.noise", width(), width());
  bias_ = load_matrix(model, "calibration.bias", width(), width());
  log_priors_ = load_matrix(model, "calibration.log_priors", 1, classes());
  temperature_ = model.get<double>("calibration.temperature", {1}).front();
  usual_share_ = model.get<double>("calibration.usual_share", {1}).front();
}

}  // namespace attune::voice
