#pragma once

#include <span>
#include <vector>

#include "scorer.hpp"

namespace attune::voice {

/// Turns scores into probabilities, and allows for a speaker's bias.
///
///     scores = mean of the class + bias of the speaker + noise
///
/// Bias and noise are Gaussian, with covariances that are fitted on speakers whom the scorer had
/// not heard. A new speaker's bias is inferred from their earlier scores together with the classes
/// of those, so a speaker who is always calm is not made to seem otherwise.
///
/// Several opinions are each modelled alone, and their evidence is averaged. A joint covariance
/// would weigh them by their small differences, which a few speakers cannot show reliably.
class Calibration {
 public:
  Calibration() = default;
  /// `held_out.inputs` are scores, in `opinions` sets of equal width. With `balance`, every class
  /// is as likely beforehand.
  Calibration(const Examples& held_out, Index opinions, bool balance);

  /// `earlier` holds the same speaker's earlier scores, end to end.
  std::vector<double> probabilities(std::span<const float> scores,
                                    std::span<const float> earlier = {}) const;

  Index width() const { return means_.columns; }
  Index classes() const { return means_.rows; }
  void save(Model& model) const;
  void load(const Model& model);

 private:
  void fit_temperature(const Examples& held_out, Index opinions);

  Matrix means_;
  Matrix noise_;
  Matrix bias_;
  Matrix log_priors_;
  double temperature_ = 1;
  /// How far a speaker's inferred mix of classes is drawn toward the usual one.
  double usual_share_ = 0;
};

/// Adds to a speaker's earlier scores, of which the last 64 are kept.
inline void remember(std::vector<float>& earlier, std::span<const float> scores) {
  if (earlier.size() >= 64 * scores.size())
    earlier.erase(earlier.begin(), earlier.begin() + std::ssize(scores));
  earlier.append_range(scores);
}

}  // namespace attune::voice
