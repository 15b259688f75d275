#include <numeric>

#include "attune/messages/motion.hpp"
#include "attune/messages/people.hpp"
#include "attune/superposition.hpp"
#include "support/support.hpp"

namespace attune {
namespace {

SuperpositionOptions brief(SuperpositionOptions options = {}) {
  for (auto* stage : {&options.prediction, &options.alignment, &options.refinement,
                      &options.view_decoder, &options.feature_predictor, &options.motion_generator})
    *stage = {.updates = 12, .batch = 5, .steps = 6, .rate = 1e-3};
  return options;
}

std::string bytes_of(const SuperpositionModel& trained) {
  Model model;
  trained.save(model);
  std::string bytes;
  for (const auto& [name, tensor] : model.tensors()) bytes += name + tensor.bytes;
  return bytes;
}

Image scene(double yaw = 0) {
  return PanoramicCamera({}, 64, 16).photograph({1, 0, yaw}, Point{-1, 1});
}

TEST_CASE("Training gives one model on any number of threads and after being killed") {
  const std::string whole = bytes_of(SuperpositionModel::train(brief(), 3));
  CHECK((bytes_of(SuperpositionModel::train(brief(), 3, {.threads = 2})) == whole));
  CHECK((bytes_of(SuperpositionModel::train(brief(), 4)) != whole));

  const test::Scratch scratch;
  int reports = 0;
  const Work dying{.on_progress = [&](std::string_view, double) {
    if (++reports == 31) throw std::runtime_error("killed");
  }};
  CHECK_THROWS_WITH(SuperpositionModel::train(brief(), 3, dying, scratch / "checkpoint"), "killed");
  CHECK((bytes_of(SuperpositionModel::train(brief(), 3, dying, scratch / "checkpoint")) == whole));
  CHECK(reports == 31 + 72 - 28);
}

TEST_CASE("Training that diverges stops and keeps the last good checkpoint") {
  SuperpositionOptions options = brief();
  options.view_decoder.rate = 1e30;
  const test::Scratch scratch;
  CHECK_THROWS_WITH(SuperpositionModel::train(options, 1, {}, scratch / "checkpoint"),
                    has("training diverged") && has("Lower view_decoder.rate"));
  CHECK((bytes_of(SuperpositionModel::train(brief(), 1, {}, scratch / "checkpoint")) ==
         bytes_of(SuperpositionModel::train(brief(), 1))));
}

TEST_CASE("The published network has the published sizes and learns") {
  SuperpositionOptions options = brief(SuperpositionOptions::paper());
  options.prediction.updates = 80;
  const SuperpositionModel trained = SuperpositionModel::train(options);
  const std::vector<float> losses = trained.learning_curves().at(0).losses;
  CHECK(std::reduce(losses.end() - 10, losses.end()) <
        0.9 * std::reduce(losses.begin(), losses.begin() + 10));

  Model model;
  trained.save(model);
  const auto weights_in = [&](const std::string& module) {
    std::size_t count = 0;
    for (const auto& [name, tensor] : model.tensors())
      count += name.starts_with(module + ".") ? tensor.bytes.size() / sizeof(float) : 0;
    return count;
  };
  CHECK(weights_in("encoders") == 2 * 94'800);
  CHECK(weights_in("predictor") == 125'491);
  CHECK(weights_in("feature_predictor") == 25'152);
  CHECK(weights_in("memory") == 100'352 - 512);  // PyTorch keeps two biases.
}

TEST_CASE("A saved model answers alike and a turned panorama is turned back") {
  const SuperpositionModel trained = SuperpositionModel::train(brief());
  Model model;
  trained.save(model);
  PerspectiveTaker first(trained);
  PerspectiveTaker second(SuperpositionModel::load(model));
  const Point other = first.see(scene(), 0, {}).other;
  CHECK(second.see(scene(), 0, {}).other == other);
  CHECK(second.see(scene(), 0, {}).other != other);
  second.forget();
  const double yaw = -5 * std::numbers::pi / 32;
  CHECK(distance(second.see(scene(yaw), yaw, {}).other, other) < 1e-3);
  second.forget();
  CHECK(distance(second.see(scene(yaw), 0, {}).other, other) > 1e-2);
}

TEST_CASE("Bad images and options are refused") {
  PerspectiveTaker taker(SuperpositionModel::train({.effort = 0}));
  CHECK_THROWS_WITH(taker.see(PanoramicCamera({}, 32, 8).photograph({}, {}), 0, {}),
                    has("the image is 32 x 8, and the model was made for a camera of 64 x 16"));
  CHECK_THROWS_WITH(taker.see({64, 16, {1, 2, 3}}, 0, {}), has("3 bytes") && has("3072"));
  CHECK_THROWS_AS(taker.see(scene(), NAN, {}), InputError);
  CHECK_THROWS_AS(SuperpositionModel::train({.pieces = 0}), InputError);
  CHECK_THROWS_AS(SuperpositionModel::load({}), InputError);
}

TEST_CASE("The component takes one image a period and refuses a model for another camera") {
  const test::Scratch scratch;
  const std::string file = scratch / "blank.model";
  REQUIRE(
      test::cli({"train", "superposition.network", "--set", "effort=0", "--out", file}).status ==
      0);
  CHECK_THROWS_WITH(test::rig("superposition.network", "camera: [128, 32], model: " + file),
                    has("camera = [64,16]"));

  Agent agent = test::rig("superposition.network", "model: " + file);
  const test::Collected<People> people(agent, "people");
  agent.push("image", scene());
  agent.run_until(1s);
  CHECK(people->empty());
  agent.push("pose", Pose{});
  agent.push("odometry", Odometry{});
  for (Time time = 1100ms; time <= 3s; time += 100ms) {
    agent.push("image", scene());
    agent.run_until(time);
  }
  CHECK(people->size() == 4);
}

}  // namespace
}  // namespace attune
