#include <utility>

#include "attune/learner.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/people.hpp"
#include "attune/superposition.hpp"

namespace attune {
namespace {

class Superposition : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about("Finds itself and another agent in a panorama, and imagines the other's view.");
    options_.declare(self);
    self.input("image", &Superposition::see, "The panorama. One is used in each period");
    self.input("pose", &Superposition::take_pose,
               "Only its yaw is used, to turn the panorama to a fixed bearing");
    self.input("odometry", &Superposition::take_odometry, "The robot's own motion");
    self.input("episode", &Superposition::forget, "Clears its memory").optional();
    self.output("whereabouts", whereabouts_, "Where it is, where the other is, and how that moves");
    self.output("people", people_, "The other, as a planner takes it");
    self.output("other_view", other_view_, "What the other sees, facing along the x axis");
    self.output("own_view", own_view_, "Its own view, through the same decoder");
    self.output("states", states_, "Of the two processes");
    self.view("What it sees", seen_);
    self.view("What it expected to see", predicted_);
    self.view("What it thinks the other sees", imagined_);
    self.view("Learning curves", curves_);
  }

  Needs needs() const override { return {.data = false}; }

  void train(const Training& training) override {
    if (!training.data.empty()) {
      throw InputError({training.data.string()}, "superposition.network takes no data",
                       "Leave it out: the network learns from simulated walks in its 'arena'.");
    }
    model_ = SuperpositionModel::train(options_, training.seed, training.work, training.checkpoint);
  }
  void save(Model& model) const override { model_.value().save(model); }
  void load(const Model& model) override { model_ = SuperpositionModel::load(model); }

  void predict(const Prediction& /*prediction*/) override {
    throw InputError({}, "superposition.network has no labels to predict",
                     "Run it in a scenario, such as scenarios/superposition/train.yaml.");
  }

  void start() override {
    taker_.emplace(model_.value());
    show_learning();
  }

 private:
  void forget(const Episode& /*episode*/) { last_.reset(); }

  void take_pose(const Stamped<Pose>& pose) {
    pose_ = pose;
    if (is_finite(*pose)) yaws_ = yaws_ + rotated({1, 0}, pose->yaw);
  }

  void take_odometry(const Stamped<Odometry>& odometry) {
    odometry_ = odometry;
    if (is_finite(odometry->pose)) wheel_yaws_ = wheel_yaws_ + rotated({1, 0}, odometry->pose.yaw);
  }

  /// How far the wheels' frame has drifted from the map's. A degree of noise in the heading moves
  /// the other by most of a pace, so this is a mean over all that came since the last image.
  double drift() {
    const Point yaws = std::exchange(yaws_, {});
    const Point wheel_yaws = std::exchange(wheel_yaws_, {});
    return yaws == Point{} || wheel_yaws == Point{} ? pose_->yaw - odometry_->pose.yaw
                                                    : bearing(yaws) - bearing(wheel_yaws);
  }

  void see(const Image& image) {
    if (!pose_ || !odometry_ || !is_finite(*pose_) || !is_finite(odometry_->pose)) return;
    if (last_ && now() - last_->time < options_.period * 9 / 10) return;
    // After a long gap, the one step that it would take is longer than any that it has learned.
    if (last_ && now() - last_->time > 3 * options_.period) last_.reset();
    PerspectiveTaker& taker = taker_.value();
    if (!last_) taker.forget();
    const Pose& wheels = odometry_->pose;
    const double missed = drift();
    const Point moved = last_ ? rotated(wheels.position() - last_->wheels, missed) : Point{};
    last_ = {now(), wheels.position()};

    const Whereabouts found = taker.see(image, wrap_angle(wheels.yaw + missed), moved);
    states_.publish(taker.states());
    own_view_.publish(taker.decoded_own_view());
    other_view_.publish(taker.decoded_other_view());
    people_.publish({{{found.other, found.other_velocity, 2 * options_.arena.pace()}}});
    whereabouts_.publish(found);
    if (seen_.due()) show(taker.seen_view(), seen_);
    if (predicted_.due()) show(taker.predicted_view(), predicted_);
    if (imagined_.due()) show(taker.decoded_other_view(), imagined_);
  }

  /// The network's own pixels may be taller than they are wide, so rows are repeated.
  void show(const Image& view, Picture& picture) const {
    const auto [width, height] = options_.camera;
    const int rows = std::max(view.height, view.width * height / width);
    const std::ptrdiff_t line = std::ptrdiff_t{3} * view.width;
    std::vector<std::uint8_t> rgb;
    for (int row = 0; row < rows; ++row)
      std::copy_n(view.rgb.begin() + row * view.height / rows * line, line,
                  std::back_inserter(rgb));
    picture.show(view.width, rgb);
  }

  void show_learning() {
    const auto curves = model_.value().learning_curves();
    if (curves.empty()) return;
    std::vector<std::string> stages;
    stages.reserve(curves.size());
    for (const auto& curve : curves) stages.push_back(curve.stage + " loss");
    curves_.label(stages, "percent of the stage");
    for (std::size_t percent = 0; percent < 100; ++percent) {
      std::vector<double> losses;
      losses.reserve(curves.size());
      for (const auto& curve : curves)
        losses.push_back(curve.losses[percent * curve.losses.size() / 100]);
      curves_.add_at(static_cast<double>(percent + 1), losses);
    }
  }

  struct Sighting {
    Time time{};
    Point wheels;
  };

  SuperpositionOptions options_;
  std::optional<SuperpositionModel> model_;
  std::optional<PerspectiveTaker> taker_;
  std::optional<Sighting> last_;
  Stamped<Pose> pose_;
  Stamped<Odometry> odometry_;
  Point yaws_;  ///< Sums of unit vectors.
  Point wheel_yaws_;
  Output<Whereabouts> whereabouts_;
  Output<People> people_;
  Output<Image> other_view_;
  Output<Image> own_view_;
  Output<ProcessStates> states_;
  Picture seen_;
  Picture predicted_;
  Picture imagined_;
  Curves curves_;
};

}  // namespace

void add_superposition(Registry& registry) { registry.add<Superposition>("superposition.network"); }

}  // namespace attune
