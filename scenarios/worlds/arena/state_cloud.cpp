#include "state_cloud.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <Eigen/Eigenvalues>
#include <ostream>

namespace attune {
namespace {

constexpr std::size_t most_dots = 600;

auto vector_of(const std::vector<float>& state) {
  return Eigen::VectorXf::Map(state.data(), std::ssize(state));
}

std::string colour_of(Point place, double size) {
  const double east = std::clamp(0.5 + place.x / size, 0.0, 1.0);
  const double north = std::clamp(0.5 + place.y / size, 0.0, 1.0);
  // A blend of the four landmarks' colours.
  return fmt::format("rgb({:.0f},{:.0f},{:.0f})", 230 * east,
                     210 * (east * north + (1 - east) * (1 - north)), 255 * (1 - east) * north);
}

}  // namespace

void write_states(const std::vector<StateSample>& samples, std::ostream& csv) {
  csv << "episode,self_x,self_y,other_x,other_y";
  for (const int process : {1, 2}) {
    for (std::size_t i = 0; !samples.empty() && i < samples[0].states.own.size(); ++i)
      csv << fmt::format(",h{}_{}", process, i);
  }
  for (const auto& [truth, states] : samples) {
    const auto& [self, other, velocity] = truth.whereabouts;
    csv << fmt::format("\n{},{:.4f},{:.4f},{:.4f},{:.4f},{:.4g},{:.4g}", truth.episode, self.x,
                       self.y, other.x, other.y, fmt::join(states.own, ","),
                       fmt::join(states.other, ","));
  }
  csv << "\n";
}

std::vector<MapLayer::Shape> state_cloud(const std::vector<StateSample>& samples, double size) {
  if (samples.empty() || samples[0].states.own.size() < 2) return {};
  const auto width = std::ssize(samples[0].states.own);
  const auto count = static_cast<float>(samples.size());
  Eigen::VectorXf mean = Eigen::VectorXf::Zero(width);
  for (const StateSample& sample : samples) mean += vector_of(sample.states.own) / count;
  Eigen::MatrixXf covariance = Eigen::MatrixXf::Zero(width, width);
  for (const StateSample& sample : samples) {
    const Eigen::VectorXf offset = vector_of(sample.states.own) - mean;
    covariance.noalias() += offset * (offset.transpose() / count);
  }
  const double gap = 5 * std::sqrt(covariance.trace() / 2);
  const Eigen::MatrixXf axes =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf>(covariance).eigenvectors();
  const Eigen::VectorXf first = axes.col(width - 1);
  const Eigen::VectorXf second = axes.col(width - 2);

  std::vector<MapLayer::Shape> dots{
      {.points = {{0, gap / 2}}, .label = "self", .colour = "#868e96"},
      {.points = {{gap, gap / 2}}, .label = "other", .colour = "#868e96"}};
  const auto add_dot = [&](const std::vector<float>& state, Point place, double shift) {
    const Eigen::VectorXf offset = vector_of(state) - mean;
    dots.push_back({.points = {{shift + first.dot(offset), second.dot(offset)}},
                    .colour = colour_of(place, size)});
  };
  for (std::size_t i = 0; i < samples.size(); i += 1 + samples.size() / most_dots) {
    add_dot(samples[i].states.own, samples[i].truth.whereabouts.own, 0);
    add_dot(samples[i].states.other, samples[i].truth.whereabouts.other, gap);
  }
  return dots;
}

}  // namespace attune
