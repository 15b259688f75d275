#include "association.hpp"

#include <Eigen/Core>
#include <cmath>
#include <set>

#include "neural/ranks.hpp"
#include "neural/ridge.hpp"

namespace attune::intention {
namespace {

using Row = Eigen::Map<Eigen::ArrayXf>;
using ConstRow = Eigen::Map<const Eigen::ArrayXf>;

ConstRow row_of(std::span<const float> values) { return {values.data(), std::ssize(values)}; }

struct Standard {
  Eigen::ArrayXf means;
  Eigen::ArrayXf gains;
};

Standard standardise(Association::Lessons& lessons) {
  Signal& traces = lessons.traces;
  const auto width = static_cast<Eigen::Index>(traces.channels);
  const auto count = static_cast<float>(traces.size());
  Eigen::ArrayXf means = Eigen::ArrayXf::Zero(width);
  Eigen::ArrayXf variances = means;
  for (std::size_t i = 0; i < traces.size(); ++i) means += row_of(traces[i]) / count;
  for (std::size_t i = 0; i < traces.size(); ++i)
    variances += (row_of(traces[i]) - means).square() / count;
  // The floor keeps a trace that hardly varied in training from being magnified.
  Eigen::ArrayXf gains = 1 / (variances.sqrt() + 0.01F);
  gains.tail(width - static_cast<Eigen::Index>(lessons.steady_traces)) *= lessons.fleeting_weight;
  for (std::size_t i = 0; i < traces.size(); ++i) {
    Row row(&traces.values[i * traces.channels], width);
    row = (row - means) * gains;
  }
  return {means, gains};
}

void soften(std::span<float> scores, float sharpness) {
  const float best = *std::ranges::max_element(scores);
  float sum = 0;
  for (float& score : scores) sum += score = std::exp(sharpness * (score - best));
  for (float& score : scores) score /= sum;
}

/// The sharpness under which held-out answers are likeliest. As in Platt (1999), each answer is
/// doubted a little, so that a few faultless examples do not yield certainty.
float fit_sharpness(const Signal& scores, const std::vector<std::size_t>& classes, float doubt) {
  float low = 0.5F;
  float high = 60;
  std::vector<float> probabilities;
  while (high > 1.01F * low) {
    const float middle = std::sqrt(low * high);
    float slope = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      probabilities.assign(scores[i].begin(), scores[i].end());
      soften(probabilities, middle);
      slope += (row_of(probabilities) * row_of(scores[i])).sum() -
               (1 - doubt) * scores[i][classes[i]] - doubt * row_of(scores[i]).mean();
    }
    (slope > 0 ? high : low) = middle;
  }
  return low;
}

}  // namespace

Association::Association(Lessons lessons, std::size_t classes, double ridge) {
  const Signal& traces = lessons.traces;
  const std::size_t count = traces.size();
  const auto [means, gains] = standardise(lessons);
  std::vector<float> targets(count * classes);
  for (std::size_t i = 0; i < count; ++i) targets[i * classes + lessons.classes[i]] = 1;
  const auto rows = static_cast<std::ptrdiff_t>(count);
  neural::RidgeFit fit = neural::fit_wide_ridge(
      {traces.values.data(), rows, means.size()},
      {targets.data(), rows, static_cast<std::ptrdiff_t>(classes)}, lessons.examples, ridge);
  readout_ = std::move(fit.readout);
  for (std::size_t i = 0; i < classes; ++i) {
    Row weights(&readout_.weights[i * traces.channels], means.size());
    weights *= gains;
    readout_.bias[i] -= (weights * means).sum();
  }
  const Signal held_out{classes, std::move(fit.held_out)};
  const auto examples =
      static_cast<float>(std::set(lessons.examples.begin(), lessons.examples.end()).size());
  sharpness_ = fit_sharpness(held_out, lessons.classes, 1 / (examples + 2));

  for (std::size_t i = 0; i < sketch_size; ++i) {
    sketched_.push_back(static_cast<std::uint32_t>(i * lessons.steady_traces / sketch_size));
    sketch_means_.push_back(means[sketched_.back()]);
    sketch_gains_.push_back(gains[sketched_.back()]);
  }
  Signal sketches{sketch_size};
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::uint32_t trace : sketched_) sketches.values.push_back(traces[i][trace]);
  }
  learn_usual_strangeness(lessons, sketches, held_out);
}

