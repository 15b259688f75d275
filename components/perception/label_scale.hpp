#pragma once

#include <string>
#include <vector>

#include "attune/perception.hpp"

namespace attune::voice {

/// The classes that a user's labels make, and their places if they lie on a scale.
struct LabelScale {
  LabelScale() = default;
  /// Throws InputError if a label is missing from `order`, or the loss needs a scale and has none.
  LabelScale(const std::vector<VoiceLesson>& lessons, const VoiceOptions& options);

  /// For regression on numbers, the class is the nearest whole one.
  int class_of(const std::string& label) const;
  double place_of(const std::string& label) const;

  std::vector<std::string> names;
  std::vector<double> places;  ///< Empty unless there is a scale.
  bool rounds = false;
};

}  // namespace attune::voice
