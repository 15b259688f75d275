#pragma once

#include <string>
#include <vector>

#include "calibration.hpp"

namespace attune::voice {

/// Which examples are held out together. All the variants of a clip share a fold.
struct Folds {
  /// By speaker if every class can then be both learned and tested, and otherwise by clip.
  /// `clips` has the clip of each example, with the original first among its variants.
  Folds(const Examples& examples, const std::vector<std::size_t>& clips);

  std::vector<int> of_example;
  std::vector<bool> is_original;
  int count = 0;
  bool are_speakers = true;
};

/// How well scores that were held out tell the classes, with the calibration held out too.
struct Assessment {
  /// `scores` has a row for each example of the first `folds_scored` folds.
  Assessment(const Examples& scores, Index opinions, const Folds& folds, int folds_scored,
             bool balance);

  /// For a model's facts.
  void report(const std::vector<std::string>& labels, Value& facts) const;

  double log_loss = 0;                      ///< Over all the variants, for a stranger.
  std::vector<std::vector<int>> confusion;  ///< Of the originals, by true class, for a stranger.
  double right_when_adapted = 0;
};

}  // namespace attune::voice