void Association::learn_usual_strangeness(const Lessons& lessons, const Signal& sketches,
                                          const Signal& scores) {
  const auto quota = static_cast<std::ptrdiff_t>(std::max<std::size_t>(8, 256 / scores.channels));
  std::vector<std::size_t> origins;
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    if (std::ranges::count(exemplar_classes_, lessons.classes[i]) >= quota) continue;
    exemplars_.append_range(sketches[i]);
    exemplar_classes_.push_back(static_cast<std::uint32_t>(lessons.classes[i]));
    origins.push_back(lessons.examples[i]);
  }
  std::vector<float> usual;
  std::vector<std::uint8_t> is_left_out(origins.size());
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    for (std::size_t j = 0; j < origins.size(); ++j)
      is_left_out[j] = origins[j] == lessons.examples[i] ? 1 : 0;
    usual.push_back(strangeness(sketches[i], scores[i], is_left_out));
  }
  usual_strangeness_ = neural::median(usual);
  const float high =
      neural::nth_smallest(usual, std::lround(0.95 * static_cast<double>(usual.size() - 1)));
  strangeness_spread_ = std::max(high - usual_strangeness_, 0.25F);
}

void Association::sketch(std::span<const float> traces, std::span<float> result) const {
  for (std::size_t i = 0; i < sketch_size; ++i)
    result[i] = (traces[sketched_[i]] - sketch_means_[i]) * sketch_gains_[i];
}

/// How far the nearest exemplar of the best class is, and how far that class falls short of a full
/// score. Scores that were made to sum to one would hide the second.
float Association::strangeness(std::span<const float> sketch, std::span<const float> scores,
                               std::span<const std::uint8_t> is_left_out) const {
  const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
  float nearest = 100 * sketch_size;
  for (std::size_t i = 0; i < exemplar_classes_.size(); ++i) {
    if (exemplar_classes_[i] != best || (!is_left_out.empty() && is_left_out[i] != 0)) continue;
    nearest = std::min(
        nearest,
        (ConstRow(&exemplars_[i * sketch_size], sketch_size) - row_of(sketch)).square().sum());
  }
  return std::log(nearest / sketch_size + 0.01F) + 1 - scores[best];
}

float Association::weigh(std::span<const float> traces, std::span<float> probabilities,
                         std::span<float> space) const {
  readout_.apply(traces, probabilities);
  sketch(traces, space);
  const float excess =
      (strangeness(space, probabilities) - usual_strangeness_) / strangeness_spread_;
  soften(probabilities, sharpness_);
  // Even odds lie a little beyond 95% of the held-out lessons.
  return 1 / (1 + std::exp(-4 * (excess - 1.25F)));
}

void Association::keep(const Archive& archive, std::size_t traces, std::size_t classes) {
  archive.keep(readout_, traces, classes);
  archive.number("sharpness", sharpness_);
  archive.indices("sketched", sketched_, traces);
  archive.require(sketched_.size() == sketch_size);
  archive.list("sketch_means", sketch_means_, sketch_size);
  archive.list("sketch_gains", sketch_gains_, sketch_size);
  archive.indices("exemplar_classes", exemplar_classes_, classes);
  archive.list("exemplars", exemplars_, exemplar_classes_.size() * sketch_size);
  archive.number("usual_strangeness", usual_strangeness_);
  archive.number("strangeness_spread", strangeness_spread_);
}

}  // namespace attune::intention
