#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "attune/time.hpp"

namespace attune::speech {

/// The cochlea reports every frame, and the readout every tick.
constexpr Duration frame_period = 10ms;
constexpr std::size_t frames_per_tick = 2;
constexpr Duration tick_period = frames_per_tick * frame_period;

/// A table of numbers with a row for each moment.
struct Frames {
  Frames() = default;
  Frames(std::size_t rows, std::size_t columns) : width(columns), values(rows * columns) {}

  std::size_t size() const { return width == 0 ? 0 : values.size() / width; }
  void resize(std::size_t rows) { values.resize(rows * width); }
  void append(std::span<const float> rows) { values.append_range(rows); }
  std::span<float> operator[](std::size_t row) { return {values.data() + row * width, width}; }
  std::span<const float> operator[](std::size_t row) const { return rows(row, row + 1); }
  std::span<const float> rows(std::size_t first, std::size_t end) const {
    return {values.data() + first * width, (end - first) * width};
  }

  std::size_t width = 0;
  std::vector<float> values;
};

/// Never quite zero, so that it can divide.
inline float mean(std::span<const float> values) {
  return std::reduce(values.begin(), values.end()) /
             static_cast<float>(values.size() + (values.empty() ? 1 : 0)) +
         1e-20F;
}

}  // namespace attune::speech
