#include "statistics.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>

#include "attune/perception.hpp"
#include "neural/layers/eigen_views.hpp"

namespace attune::voice {
namespace {

using Series = Eigen::ArrayXf;

constexpr float frames_a_second = static_cast<float>(rate) / hop;
constexpr float quietest_active = 30;  // dB below the loudest frame

float mean_where(const auto& values, const Series& mask) {
  return (values * mask).sum() / mask.sum();
}

class Summary {
 public:
  Summary(const Matrix& frames, std::vector<std::string>* names)
      : columns_(neural::by_step(frames, descriptors)), count_(frames.rows), names_(names) {
    is_active_ = (column(level) > column(level).maxCoeff() - quietest_active).cast<float>();
    is_voiced_ = (column(f0) > 0).cast<float>();
    // The sliver keeps a mean over no frames defined: it is then the mean over all.
    voiced_ = is_voiced_ + 1e-6F;
    unvoiced_ = is_active_ * (1 - is_voiced_) + 1e-6F;
  }

  std::vector<float> all() {
    for (const Index d : {rms, crossings, voicing, f0}) add_is09(d);
    for (Index d = first_cepstrum; d < first_cepstrum + 12; ++d) add_is09(d);
    for (Index d = 0; d < descriptors; ++d) {
      if (d != rms && d != f0) add_distribution(d);
    }
    for (const Index d : {level, pitch, voicing, centroid, alpha_ratio, flux, slope_low})
      add_course(d);
    for (Index d = first_cepstrum; d < first_cepstrum + 6; ++d) add_course(d);
    add_rhythm();
    add_couplings();
    add_registers();
    for (const Index d : {level, pitch}) add_range(d);
    return std::move(values_);
  }

 private:
  Eigen::ArrayXXf::ConstColXpr column(Index d) const { return columns_.col(d); }

  void about(Index d, const char* aspect = "") {
    if (names_ != nullptr) subject_ = descriptor_names()[d] + aspect;
  }

  void add(const char* statistic, float value, Index number = -1) {
    values_.push_back(value);
    if (names_ != nullptr)
      names_->push_back(subject_ + "." + statistic + (number < 0 ? "" : std::to_string(number)));
  }

  /// The twelve functionals of the INTERSPEECH 2009 set, on a descriptor and on its delta.
  void add_is09(Index d) {
    const Series values = column(d);
    about(d, ".is09");
    add_functionals(values);
    const Index inner = count_ - 4;
    about(d, "_delta.is09");
    add_functionals((values.segment(3, inner) - values.segment(1, inner) +
                     2 * (values.tail(inner) - values.head(inner))) /
                    10);
  }

  void add_functionals(const Series& values) {
    const auto last = static_cast<float>(values.size() - 1);
    const auto [lowest, highest] = std::pair(values.minCoeff(), values.maxCoeff());
    const auto place_of = [&](float value) {
      return static_cast<float>(std::find(values.data(), values.data() + values.size(), value) -
                                values.data()) /
             last;
    };
    const float mean = values.mean();
    const Series centred = values - mean;
    const Series time = Series::LinSpaced(values.size(), -0.5F, 0.5F);
    const float slope = (centred * time).sum() / time.square().sum();
    const float deviation = std::sqrt(centred.square().mean());
    const float scale = deviation > 1e-9F ? 1 / deviation : 0;
    add("max", highest);
    add("min", lowest);
    add("range", highest - lowest);
    add("max_at", place_of(highest));
    add("min_at", place_of(lowest));
    add("mean", mean);
    add("slope", slope);
    add("offset", mean - slope / 2);
    add("residual", (centred - slope * time).square().mean());
    add("deviation", deviation);
    add("skewness", (scale * centred).cube().mean());
    add("kurtosis", (scale * centred).square().square().mean());
  }

  void add_distribution(Index d) {
    const bool is_band = d >= first_mel;
    Series values = column(d);
    about(d);
    add("mean", values.mean());
    if (is_band) values -= column(level);
    const float voiced_mean = mean_where(values, voiced_);
    add("voiced_mean", voiced_mean);
    add("voiced_deviation", std::sqrt(mean_where((values - voiced_mean).square(), voiced_)));
    add("unvoiced_mean", mean_where(values, unvoiced_));
    if (is_band) return;

    const Series steps = values.tail(count_ - 1) - values.head(count_ - 1);
    const Series both_voiced = voiced_.tail(count_ - 1) * voiced_.head(count_ - 1);
    // Pitch jumps by an octave when its tracker slips, and that is no movement of the voice.
    const float most = d == pitch ? 2 : HUGE_VALF;
    add("rise", mean_where(steps.max(0).min(most), both_voiced));
    add("fall", mean_where((-steps).max(0).min(most), both_voiced));
    add("tremble", mean_where((steps.tail(count_ - 2) - steps.head(count_ - 2)).abs().min(most),
                              both_voiced.head(count_ - 2) * voiced_.tail(count_ - 2)));

    d == pitch ? sort_voiced(d) : sort_where(d, is_active_);
    for (const Index percent : {10, 50, 90}) add("p", percentile(percent), percent);
  }

  void sort_where(Index d, const Series& mask) {
    sorted_.clear();
    for (Index t = 0; t < count_; ++t) {
      if (mask[t] > 0) sorted_.push_back(columns_(t, d));
    }
    // A vectorised sort of all is several times quicker than std::nth_element for three.
    sort_(sorted_.data(), sorted_.size(), hwy::SortAscending());
  }

