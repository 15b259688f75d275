#include "repertoire.hpp"
#include "neural/ranks.hpp"

#include <fmt/core.h>

#include <map>

namespace attune::intention {
namespace {

/// Longer movements are averaged down to this many steps: finer detail adds only cost.
constexpr double longest_typical = 256;
constexpr std::size_t most_examples = 2000;
constexpr std::size_t most_intentions = 200;
/// In typical movements. A longer one is cut into pieces, as background is.
constexpr std::size_t longest_example = 10;

/// Takes one example of each intention in turn, so that the first few of the result are balanced.
std::vector<Example> dealt_in_turn(std::vector<Example> examples, Random& random) {
  random.shuffle(examples);
  std::map<std::size_t, std::size_t> dealt;
  std::multimap<std::size_t, Example> by_round;
  for (Example& example : examples) {
    const std::size_t round = dealt[example.intention]++;
    by_round.emplace(round, std::move(example));
  }
  examples.clear();
  for (auto& [round, example] : by_round) {
    if (examples.size() < most_examples) examples.push_back(std::move(example));
  }
  return examples;
}

}  // namespace

Repertoire::Repertoire(const std::vector<Movement>& movements, const ForksOptions& options,
                       Random random, const Work& work)
    : signal_(movements.front().values.size() / movements.front().times.size()) {
  std::vector<double> spacings;
  std::vector<double> durations;
  for (const auto& [label, times, values] : movements) {
    if (label.empty()) continue;
    if (!std::ranges::contains(names_, label)) names_.push_back(label);
    if (names_.size() > most_intentions) {
      throw InputError({}, fmt::format("there are more than {} different labels", most_intentions),
                       "Check that the labels name intentions, and not single movements.");
    }
    durations.push_back(times.back() - times.front());
    for (std::size_t i = 1; i < times.size(); ++i) spacings.push_back(times[i] - times[i - 1]);
  }
  const double period = neural::median(spacings, 1.0);
  const double ticks = neural::median(durations) / period + 1;
  const double stride = std::ceil(ticks / longest_typical);
  if (ticks < 2 || stride > 1e4) {
    throw InputError({}, fmt::format("a typical movement is {:.0f} samples long", ticks),
                     "Give movements of 2 to 2,500,000 samples, at a roughly steady rate.");
  }
  length_ = std::lround(ticks / stride);
  pace_ = Pace(signal_.size(), period, static_cast<std::size_t>(stride));
  smoothed_.resize(names_.size());

  std::vector<Example> examples = examples_from(movements, random);
  // A round number of steps, so that the points of the continuation divide it.
  const std::size_t tenth = length_ < 50 ? (length_ + 9) / 10 : (length_ + 25) / 50 * 5;
  const std::size_t horizon = std::min(options.horizon.value_or(tenth), (length_ + 1) / 2);
  layers_ = Layers(examples, names_.size(), options.layers, {options.units, horizon, length_},
                   random.fork("layers"), work);
  if (options.bank == 0) return;
  for (Example& example : examples) example.signal = layers_.widen(example.signal);
  const std::size_t classes = std::ranges::max(examples, {}, &Example::intention).intention + 1;
  reader_.emplace(examples, classes, options.bank, length_, random.fork("reader"), work);
}

std::vector<Example> Repertoire::examples_from(const std::vector<Movement>& movements,
                                               Random& random) {
  const std::size_t channels = signal_.size();
  std::vector<double> steps;
  std::vector<std::size_t> ends;
  for (const auto& [label, times, values] : movements) {
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (pace_.is_cut_off(times[i], static_cast<double>(length_))) pace_.restart();
      pace_.push(times[i], std::span(values).subspan(i * channels, channels),
                 [&](std::span<const double> step) { steps.append_range(step); });
    }
    ends.push_back(steps.size() / channels);
    pace_.restart();
  }
  scale_ = Scale(channels);
  scale_.fit(steps);
  const Signal all = scale_.apply(steps);

  std::vector<Example> examples;
  for (std::size_t i = 0, first = 0; i < movements.size(); first = ends[i++]) {
    const std::size_t intention = std::ranges::find(names_, movements[i].label) - names_.begin();
    const std::size_t size = ends[i] - first;
    const bool is_whole = intention < names_.size() && size <= longest_example * length_;
    const std::size_t pieces = is_whole ? 1 : (size + length_ - 1) / length_;
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      examples.push_back(
          {all.slice(first + size * piece / pieces, first + size * (piece + 1) / pieces),
           intention});
    }
  }
  return dealt_in_turn(std::move(examples), random);
}

void Repertoire::restart(bool is_onset) {
  is_following_ = false;
  pace_.restart();
  layers_.restart();
  std::ranges::fill(smoothed_, 0.0F);
  if (reader_) reader_->restart(is_onset);
}

bool Repertoire::hear(double time, std::span<const double> values) {
  if (pace_.is_cut_off(time, static_cast<double>(length_))) restart(true);
  bool has_stepped = false;
  pace_.push(time, values, [&](std::span<const double> paced) {
    step(paced);
    has_stepped = is_following_ = true;
  });
  if (has_stepped && reader_) reader_->read();
  return is_following_;
}

void Repertoire::step(std::span<const double> values) {
  scale_.apply(values, signal_);
  const std::span<const float> heard = layers_.step(signal_);
  if (reader_) reader_->step(heard);
  for (std::size_t i = 0; i < smoothed_.size(); ++i)
    smoothed_[i] = std::lerp(smoothed_[i], layers_.responsibility(i), smoothing_for(length_));
}

float Repertoire::probability(std::size_t intention) const {
  if (reader_) return reader_->probabilities()[intention];
  float sum = 0;
  for (std::size_t i = 0; i < names_.size(); ++i) sum += layers_.responsibility(i);
  return layers_.responsibility(intention) / std::max(sum, 1.0F);
}

void Repertoire::keep(const Archive& archive, std::size_t channels) {
  archive.texts("names", names_);
  archive.require(!names_.empty());
  archive.count("length", length_, 1, 100'000);
  pace_.keep(archive / "pace", channels);
  scale_.keep(archive / "scale", channels);
  layers_.keep(archive / "layers", channels, names_.size());
  if (archive.holds("has_reader", reader_))
    reader_->keep(archive / "reader", layers_.width(), names_.size());
  archive.number("is_following", is_following_);
  archive.list("smoothed", smoothed_, names_.size());
  signal_.resize(channels);
}

}  // namespace attune::intention
