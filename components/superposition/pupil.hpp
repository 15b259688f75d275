#pragma once

#include "network.hpp"

namespace attune::superposition {

/// A copy of the network that works through its share of each batch. Each lesson draws fresh
/// episodes, adds to the gradients and returns its loss. The other's position only ever goes to
/// the camera.
class Pupil {
 public:
  using Stage = SuperpositionOptions::Stage;

  struct Task {
    Stage stage;  ///< Its batch is this pupil's share.
    Random random;
    double progress = 0;  ///< Through the stage, from 0 to 1.
  };

  explicit Pupil(const Network& original) : network(original.copy()) {}

  double learn_prediction(Task task);
  double learn_alignment(Task task);
  double refine_predictor(Task task);
  double learn_view_decoder(Task task);
  double learn_feature_predictor(Task task);
  double learn_motion_generator(Task task);

  /// Walks with open eyes. Gives process 1's state and the robot's position, in paces, at each
  /// step.
  std::array<Matrix, 2> survey(Task task);

  Network network;

 private:
  /// One step of one episode. The other is seen at `other`, and is at `other_next` a step later.
  struct Moment {
    Point self;
    Point self_next;
    Point other;
    Point other_next;
  };

  using Loss = double (*)(const Matrix& outputs, const Matrix& targets, Matrix& gradient);

  void draw_glimpses(Task& task, double stays_open);
  void draw_standing_episodes(Task& task, double together = 0);
  void draw_moving_episodes(Task& task);
  void choose_scored(Task& task);
  const Matrix& remember(const Matrix* other_motion = nullptr);
  const Matrix& frames_after(std::span<const Index> moments, Index copies = 1);
  double predict(const Matrix& states, Loss loss_of, double weight, Random& random);
  void prefer_steady(const Matrix& motion);
  void pull_alike(const Matrix& features, std::span<const Index> rows);
  double compare_features(Index count, double steadiness, Random& random);
  /// Where a process's step lies among the rows of the memory's steps.
  Index slot(Index process, Index moment) const { return process * std::ssize(moments_) + moment; }

  Index episodes_ = 0;
  Index steps_ = 0;
  std::vector<Moment> moments_;
  std::vector<Index> glimpses_;  ///< The slots that get a frame, in order.
  std::vector<Index> scored_;    ///< The moments whose prediction counts.
  const Matrix* glimpsed_ = nullptr;
  Matrix frames_;
  Matrix targets_;
  Matrix inputs_;
  Matrix picked_;
  Matrix joined_;
  Matrix features_;
  Matrix slopes_;
  Matrix of_states_;
  Matrix of_features_;
};

}  // namespace attune::superposition
