#pragma once

#include <cmath>

#include "attune/intention.hpp"
#include "attune/random.hpp"

namespace attune::test {

/// A made-up gesture of two channels that lasts about a second: wave, lift, circle or shake.
inline Series gesture(const std::string& name, Random& random, double rate = 40) {
  Series series{.id = name, .channels = 2, .stretches = {{name}}};
  const double speed = random.uniform(0.9, 1.1);
  const double size = random.uniform(0.9, 1.1);
  for (double step = 0; step * speed <= rate; ++step) {
    const double phase = step * speed / rate;
    std::array<double, 2> point{std::sin(6.3 * phase), std::cos(6.3 * phase) - 1};
    if (name == "wave") point = {std::sin(12.6 * phase), 0};
    if (name == "lift") point = {0, 1 - std::cos(6.3 * phase)};
    if (name == "shake") point = {std::sin(31 * phase), -std::sin(31 * phase)};
    series.times.push_back(step / rate);
    for (const double value : point) series.values.push_back(random.normal(size * value, 0.01));
  }
  return series;
}

inline std::vector<Series> gestures(int each = 6) {
  Random random(7);
  std::vector<Series> all;
  for (int i = 0; i < each; ++i) {
    for (const char* name : {"wave", "lift", "circle"}) all.push_back(gesture(name, random));
  }
  return all;
}

inline Forks trained(const ForksOptions& options = {.bank = 512}) {
  Forks forks(options);
  forks.train(gestures());
  return forks;
}

/// The result of each step, as text that shows every bit.
inline std::vector<std::string> results(Forks& forks, const Series& series) {
  std::vector<std::string> all;
  forks.follow(series, [&](double /*time*/, const Intention& now) { all.push_back(to_json(now)); });
  return all;
}

inline const Intention& after(Forks& forks, const Series& series) {
  forks.follow(series, [](double /*time*/, const Intention& /*now*/) {});
  return forks.intention();
}

/// Plays a series into a stream that is under way, at 40 Hz.
inline void play(Forks& forks, const Series& series, double& time) {
  for (std::size_t i = 0; i < series.size(); ++i) forks.step(time += 0.025, series.sample(i));
}

inline Series joined(const std::vector<Series>& parts) {
  Series stream{.channels = parts.front().channels};
  for (const Series& part : parts) stream.values.append_range(part.values);
  for (std::size_t i = 0; i < stream.size(); ++i)
    stream.times.push_back(static_cast<double>(i) / 40);
  return stream;
}

}  // namespace attune::test
