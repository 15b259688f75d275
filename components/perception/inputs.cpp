#include "inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "frames.hpp"
#include "neural/layers/eigen_views.hpp"
#include "neural/symmetric.hpp"

namespace attune::voice {
namespace {

using neural::by_step;

/// Each step is the mean of its share of the frames, or the nearest frame if there are fewer.
Matrix stretched(const std::vector<float>& frames, std::size_t columns) {
  const auto width = static_cast<Index>(columns);
  if (frames.empty() || width == 0 || std::ssize(frames) % width != 0) {
    throw InputError({}, "a stream has no whole frames during the utterance",
                     "Check that its times are those of the audio.");
  }
  const Eigen::Map<const neural::Array> rows(frames.data(), std::ssize(frames) / width, width);
  Matrix result{steps, width};
  for (Index step = 0; step < steps; ++step) {
    const Index first = step * rows.rows() / steps;
    by_step(result, width).row(step) =
        rows.middleRows(first, std::max<Index>(1, (step + 1) * rows.rows() / steps - first))
            .colwise()
            .mean();
  }
  return result;
}

}  // namespace

InputScaler::InputScaler(const VoiceOptions& options)
    : reads_frames_(reads_frames(options.classifier)),
      principal_components_(options.principal_components),
      statistics_(statistics_in(options.features)) {}

Streams InputScaler::gather(const VoiceFeatures& voice,
                            const std::vector<FrameStream>& outside) const {
  if (voice.statistics.size() != statistic_names().size()) {
    throw InputError({}, "these voice features are not of this release's kind",
                     "Make them with perception.utterances.");
  }
  if (!reads_frames_) {
    Matrix row{1, std::ssize(statistics_)};
    std::ranges::transform(statistics_, row.values.begin(),
                           [&](std::size_t place) { return voice.statistics[place]; });
    return {row};
  }
  Streams streams{stretched(voice.frames, descriptors)};
  for (const FrameStream& stream : outside)
    streams.push_back(stretched(stream.values, stream.width));
  return streams;
}

Matrix InputScaler::standardised(const Matrix& stream, const Scale& scale) {
  if (stream.columns != scale.moments.columns) {
    throw InputError({},
                     fmt::format("a stream has {} features, where others had {}", stream.columns,
                                 scale.moments.columns),
                     "Give each stream the same columns throughout.");
  }
  Matrix result = stream;
  const auto moments = by_step(scale.moments, stream.columns);
  auto values = by_step(result, stream.columns);
  values = (values.rowwise() - moments.row(0)).rowwise() * moments.row(1);
  // Some statistics have very long tails, which would otherwise outweigh all the others.
  values = 3 * (values / 3).tanh();
  return result;
}

void InputScaler::fit(const std::vector<const Streams*>& utterances) {
  scales_.assign(utterances.front()->size(), {});
  for (std::size_t i = 0; i < scales_.size(); ++i) {
    const Matrix& first = (*utterances.front())[i];
    scales_[i].moments = {2, first.columns};
    Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(2, first.columns);
    for (const Streams* streams : utterances) {
      standardised(streams->at(i), scales_[i]);  // Only to check its width.
      const auto values = by_step((*streams)[i], first.columns).cast<double>();
      sums.row(0) += values.colwise().mean();
      sums.row(1) += values.square().colwise().mean();
    }
    sums /= static_cast<double>(utterances.size());
    const Eigen::ArrayXXd variance = sums.row(1) - sums.row(0).square();
    sums.row(1) = (variance > 1e-9 * sums.row(1)).select(variance.rsqrt(), 0);
    by_step(scales_[i].moments, first.columns) = sums.cast<float>();
    if (i > 0 && first.columns > principal_components_)
      scales_[i].axes = principal_axes(utterances, i);
  }
}

Matrix InputScaler::principal_axes(const std::vector<const Streams*>& utterances,
                                   std::size_t stream) const {
  const Index width = scales_[stream].moments.columns;
  Matrix covariance{width, width};
  for (const Streams* streams : utterances) {
    const Matrix rows = standardised((*streams)[stream], scales_[stream]);
    gemm(rows.view().transposed(), rows.view(), covariance.in_rows_of(width),
         1 / static_cast<float>(steps * std::ssize(utterances)), 1);
  }
  const neural::PrincipalAxes all(covariance.view());
  const float variance =
      std::reduce(all.variances.end() - principal_components_, all.variances.end()) /
      static_cast<float>(principal_components_);
  Matrix axes{width, principal_components_};
  for (Index axis = 0; axis < axes.columns; ++axis) {
    const std::span direction = all.direction(width - axes.columns + axis);
    for (Index i = 0; i < width; ++i)
      axes.row(i)[axis] = direction[i] / std::sqrt(variance + 1e-9F);
  }
  return axes;
}

std::vector<float> InputScaler::row_of(const Streams& streams) const {
  if (streams.size() != scales_.size()) {
    throw InputError({},
                     fmt::format("the model takes {} outside streams, not {}", scales_.size() - 1,
                                 streams.size() - 1),
                     "Give it those that it was trained with.");
  }
  std::vector<float> row;
  for (std::size_t i = 0; i < streams.size(); ++i) {
    Matrix values = standardised(streams[i], scales_[i]);
    if (scales_[i].axes.rows > 0) values = product(values.view(), scales_[i].axes.view());
    row.append_range(values.values);
  }
  return row;
}

std::vector<Index> InputScaler::widths() const {
  std::vector<Index> widths;
  for (const auto& [moments, axes] : scales_)
    widths.push_back(axes.rows > 0 ? axes.columns : moments.columns);
  return widths;
}

void InputScaler::save(Model& model) const {
  for (std::size_t i = 0; i < scales_.size(); ++i) {
    save_matrix(scales_[i].moments, model, fmt::format("stream{}.moments", i));
    if (scales_[i].axes.rows > 0)
      save_matrix(scales_[i].axes, model, fmt::format("stream{}.axes", i));
  }
}

void InputScaler::load(const Model& model) {
  scales_.clear();
  do {
    const std::string name = fmt::format("stream{}.", scales_.size());
    scales_.push_back({load_matrix(model, name + "moments"),
                       model.has(name + "axes") ? load_matrix(model, name + "axes") : Matrix{}});
    model.require(scales_.back().moments.rows == 2, "a stream has no scale");
  } while (model.has(fmt::format("stream{}.moments", scales_.size())));
}

}  // namespace attune::voice
