#include "display.hpp"

#include <fmt/core.h>

#include <cmath>

namespace attune::intention {
namespace {

constexpr std::size_t most_channels_shown = 3;

}  // namespace

void Display::declare(Declaration& self) {
  self.view("Intentions", probabilities_);
  self.view("Signal and prediction", signal_);
  self.view("Responsibilities", responsibilities_);
}

void Display::show(Time time, std::span<const double> values, const Intention& intention) {
  is_reporting_ = is_reporting_ || signal_.due();
  if (is_reporting_) show_signal(time, values, intention);
  if (!intention.responsibilities.empty() && responsibilities_.due()) {
    // Where there are no more forks than names, they are the names' own.
    const bool are_named = intention.responsibilities.size() == intention.names.size();
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < intention.responsibilities.size(); ++i)
      lines.push_back(are_named ? intention.names[i] : fmt::format("fork {}", i + 1));
    responsibilities_.label(lines);
    responsibilities_.add({intention.responsibilities.begin(), intention.responsibilities.end()});
  }
  if (!intention.names.empty() && probabilities_.due()) {
    std::vector<std::string> lines{"none of these"};
    std::vector<double> heights{intention.none};
    lines.append_range(intention.names);
    heights.append_range(intention.probabilities);
    probabilities_.label(lines);
    probabilities_.add(heights);
  }
}

/// Draws the far end of each continuation at the time that it was made for.
void Display::show_signal(Time time, std::span<const double> values, const Intention& intention) {
  const std::size_t shown = std::min(values.size(), most_channels_shown);
  std::vector<double> predicted(shown, NAN);
  for (; !forecasts_.empty() && forecasts_.front().due <= time; forecasts_.pop_front())
    predicted = forecasts_.front().values;
  if (const std::size_t points = intention.continuation.size() / values.size(); points > 0) {
    const auto last = std::span(intention.continuation).last(values.size()).first(shown);
    forecasts_.push_back({time + static_cast<int>(points) * intention.continuation_step,
                          {last.begin(), last.end()}});
  }
  if (!signal_.due()) return;
  std::vector<std::string> lines;
  std::vector<double> heights;
  for (std::size_t i = 0; i < shown; ++i) {
    lines.insert(lines.end(),
                 {fmt::format("channel {}", i + 1), fmt::format("predicted {}", i + 1)});
    heights.insert(heights.end(), {values[i], predicted[i]});
  }
  signal_.label(lines);
  signal_.add(heights);
}

}  // namespace attune::intention