  /// A whisper has no voiced frames, so its active ones serve.
  void sort_voiced(Index d) { sort_where(d, is_voiced_.sum() > 0 ? is_voiced_ : is_active_); }

  /// Of what was sorted last.
  float percentile(Index percent) const {
    return sorted_[(std::ssize(sorted_) - 1) * percent / 100];
  }

  void add_course(Index d) {
    add_contour(d);
    add_modulation(d);
  }

  /// The shape over time, in eighths, about its mean.
  void add_contour(Index d) {
    constexpr Index parts = 8;
    const Series centred = column(d) - column(d).mean();
    about(d);
    for (Index i = 0; i < parts; ++i) {
      const Index first = i * count_ / parts;
      add("part", centred.segment(first, (i + 1) * count_ / parts - first).mean(), i + 1);
    }
  }

  /// How much it swings at each pace, from that of phrases to that of a tremor: the spread of the
  /// difference between two running means.
  void add_modulation(Index d) {
    about(d);
    Series finer = column(d);
    for (Index octave = 1; octave <= 6; ++octave) {
      const Index reach = std::min(Index{1} << (octave - 1), count_ / 2);
      Series coarser = 0.5F * finer;
      coarser.head(count_ - reach) += 0.25F * finer.tail(count_ - reach);
      coarser.tail(reach) += 0.25F * finer.tail(reach);
      coarser.tail(count_ - reach) += 0.25F * finer.head(count_ - reach);
      coarser.head(reach) += 0.25F * finer.head(reach);
      add("swing", std::log((finer - coarser).abs().mean() + 1e-3F), octave);
      finer = coarser;
    }
  }

  void add_rhythm() {
    subject_ = "rhythm";
    const float seconds = static_cast<float>(count_) / frames_a_second;
    const auto runs_of = [&](const Series& mask) {
      return mask[0] + (mask.tail(count_ - 1) - mask.head(count_ - 1)).max(0).sum();
    };
    add("log_duration", std::log(seconds));
    add("voiced_share", is_voiced_.mean());
    add("active_share", is_active_.mean());
    add("voiced_runs_a_second", runs_of(is_voiced_) / seconds);
    add("active_runs_a_second", runs_of(is_active_) / seconds);
    add("log_voiced_run",
        std::log((is_voiced_.sum() + 1) / (runs_of(is_voiced_) + 1) / frames_a_second));
    const Series levels = column(level);
    const Series loud = (levels > levels.maxCoeff() - 10).cast<float>();
    add("loud_share", loud.mean());
    add("loud_runs_a_second", runs_of(loud) / seconds);
  }

  /// How each pair of descriptors moves together while the voice is heard. Correlations ignore
  /// a speaker's usual values and their spread, and so carry over well to strangers.
  void add_couplings() {
    std::vector<Index> coupled{level, pitch, voicing, centroid, flux, alpha_ratio};
    for (Index d = first_cepstrum; d < first_cepstrum + 12; ++d) coupled.push_back(d);
    Matrix scaled{std::ssize(coupled), count_};
    for (Index i = 0; i < scaled.rows; ++i) {
      Eigen::Map<Series> values(scaled.row(i), count_);
      values = (column(coupled[i]) - mean_where(column(coupled[i]), is_active_)) * is_active_;
      values /= values.matrix().norm() + 1e-2F;
    }
    Matrix products{scaled.rows, scaled.rows};
    gemm(scaled.view(), scaled.view().transposed(), products.in_rows_of(scaled.rows));
    for (Index i = 0; i < scaled.rows; ++i) {
      about(coupled[i], "_coupling");
      for (Index j = i + 1; j < scaled.rows; ++j)
        add(descriptor_names()[coupled[j]].c_str(), products.row(i)[j]);
    }
  }

  /// How the voice differs in the lower half of its pitch.
  void add_registers() {
    sort_voiced(pitch);
    const Series low = is_voiced_ * (column(pitch) <= percentile(50)).cast<float>() + 1e-6F;
    const Series contrast = low / low.sum() - voiced_ / voiced_.sum();
    subject_ = "low_register";
    const auto add_shift = [&](Index d) {
      add(descriptor_names()[d].c_str(), (column(d) * contrast).sum());
    };
    for (const Index d : {level, pitch, voicing, centroid}) add_shift(d);
    for (Index d = alpha_ratio; d < first_mel; ++d) add_shift(d);
  }

  void add_range(Index d) {
    sort_voiced(d);
    about(d, "_range");
    for (const Index percent : {2, 25, 75, 98}) add("p", percentile(percent), percent);
    add("below", percentile(50) - percentile(10));
    add("above", percentile(90) - percentile(50));
  }

  Eigen::ArrayXXf columns_;
  Index count_;
  Series is_active_;
  Series is_voiced_;
  Series voiced_;
  Series unvoiced_;
  std::vector<float> sorted_;
  hwy::Sorter sort_;

  std::vector<float> values_;
  std::vector<std::string>* names_;
  std::string subject_;
};

}  // namespace

std::vector<float> summarise(const Matrix& frames, std::vector<std::string>* names) {
  return Summary(frames, names).all();
}

}  // namespace attune::voice
