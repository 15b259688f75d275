#include "movements.hpp"

#include <fmt/core.h>

#include <utility>

#include "pace.hpp"

namespace attune::intention {
namespace {

constexpr std::size_t longest_lead_in = 1024;
constexpr std::size_t longest_demonstration = 100'000;

void keep_last(std::size_t samples, Movement& movement) {
  if (movement.times.size() <= samples) return;
  const std::size_t channels = movement.values.size() / movement.times.size();
  movement.times.erase(movement.times.begin(),
                       movement.times.end() - static_cast<std::ptrdiff_t>(samples));
  movement.values.erase(movement.values.begin(),
                        movement.values.end() - static_cast<std::ptrdiff_t>(samples * channels));
}

}  // namespace

void Movement::keep(const Archive& archive, std::size_t channels) {
  archive.text("label", label);
  archive.list("times", times);
  archive.list("values", values, times.size() * channels);
}

void keep(const Archive& archive, std::vector<Movement>& movements, std::size_t channels) {
  archive.length("count", movements);
  for (std::size_t i = 0; i < movements.size(); ++i) {
    movements[i].keep(archive / i, channels);
    archive.require(!movements[i].times.empty());
  }
}

std::vector<Movement> movements_in(const std::vector<Series>& all, double rate) {
  std::vector<Movement> movements;
  for (const Series& series : all) {
    for (std::size_t i = 0; i < series.stretches.size(); ++i) {
      const auto& [label, first] = series.stretches[i];
      const std::size_t end =
          i + 1 < series.stretches.size() ? series.stretches[i + 1].first : series.size();
      if (end - first == 1 && (!label.empty() || series.size() == 1)) {
        throw InputError(
            series.where,
            fmt::format("sample {} of the series '{}' is alone with the label '{}'", end, series.id,
                        label),
            "Check its spelling, or remove the row: a movement needs several samples.");
      }
      Movement movement{label.starts_with('_') ? "" : label};
      for (std::size_t sample = first; sample < end; ++sample) {
        if (std::ranges::none_of(series.sample(sample), is_reading)) continue;
        movement.add(
            series.times.empty() ? static_cast<double>(sample) / rate : series.times[sample],
            series.sample(sample));
      }
      if (!movement.times.empty()) movements.push_back(std::move(movement));
    }
  }
  return movements;
}

Demonstrations::Demonstrations(std::size_t channels, std::size_t limit) : limit_(limit) {
  lead_in_.times.reserve(2 * longest_lead_in);
  lead_in_.values.reserve(2 * longest_lead_in * channels);
}

void Demonstrations::attend(const std::string& state) {
  if (state == current_.label) return;
  if (!current_.label.empty()) cut();
  current_.label = state;
}

void Demonstrations::cut() {
  if (limit_ > 0 && current_.times.size() > 1) {
    keep_last(std::min(current_.times.size(), longest_lead_in), lead_in_);
    if (4 * lead_in_.times.size() > current_.times.size()) remember(lead_in_);
    remember(current_);
    has_news = true;
  }
  keep_last(0, current_);
  keep_last(0, lead_in_);
}

void Demonstrations::remember(Movement movement) {
  if (std::cmp_greater_equal(std::ranges::count(all_, movement.label, &Movement::label), limit_))
    all_.erase(std::ranges::find(all_, movement.label, &Movement::label));
  all_.push_back(std::move(movement));
}

void Demonstrations::hear(double time, std::span<const double> sample) {
  if (limit_ == 0 || std::ranges::none_of(sample, is_reading)) return;
  Movement& movement = current_.label.empty() ? lead_in_ : current_;
  if (!movement.times.empty() && time <= movement.times.back()) return;
  if (lead_in_.times.size() >= 2 * longest_lead_in) keep_last(longest_lead_in, lead_in_);
  if (current_.times.size() >= longest_demonstration) cut();
  movement.add(time, sample);
}

void Demonstrations::keep(const Archive& archive, std::size_t channels) {
  Movement lead_in = lead_in_;  // Copied back, so that the room reserved for it stays.
  lead_in.keep(archive / "lead_in", channels);
  lead_in_ = lead_in;
  current_.keep(archive / "current", channels);
  intention::keep(archive / "all", all_, channels);
  archive.number("has_news", has_news);
}

}  // namespace attune::intention
