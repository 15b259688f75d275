#include "discovery.hpp"

#include <fmt/core.h>

namespace attune::intention {
namespace {

constexpr float resonant = 0.5F;
/// Tighter than a taught fork's: one that claims a second pattern keeps others from finding it.
constexpr double tolerance = 1.5;
constexpr double longest_window = 256;
constexpr double longest_recall = 1e6;
/// In windows. A signal that repeats without end is learned after this long.
constexpr std::size_t longest_pattern = 4;

/// The lead is tilted, so that it ends where the pattern starts.
Fork::Passage joined(const Signal& lead, const Signal& pattern) {
  Fork::Passage passage{lead, lead.size()};
  for (std::size_t step = 0; step < lead.size(); ++step) {
    const float share = static_cast<float>(step + 1) / static_cast<float>(lead.size());
    for (std::size_t i = 0; i < lead.channels; ++i)
      passage.signal.values[step * lead.channels + i] +=
          share * (pattern[0][i] - lead[lead.size() - 1][i]);
  }
  passage.signal.append(pattern.values);
  return passage;
}

}  // namespace

Discovery::Discovery(const ForksOptions& options, std::size_t channels, double period,
                     Random random)
    : units_(options.units),
      allowed_mismatch_(options.mismatch),
      random_(random),
      discoverers_(options.discoverers, {.scale = Scale(channels)}),
      scale_(channels),
      signal_(channels) {
  const double ticks = to_seconds(options.shortest_pattern) / period;
  pace_ = Pace(channels, period, static_cast<std::size_t>(std::ceil(ticks / longest_window)));
  const double recall = to_seconds(options.recall) / pace_.step_time();
  window_ = std::lround(to_seconds(options.shortest_pattern) / pace_.step_time());
  if (ticks < 10 || options.recall < 3 * options.shortest_pattern || recall > longest_recall) {
    throw InputError(
        {}, fmt::format("the shortest pattern is {} steps, and the recall {:.0f}", window_, recall),
        "Make shortest_pattern at least 10 samples, and recall from 3 times that to a million "
        "steps.");
  }
  recall_ = std::lround(recall);
  memory_.reserve((recall_ + window_) * channels);
  is_explained_.reserve(recall_ + window_);
}

void Discovery::add_state(const std::string& name) {
  states_.push_back(name);
  for (Discoverer& discoverer : discoverers_) discoverer.links.push_back(0);
}

void Discovery::restart() {
  pace_.restart();
  for (Discoverer& discoverer : discoverers_) {
    if (discoverer.fork) discoverer.fork->restart();
  }
}

void Discovery::hear(double time, std::span<const double> values, std::size_t state) {
  if (pace_.is_cut_off(time, static_cast<double>(window_))) restart();
  pace_.push(time, values, [&](std::span<const double> paced) { step(paced, state); });
}

void Discovery::step(std::span<const double> values, std::size_t state) {
  for (Discoverer& discoverer : discoverers_) {
    if (!discoverer.fork) continue;
    discoverer.scale.apply(values, signal_);
    discoverer.fork->step(signal_);
    ++discoverer.silent_steps;
  }
  winner_ = std::ranges::max_element(discoverers_, {}, &Discoverer::responsibility) -
            discoverers_.begin();
  Discoverer& winner = discoverers_[winner_];
  const bool resonates = winner.responsibility() > resonant;
  if (resonates) winner.silent_steps = 0;
  if (resonates && state < states_.size()) {
    const float rate = 8 * winner.responsibility() / static_cast<float>(window_);
    for (std::size_t i = 0; i < states_.size(); ++i)
      winner.links[i] = std::lerp(winner.links[i], i == state ? 1.0F : 0.0F, rate);
  }
  remember(values, resonates);
  look_back();
}

void Discovery::remember(std::span<const double> values, bool is_explained) {
  if (remembered() >= recall_ + window_) {
    memory_.erase(memory_.begin(),
                  memory_.begin() + static_cast<std::ptrdiff_t>(window_ * channels()));
    is_explained_.erase(is_explained_.begin(),
                        is_explained_.begin() + static_cast<std::ptrdiff_t>(window_));
  }
  memory_.append_range(values);
  is_explained_.push_back(is_explained ? 1 : 0);
  if (steps_++ % window_ == 0) scale_.fit(memory_);
}

/// The earlier window that is most like the latest. The lag is zero if none is close enough.
Discovery::Match Discovery::best_match() {
  const std::size_t end = remembered();
  for (std::size_t i = 0; i < channels(); ++i)
    signal_[i] = static_cast<float>(1 / scale_.deviation(i));
  const auto distance = [&](std::size_t lag, double limit) {
    double sum = 0;
    for (std::size_t step = end - window_; step < end && sum < limit; step += hop()) {
      for (std::size_t i = 0; i < channels(); ++i) {
        const double gap =
            signal_[i] * (memory_[step * channels() + i] - memory_[(step - lag) * channels() + i]);
        sum += std::isnan(gap) ? 0 : gap * gap;
      }
    }
    return sum;
  };
  // Measured against the signal's own change, rest and drift match nothing.
  const double change = distance(horizon(), HUGE_VAL);
  double nearest = allowed_mismatch_ * allowed_mismatch_ * change;
  Match best;
  for (std::size_t lag = window_; lag + window_ <= end; ++lag) {
    if (const double found = distance(lag, nearest); found < nearest) {
      nearest = found;
      best = {lag, std::sqrt(found / change)};
    }
  }
  return best;
}

void Discovery::look_back() {
  if (steps_ % hop() != 0 || remembered() < 2 * window_) return;
  const auto explained = std::ranges::count(std::span(is_explained_).last(window_), 1);
  const bool is_taken = 8 * static_cast<std::size_t>(explained) > window_;
  const Match match = is_taken ? Match{} : best_match();
  if (match.lag != 0 && recurring_steps_ < longest_pattern * window_) {
    if (recurring_steps_ == 0 || match.mismatch < recurrence_.mismatch) recurrence_ = match;
    recurring_steps_ += recurring_steps_ == 0 ? window_ + hop() : hop();
    return;
  }
  if (recurring_steps_ > 0 && !is_taken) retrain();
  recurring_steps_ = 0;
}

void Discovery::retrain() {
  const auto silence = [](const Discoverer& one) { return one.fork ? one.silent_steps : SIZE_MAX; };
  Discoverer& idlest = *std::ranges::max_element(discoverers_, {}, silence);
  if (silence(idlest) < recall_) return;

  const Signal heard = scale_.apply(memory_);
  std::vector<Fork::Passage> passages;
  for (const std::size_t lag : {std::size_t{0}, recurrence_.lag}) {
    const std::size_t end = remembered() - std::min(lag, remembered() - window_);
    const std::size_t first = end - std::min(end, recurring_steps_);
    std::fill_n(&is_explained_[first], end - first, 1);
    // Whatever leads up to the pattern next time will differ, so the fork hears it after many
    // things.
    for (int round = 0; round < 16; ++round) {
      const std::size_t lead = random_.index(remembered() - window_);
      passages.push_back(
          joined(heard.slice(lead, lead + window_), heard.slice(first, end - hop())));
    }
  }
  idlest = {Fork(passages, {units_, horizon(), recurring_steps_, tolerance}, Random(random_())),
            scale_, 0, std::vector<float>(states_.size())};
}

void Discovery::keep(const Archive& archive, std::size_t channels) {
  archive.count("units", units_, 1, 100'000);
  archive.count("window", window_, 10, 1000);
  archive.count("recall", recall_, 2 * window_, 2 * static_cast<std::size_t>(longest_recall));
  archive.number("allowed_mismatch", allowed_mismatch_);
  archive.keep("random", random_);
  pace_.keep(archive / "pace", channels);
  archive.texts("states", states_);
  archive.length("count", discoverers_);
  archive.require(!discoverers_.empty());
  archive.count("winner", winner_, 0, discoverers_.size() - 1);
  for (std::size_t i = 0; i < discoverers_.size(); ++i) {
    const Archive own = archive / i;
    auto& [fork, scale, silent_steps, links] = discoverers_[i];
    if (own.holds("is_tuned", fork)) fork->keep(own / "fork", channels);
    scale.keep(own / "scale", channels);
    own.number("silent_steps", silent_steps);
    own.list("links", links, states_.size());
  }
  archive.list("is_explained", is_explained_);
  archive.list("memory", memory_, remembered() * channels);
  memory_.reserve((recall_ + window_) * channels);
  is_explained_.reserve(recall_ + window_);
  archive.number("steps", steps_);
  archive.number("recurring_steps", recurring_steps_);
  archive.require(recurring_steps_ == 0 || recurring_steps_ > window_);
  archive.number("lag", recurrence_.lag);
  archive.number("mismatch", recurrence_.mismatch);
  scale_.keep(archive / "scale", channels);
  signal_.resize(channels);
}

}  // namespace attune::intention
