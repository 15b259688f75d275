#include "pupil.hpp"

#include <Eigen/Core>
#include <numeric>

#include "neural/layers/losses.hpp"

namespace attune::superposition {
namespace {

// Chances in varied training.
constexpr double look_goes_on = 0.6;
constexpr double moved_chance = 0.5;
constexpr double walk_chance = 0.2;

/// Before this much of stage 1, process 2 does not yet hold the other.
constexpr double alike_from = 0.3;
/// This much of the alignment goes without likeness.
constexpr double unfolded_by = 0.4;

constexpr Index levels_at_once = 50'000;

/// The `index`th run of `width` numbers.
Eigen::Map<Eigen::ArrayXf> run(Matrix& matrix, Index index, Index width) {
  return {matrix.values.data() + index * width, width};
}
Eigen::Map<const Eigen::ArrayXf> run(const Matrix& matrix, Index index, Index width) {
  return {matrix.values.data() + index * width, width};
}

void clear(Matrix& matrix, Index rows, Index columns) {
  matrix.resize(rows, columns);
  std::ranges::fill(matrix.values, 0.0F);
}

}  // namespace

void Pupil::draw_glimpses(Task& task, double stays_open) {
  episodes_ = task.stage.batch;
  steps_ = task.stage.steps;
  glimpses_.clear();
  bool is_open = false;
  for (Index slot = 0; slot < 2 * episodes_ * steps_; ++slot) {
    is_open = slot % steps_ == 0 ||
              task.random.chance(std::max(task.stage.glimpses, is_open ? stays_open : 0));
    if (is_open) glimpses_.push_back(slot);
  }
}

/// `together` is the chance that the robot sets out from where its partner stands.
void Pupil::draw_standing_episodes(Task& task, double together) {
  const SuperpositionOptions& options = network.options;
  Random& random = task.random;
  draw_glimpses(task, options.varied ? look_goes_on : 0);
  moments_.clear();
  for (Index episode = 0; episode < episodes_; ++episode) {
    Walker self(options.arena, Gait::walks, Random(random()), options.varied);
    Point other = random.chance(together) ? self.position() : options.arena.anywhere(random);
    for (Index t = 0; t < steps_; ++t, self.advance()) {
      // A partner who has been moved teaches the memory to trust the eyes.
      const bool is_seen =
          std::ranges::binary_search(glimpses_, (episodes_ + episode) * steps_ + t);
      if (options.varied && t > 0 && is_seen && random.chance(moved_chance * (1 - together)))
        other = options.arena.anywhere(random);
      moments_.push_back({self.position(), self.position() + self.step(), other, other});
    }
  }
}

void Pupil::draw_moving_episodes(Task& task) {
  const SuperpositionOptions& options = network.options;
  Random& random = task.random;
  draw_glimpses(task, 0);
  moments_.clear();
  for (Index episode = 0; episode < episodes_; ++episode) {
    Gait gait = Gait::circles;
    if (options.varied && random.chance(walk_chance))
      gait = random.chance(0.75) ? Gait::walks : Gait::stands;
    Walker self(options.arena, Gait::walks, Random(random()), options.varied);
    Walker other(options.arena, gait, Random(random()));
    for (Index t = 0; t < steps_; ++t, self.advance(), other.advance()) {
      moments_.push_back({self.position(), self.position() + self.step(), other.position(),
                          other.position() + other.step()});
    }
  }
}

void Pupil::choose_scored(Task& task) {
  scored_.resize(moments_.size());
  std::ranges::iota(scored_, 0);
  task.random.shuffle(scored_);
  scored_.resize(static_cast<std::size_t>(
      std::ceil(network.options.scored_share * static_cast<double>(moments_.size()))));
}

/// Runs both processes through the episodes. Only the frames that they see are encoded.
/// The slopes of the states are cleared.
const Matrix& Pupil::remember(const Matrix* other_motion) {
  const Index features = network.options.features;
  const Index count = std::ssize(moments_);
  frames_.resize(std::ssize(glimpses_), network.retina.size());
  for (Index i = 0; i < frames_.rows; ++i) {
    const Moment& moment = moments_[glimpses_[i] % count];
    network.retina.imagine(moment.self, moment.other, frames_.row(i));
  }
  glimpsed_ =
      &network.encode(frames_, std::ranges::lower_bound(glimpses_, count) - glimpses_.begin());

  clear(inputs_, 2 * episodes_, steps_ * (features + 2));
  for (Index i = 0; i < frames_.rows; ++i)
    run(inputs_, glimpses_[i], features + 2).head(features) = run(*glimpsed_, i, features);
  for (Index i = 0; i < count; ++i) {
    const Point step =
        (1 / network.options.arena.pace()) * (moments_[i].self_next - moments_[i].self);
    run(inputs_, slot(0, i), features + 2).tail<2>() = Eigen::Array2d(step.x, step.y).cast<float>();
    if (other_motion != nullptr)
      run(inputs_, slot(1, i), features + 2).tail<2>() = run(*other_motion, i, 2);
  }
  const Matrix& states = network.memory->forward(inputs_, {});
  clear(of_states_, states.rows, states.columns);
  return states;
}

/// What the camera shows a step after each of these moments, listed `copies` times over.
const Matrix& Pupil::frames_after(std::span<const Index> moments, Index copies) {
  const Index count = std::ssize(moments);
  targets_.resize(copies * count, network.retina.size());
  for (Index i = 0; i < count; ++i) {
    const Moment& moment = moments_[moments[i]];
    network.retina.imagine(moment.self_next, moment.other_next, targets_.row(i));
  }
  std::copy_n(targets_.row(0), (copies - 1) * count * targets_.columns, targets_.row(count));
  return targets_;
}

/// Predicts the frame after each scored moment, passes the error back as far as `of_states_`, and
/// returns it. A few frames go at a time, so that the predictor's layers stay in cache.
double Pupil::predict(const Matrix& states, Loss loss_of, double weight, Random& random) {
  const Index hidden = network.options.hidden;
  const Index total = std::ssize(scored_);
  const Index at_once = levels_at_once / network.retina.size();
  double loss = 0;
  for (Index first = 0; first < total; first += at_once) {
    const auto moments = std::span(scored_).subspan(first, std::min(at_once, total - first));
    const auto slot_of = [&](Index i) { return slot(i % 2, moments[i / 2]); };
    joined_.resize(std::ssize(moments), 2 * hidden);
    for (Index i = 0; i < 2 * joined_.rows; ++i)
      run(joined_, i, hidden) = run(states, slot_of(i), hidden);
    const Matrix& predicted =
        network.predictor->forward(network.merger->forward(joined_, {&random}), {});
    const double share = weight * static_cast<double>(joined_.rows) / static_cast<double>(total);
    loss += share * loss_of(predicted, frames_after(moments), slopes_);
    if (share != 1) run(slopes_, 0, slopes_.size()) *= static_cast<float>(share);
    const Matrix& of_joined = network.merger->backward(network.predictor->backward(slopes_));
    for (Index i = 0; i < 2 * joined_.rows; ++i)
      run(of_states_, slot_of(i), hidden) += run(of_joined, i, hidden);
  }
  return loss;
}

/// Adds the slope of the energy distance between process 1's and process 2's features, which are in
/// the first and second half of these rows. It asks only that the other is found in the same sort
/// of places as the robot, and never pairs a frame with itself.
void Pupil::pull_alike(const Matrix& features, std::span<const Index> rows) {
  const Index count = std::ssize(rows) / 2;
  const auto weight = static_cast<float>(network.options.likeness) /
                      static_cast<float>(std::max<Index>(1, count * (count - 1)));
  for (Index scene = 0; scene < count; ++scene) {
    const Index moved = rows[count + scene];
    for (Index i = 0; i < 2 * count; ++i) {
      if (i == scene || i == count + scene) continue;
      const auto away =
          run(features, moved, features.columns) - run(features, rows[i], features.columns);
      run(of_features_, moved, features.columns) +=
          (i < count ? weight : -weight) / (away.matrix().norm() + 1e-6F) * away;
    }
  }
}

double Pupil::learn_prediction(Task task) {
  const SuperpositionOptions& options = network.options;
  draw_standing_episodes(task,
                         task.progress < options.company ? 1 - task.progress / options.company : 0);
  choose_scored(task);
  const double loss = predict(remember(), neural::squared_error, 1, task.random);

  const Matrix& of_inputs = network.memory->backward(of_states_);
  of_features_.resize(std::ssize(glimpses_), options.features);
  for (Index i = 0; i < of_features_.rows; ++i) {
    run(of_features_, i, options.features) =
        run(of_inputs, glimpses_[i], options.features + 2).head(options.features);
  }
  const bool holds_other = task.progress > alike_from;
  if (options.likeness > 0 && holds_other) {
    std::vector<Index> firsts;
    for (Index i = 0; i < std::ssize(glimpses_); ++i) {
      if (glimpses_[i] % steps_ == 0) firsts.push_back(i);
    }
    pull_alike(*glimpsed_, firsts);
  }
  network.encoders->backward(network.normaliser->backward(of_features_));
  if (options.solitude > 0 || options.steadiness > 0) {
    compare_features((episodes_ + 1) / 2, holds_other ? options.steadiness : 0, task.random);
    network.encoders->backward(network.normaliser->backward(of_features_));
  }
  return loss;
}

/// Two comparisons of frames. With nobody else in view, encoder 2 should say what encoder 1 says.
/// And while the partner stands, it should say the same from wherever the robot looks.
///
/// Leaves the features in `glimpsed_` and their slopes in `of_features_`, in four blocks of `count`
/// rows: alone for encoder 1, the same for encoder 2, and two views of a partner.
double Pupil::compare_features(Index count, double steadiness, Random& random) {
  const SuperpositionOptions& options = network.options;
  const auto anywhere = [&] { return options.arena.anywhere(random); };
  frames_.resize(4 * count, network.retina.size());
  for (Index i = 0; i < count; ++i) {
    network.retina.imagine(anywhere(), {}, frames_.row(i));
    const Point other = anywhere();
    for (const Index block : {2, 3})
      network.retina.imagine(anywhere(), other, frames_.row(block * count + i));
  }
  std::copy_n(frames_.row(0), count * frames_.columns, frames_.row(count));
  glimpsed_ = &network.encode(frames_, count);
  const Index size = glimpsed_->size() / 4;
  const auto pull = [&](double weight, Index block, Index target) {
    const auto away = run(*glimpsed_, block, size) - run(*glimpsed_, target, size);
    run(of_features_, block, size) =
        static_cast<float>(2 * weight / static_cast<double>(size)) * away;
    return weight * away.square().mean();
  };
  clear(of_features_, glimpsed_->rows, glimpsed_->columns);
  pull(steadiness, 3, 2);
  return pull(steadiness, 2, 3) + pull(options.solitude, 1, 0);
}

/// Solitude and steadiness alone have one best map, the robot's own: a partner is out of view only
/// where it has been walked into. So they unfold a mirrored map, by way of a flat one. Likeness
/// would bar that way, and comes in afterwards to restore the scale.
double Pupil::learn_alignment(Task task) {
  const Index count = task.stage.batch;
  const double loss = compare_features(count, network.options.steadiness, task.random);
  if (task.progress > unfolded_by) {
    std::vector<Index> rows(static_cast<std::size_t>(2 * count));
    std::iota(rows.begin(), rows.begin() + count, 0);
    for (const Index block : {2, 3}) {
      std::iota(rows.begin() + count, rows.end(), block * count);
      pull_alike(*glimpsed_, rows);
    }
  }
  network.encoders->backward(network.normaliser->backward(of_features_));
  return loss;
}

double Pupil::refine_predictor(Task task) {
  draw_standing_episodes(task);
  choose_scored(task);
  return predict(remember(), neural::absolute_error, 1, task.random);
}

double Pupil::learn_view_decoder(Task task) {
  const Arena& arena = network.options.arena;
  frames_.resize(task.stage.batch, network.retina.size());
  for (Index i = 0; i < frames_.rows; ++i) {
    const Point self = arena.anywhere(task.random);
    network.retina.imagine(self, arena.anywhere(task.random), frames_.row(i));
  }
  const Matrix& decoded = network.view_decoder->forward(network.encode(frames_, frames_.rows), {});
  const double loss = absolute_error(decoded, frames_, slopes_);
  network.view_decoder->backward(slopes_);
  return loss;
}

double Pupil::learn_feature_predictor(Task task) {
  const Index hidden = network.options.hidden;
  draw_standing_episodes(task);
  choose_scored(task);
  const Matrix& states = remember();
  const Index count = std::ssize(scored_);
  picked_.resize(2 * count, hidden);
  for (Index i = 0; i < picked_.rows; ++i)
    run(picked_, i, hidden) = run(states, slot(i / count, scored_[i % count]), hidden);
  const double loss = squared_error(network.feature_predictor->forward(picked_, {}),
                                    network.encode(frames_after(scored_, 2), count), slopes_);
  network.feature_predictor->backward(slopes_);
  return loss;
}

/// Adds the slope of the motion's total variation, which damps jitter and leaves turns sharp.
/// Speed costs a little too, since pushing outward from a corner hardly moves the memory.
void Pupil::prefer_steady(const Matrix& motion) {
  const auto weight =
      static_cast<float>(network.options.motion_smoothing / static_cast<double>(moments_.size()));
  const auto soft_sign = [](float value) { return value / (std::abs(value) + 0.05F); };
  for (Index i = 0; i < motion.size(); ++i) {
    slopes_.values[i] += 0.5F * weight * soft_sign(motion.values[i]);
    if (i % motion.columns < 2) continue;
    const float slope = weight * soft_sign(motion.values[i] - motion.values[i - 2]);
    slopes_.values[i] += slope;
    slopes_.values[i - 2] -= slope;
  }
}

double Pupil::learn_motion_generator(Task task) {
  const SuperpositionOptions& options = network.options;
  const Index features = options.features;
  draw_moving_episodes(task);
  const Index count = std::ssize(moments_);

  // The generator sees every frame, while process 2 goes by its motion alone.
  std::vector<Index> all(moments_.size());
  std::ranges::iota(all, 0);
  const Matrix next_features = network.encode(frames_after(all), 0);
  frames_.resize(episodes_, network.retina.size());
  for (Index i = 0; i < episodes_; ++i)
    network.retina.imagine(moments_[i * steps_].self, moments_[i * steps_].other, frames_.row(i));
  const Matrix& first_features = network.encode(frames_, 0);
  features_.resize(episodes_, steps_ * features);
  for (Index i = 0; i < count; ++i) {
    run(features_, i, features) = i % steps_ == 0 ? run(first_features, i / steps_, features)
                                                  : run(next_features, i - 1, features);
  }
  const Matrix& motion = network.motion_generator->forward(features_, {});
  const Matrix& states = remember(&motion);

  picked_.resize(count, options.hidden);
  std::copy_n(states.row(episodes_), picked_.size(), picked_.row(0));
  double loss =
      squared_error(network.feature_predictor->forward(picked_, {}), next_features, slopes_);
  std::ranges::copy(network.feature_predictor->backward(slopes_).values, of_states_.row(episodes_));
  if (options.motion_image_weight > 0) {
    scored_ = all;
    loss += predict(states, neural::absolute_error, options.motion_image_weight, task.random);
  }

  const Matrix& of_inputs = network.memory->backward(of_states_);
  slopes_.resize(episodes_, steps_ * 2);
  for (Index i = 0; i < count; ++i)
    run(slopes_, i, 2) = run(of_inputs, slot(1, i), features + 2).tail<2>();
  prefer_steady(motion);
  network.motion_generator->backward(slopes_);
  return loss;
}

std::array<Matrix, 2> Pupil::survey(Task task) {
  task.stage.glimpses = 1;
  draw_standing_episodes(task);
  const Index count = std::ssize(moments_);
  glimpses_.resize(moments_.size());
  Matrix states = remember();
  states.resize(count, network.options.hidden);
  Matrix places{count, 2};
  for (Index i = 0; i < count; ++i) {
    const Point place = (1 / network.options.arena.pace()) * moments_[i].self_next;
    run(places, i, 2).head<2>() = Eigen::Array2d(place.x, place.y).cast<float>();
  }
  return {std::move(states), std::move(places)};
}

}  // namespace attune::superposition
