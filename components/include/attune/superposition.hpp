#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "attune/messages/perspective.hpp"
#include "attune/messages/vision.hpp"
#include "attune/model.hpp"
#include "attune/options.hpp"
#include "attune/random.hpp"
#include "attune/registry.hpp"
#include "attune/work.hpp"

namespace attune {

namespace superposition {
struct Network;
}

/// A square floor about the origin, with a coloured cube outside each corner (Noguchi et al. 2022).
/// Everything in it scales with its size.
struct ATTUNE_API Arena {
  static constexpr double half_side = 10;      ///< In paces.
  static constexpr double table_reach = 1.25;  ///< Half a table's side, in paces.

  double size = 5;
  std::vector<std::array<double, 2>> tables;

  void declare(Options& options);

  /// The paper's unit of length: how far an agent walks between two images.
  double pace() const { return size / (2 * half_side); }
  /// Whether a straight walk keeps off the tables.
  bool is_clear(Point from, Point to) const;
  /// A point, uniform over the free floor. Throws InputError if tables leave none.
  Point anywhere(Random& random) const;
};

/// An agent in the arena that moves once for each image. Agents pass through each other.
class ATTUNE_API Walker {
 public:
  /// One that `dawdles` takes each leg of its walk at another speed, as a real robot would.
  Walker(const Arena& arena, Gait gait, Random random, bool dawdles = false);

  Point position() const { return position_; }
  /// The move that `advance` will make.
  Point step() const { return step_; }
  void advance();

 private:
  void choose_goal();
  void choose_step();

  const Arena* arena_;
  Gait gait_;
  Random random_;
  bool dawdles_;
  Point position_;
  Point goal_;
  Point step_;
  double speed_ = 1;
  double turn_ = 0;  ///< From one corner to the next.
  std::size_t rest_ = 0;
};

/// Sees all round and 30 degrees up and down, from two paces above the floor.
class ATTUNE_API PanoramicCamera {
 public:
  PanoramicCamera(const Arena& arena, int width, int height);

  /// Fills `rgb` with levels from 0 to 1. The other agent is a black cube.
  void render(const Pose& pose, std::optional<Point> other, std::span<float> rgb) const;
  Image photograph(const Pose& pose, std::optional<Point> other) const;

 private:
  struct Box {
    Point centre;
    double reach = 0;
    double height = 0;
    std::array<float, 3> colour{};
  };

  void paint_ground(Point eye, std::span<const Point> rays, std::span<float> rgb) const;
  void paint(const Box& box, double yaw, std::span<const Point> rays, std::span<float> rgb) const;

  double pace_;
  int width_;
  int height_;
  std::vector<Box> boxes_;
  std::vector<Point> rays_;
  std::vector<float> backdrop_;  ///< The sky and the ground.
};

ATTUNE_CHOICE(SuperpositionLayers, dense, convolutional);

struct ATTUNE_API SuperpositionOptions {
  /// One stage of training.
  struct ATTUNE_API Stage {
    int updates = 0;
    int batch = 32;  ///< Episodes, or scenes for alignment and the view decoder.
    int steps = 30;
    double glimpses = 0.03;  ///< The chance that a process sees a frame after the first.
    double rate = 0.003;
    double decay = 0.01;

    void declare(Options& options);
  };

  Arena arena;
  std::array<int, 2> camera{64, 16};
  Duration period = 500ms;

  SuperpositionLayers layers = SuperpositionLayers::dense;
  int features = 32;
  int hidden = 64;
  int generator_hidden = 64;
  bool shared = true;  ///< False gives each process an LSTM of its own: a control.
  double dropout = 0.3;

  Stage prediction{.updates = 2500};
  Stage alignment{.updates = 8000, .batch = 64, .rate = 0.003, .decay = 0};
  Stage refinement{.updates = 600};
  Stage view_decoder{.updates = 1000, .batch = 100, .decay = 0.1};
  /// If this one is cut short, the generator learns motions that make up for its errors.
  Stage feature_predictor{.updates = 2000, .rate = 0.008};
  Stage motion_generator{
      .updates = 4000, .batch = 16, .steps = 40, .glimpses = 0.25, .rate = 0.006};
  double effort = 1;
  double scored_share = 0.25;  ///< Of the predicted frames. Neighbours teach much the same.
  double likeness = 0.5;       ///< Weighs how unlike the two encoders' features are distributed.
  double solitude = 0.3;       ///< Weighs how their features differ when nobody else is in view.
  double steadiness = 1;  ///< Weighs how encoder 2 differs between views of one standing partner.
  double company = 0.4;   ///< The part of stage 1 over which walks cease to start at the other.
  bool varied = true;     ///< Speeds vary, the other is moved about, and looks can be long.
  bool annealed = true;   ///< Rates warm up and fall, and gradients are clipped.
  double motion_image_weight = 0;
  double motion_smoothing = 0.012;
  int pieces = 2;  ///< Of each batch. It fixes the order of sums, whatever the thread count.

  /// The published sizes and schedule.
  static SuperpositionOptions paper();
  void declare(Options& options);
};

/// A trained superposition network. It never changes, so copies are cheap and threads may share
/// one.
class ATTUNE_API SuperpositionModel {
 public:
  struct Curve {
    std::string stage;
    std::vector<float> losses;  ///< The mean over each hundredth of the stage.
  };

  /// Learns from simulated walks in the arena. With a `checkpoint` it saves there as it goes, and
  /// resumes from there. Throws InputError for bad options, and RunError if training diverges.
  static SuperpositionModel train(const SuperpositionOptions& options = {}, std::uint64_t seed = 1,
                                  const Work& work = {},
                                  const std::filesystem::path& checkpoint = {});
  static SuperpositionModel load(const Model& model);
  void save(Model& model) const;

  const SuperpositionOptions& options() const;
  std::vector<Curve> learning_curves() const;

 private:
  friend class PerspectiveTaker;
  explicit SuperpositionModel(superposition::Network network);
  std::shared_ptr<const superposition::Network> network_;
};

/// Runs a model on one camera's images, which come one `period` apart.
class ATTUNE_API PerspectiveTaker {
 public:
  explicit PerspectiveTaker(const SuperpositionModel& model);
  PerspectiveTaker(PerspectiveTaker&& other) noexcept;
  PerspectiveTaker& operator=(PerspectiveTaker&& other) noexcept;
  ~PerspectiveTaker();

  /// `heading` is the camera's, and `moved` is the robot's way since the last image, both in the
  /// map frame. Throws InputError if the image has another size than the model's camera, or if a
  /// number is not finite.
  Whereabouts see(const Image& image, double heading, Point moved);
  void forget();

  // These hold for the last image. Views face along the x axis, and have the network's own size.
  ProcessStates states() const;
  Image seen_view() const;
  /// As predicted from the image before and the robot's motion.
  Image predicted_view();
  Image decoded_own_view();
  Image decoded_other_view();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Adds superposition.network.
ATTUNE_API void add_superposition(Registry& registry);

}  // namespace attune
