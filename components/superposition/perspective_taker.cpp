#include <fmt/core.h>

#include "attune/superposition.hpp"
#include "network.hpp"

namespace attune {

using superposition::Index;
using superposition::Matrix;

struct PerspectiveTaker::State {
  Image decode(Index process) {
    const Index count = network.options.features;
    const Matrix features{1, count, {inputs.row(process), inputs.row(process) + count}};
    return network.retina.image_of(network.view_decoder->forward(features, {}).row(0));
  }

  superposition::Network network;
  Matrix frames{2, network.retina.size()};
  Matrix inputs{2, network.options.features + 2};  ///< Of the memory's next step.
  Matrix other_features{1, network.options.features};
  Matrix states{1, Index{2} * network.options.hidden};
  bool has_seen = false;
};

PerspectiveTaker::PerspectiveTaker(const SuperpositionModel& model)
    : state_(std::make_unique<State>(State{model.network_->copy()})) {}
PerspectiveTaker::PerspectiveTaker(PerspectiveTaker&& other) noexcept = default;
PerspectiveTaker& PerspectiveTaker::operator=(PerspectiveTaker&& other) noexcept = default;
PerspectiveTaker::~PerspectiveTaker() = default;

Whereabouts PerspectiveTaker::see(const Image& image, double heading, Point moved) {
  auto& [network, frames, inputs, other_features, states, has_seen] = *state_;
  const auto [width, height] = network.options.camera;
  if (image.width != width || image.height != height) {
    throw InputError(
        {},
        fmt::format("the image is {} x {}, and the model was made for a camera of {} x {}",
                    image.width, image.height, width, height),
        "Train a model with the option 'camera' set to the size of the images.");
  }
  if (std::ssize(image.rgb) != Index{3} * width * height) {
    throw InputError({},
                     fmt::format("the image has {} bytes, and one of {} x {} needs {}",
                                 image.rgb.size(), width, height, 3 * width * height),
                     "Give red, green and blue for each pixel.");
  }
  if (!std::isfinite(heading) || !is_finite(moved))
    throw InputError({}, "the robot's heading or motion is not a number", "Check its odometry.");

  network.retina.take(image, heading, frames.row(0));
  std::copy_n(frames.row(0), frames.columns, frames.row(1));
  const Matrix& features = network.encode(frames, 1);
  const Index count = features.columns;
  std::copy_n(features.row(1), count, other_features.row(0));
  const float* motion =
      network.motion_generator->forward(other_features, {.carries_on = has_seen}).row(0);
  const auto take_in = [&] {
    for (const Index process : {0, 1})
      std::copy_n(features.row(process), count, inputs.row(process));
    std::copy_n(motion, 2, inputs.row(1) + count);
  };

  // A step takes a view and the motion that follows it, so the last image's step is taken now.
  const double pace = network.options.arena.pace();
  if (!has_seen) take_in();
  inputs.row(0)[count] = has_seen ? static_cast<float>(moved.x / pace) : 0;
  inputs.row(0)[count + 1] = has_seen ? static_cast<float>(moved.y / pace) : 0;
  states.values = network.memory->forward(inputs, {.carries_on = has_seen}).values;
  take_in();
  has_seen = true;

  const float* places = network.place_map->forward(states, {}).row(0);
  return {pace * Point{places[0], places[1]}, pace * Point{places[2], places[3]},
          (pace / to_seconds(network.options.period)) * Point{motion[0], motion[1]}};
}

void PerspectiveTaker::forget() { state_->has_seen = false; }

ProcessStates PerspectiveTaker::states() const {
  const neural::Floats& both = state_->states.values;
  const auto middle = both.begin() + state_->network.options.hidden;
  return {{both.begin(), middle}, {middle, both.end()}};
}

Image PerspectiveTaker::seen_view() const {
  return state_->network.retina.image_of(state_->frames.row(0));
}

Image PerspectiveTaker::predicted_view() {
  superposition::Network& network = state_->network;
  return network.retina.image_of(
      network.predictor->forward(network.merger->forward(state_->states, {}), {}).row(0));
}

Image PerspectiveTaker::decoded_own_view() { return state_->decode(0); }
Image PerspectiveTaker::decoded_other_view() { return state_->decode(1); }

}  // namespace attune
