#pragma once

// How well the forks do on a labelled set. The tests hold the levels that the benchmark prints.

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "attune/intention.hpp"
#include "attune/random.hpp"

namespace attune::bench {

inline const std::string& label_of(const Series& series) { return series.stretches.front().label; }

struct MotionSet {
  explicit MotionSet(const std::filesystem::path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator(folder))
      (entry.path().stem().string().ends_with("_TRAIN") ? train : test) = read_series(entry.path());
  }
  std::vector<Series> train;
  std::vector<Series> test;
};

struct Quality {
  std::array<double, 3> percent_right{};  ///< After a quarter, half and all of a movement.
  /// The mean gap between confidence and accuracy at those times, over ten bins of confidence.
  double calibration_error = 0;
  /// The continuation's absolute error at its far end, over that of expecting no change.
  double continuation_error = 0;
  double decisions_per_movement = 0;
};

inline Quality quality_of(Forks& forks, const std::vector<Series>& test) {
  Quality quality;
  const double share = 1.0 / static_cast<double>(test.size());
  std::array<double, 11> gaps{};
  double standing_error = 0;
  for (const Series& series : test) {
    std::string decision;
    forks.follow(series, [&](double time, const Intention& now) {
      const auto step = static_cast<std::size_t>(time);
      quality.decisions_per_movement +=
          now.decision != decision && !now.decision.empty() ? share : 0;
      decision = now.decision;
      for (int i = 0; i < 3; ++i) {
        if (std::nearbyint(static_cast<double>(series.size()) / (4 >> i)) != time + 1) continue;
        const double right = now.names[now.best()] == label_of(series) ? 1 : 0;
        const double confidence = now.probabilities[now.best()];
        quality.percent_right[i] += 100 * share * right;
        gaps[static_cast<std::size_t>(10 * confidence)] += share / 3 * (confidence - right);
      }
      const std::size_t points = now.continuation.size() / series.channels;
      const std::size_t due = step + points * std::lround(to_seconds(now.continuation_step));
      for (std::size_t i = 0; i < series.channels && due < series.size(); ++i) {
        const double truth = series.sample(due)[i];
        quality.continuation_error +=
            std::abs(now.continuation[(points - 1) * series.channels + i] - truth);
        standing_error += std::abs(series.sample(step)[i] - truth);
      }
    });
  }
  for (const double gap : gaps) quality.calibration_error += std::abs(gap);
  quality.continuation_error /= standing_error;
  return quality;
}

/// The movements follow each other in a random order, with a glide of up to a quarter of their
/// length between them and no word of where they start. Each is scored at its last sample.
inline double percent_right_in_stream(Forks& forks, std::vector<Series> test) {
  Random random;
  random.shuffle(test);
  forks.begin();
  double time = 0;
  double right = 0;
  std::span<const double> last = test.front().sample(0);
  std::vector<double> between(last.size());
  for (const Series& series : test) {
    const auto pause = static_cast<double>(random.index(series.size() / 4 + 1));
    for (double step = 1; step <= pause; ++step) {
      for (std::size_t i = 0; i < last.size(); ++i)
        between[i] = std::lerp(last[i], series.sample(0)[i], step / (pause + 1));
      forks.step(time++, between);
    }
    for (std::size_t i = 0; i < series.size(); ++i) forks.step(time++, last = series.sample(i));
    right += forks.intention().names[forks.intention().best()] == label_of(series) ? 1 : 0;
  }
  return 100 * right / static_cast<double>(test.size());
}

/// Leaves each class out of training in turn. The mean chance that one of its whole movements gets
/// a higher "none of these" than a known one.
inline double left_out_auroc(const MotionSet& set) {
  std::vector<std::string> labels;
  for (const Series& series : set.train) {
    if (!std::ranges::contains(labels, label_of(series))) labels.push_back(label_of(series));
  }
  double mean = 0;
  for (const std::string& left_out : labels) {
    std::vector<Series> train = set.train;
    std::erase_if(train, [&](const Series& series) { return label_of(series) == left_out; });
    Forks forks;
    forks.train(train);
    std::vector<float> known;
    std::vector<float> unknown;
    for (const Series& series : set.test) {
      forks.follow(series, [](double /*time*/, const Intention& /*now*/) {});
      (label_of(series) == left_out ? unknown : known).push_back(forks.intention().none);
    }
    const auto pairs = static_cast<double>(known.size() * unknown.size() * labels.size());
    for (const float usual : known) {
      for (const float strange : unknown)
        mean += (strange == usual ? 0.5 : strange > usual) / pairs;
    }
  }
  return mean;
}

}  // namespace attune::bench
