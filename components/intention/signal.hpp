#pragma once

#include <span>
#include <vector>

#include "attune/random.hpp"

namespace attune::intention {

/// Evenly spaced steps of a standardised signal, without gaps.
struct Signal {
  std::size_t channels = 1;
  std::vector<float> values;

  std::size_t size() const { return values.size() / channels; }
  std::span<const float> operator[](std::size_t step) const {
    return std::span(values).subspan(step * channels, channels);
  }
  void append(std::span<const float> steps) { values.append_range(steps); }
  Signal slice(std::size_t first, std::size_t end) const {
    return {channels, {values.data() + first * channels, values.data() + end * channels}};
  }
};

/// A movement and the intention behind it. Background has the number after the last intention's.
struct Example {
  Signal signal;
  std::size_t intention = 0;
};

/// The same movement, `speed` times as fast.
Signal at_speed(const Signal& signal, double speed);

/// Examples joined into one unbroken signal, in a random order and with pauses.
struct Rehearsal {
  struct Part {
    std::size_t example = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// Plays the examples with these numbers, each up to `speed_spread` faster or slower.
  Rehearsal(const std::vector<Example>& examples, std::vector<std::size_t> order,
            double speed_spread, Random& random);

  Signal signal;
  std::vector<Part> parts;
};

}  // namespace attune::intention
