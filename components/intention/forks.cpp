#include <fmt/core.h>

#include <numeric>

#include "attune/intention.hpp"
#include "decision.hpp"
#include "discovery.hpp"
#include "repertoire.hpp"

namespace attune {

using intention::Archive;
using intention::Movement;

namespace {

constexpr std::size_t most_channels = 512;

std::size_t index_of(const std::string& name, const std::vector<std::string>& names) {
  return std::ranges::find(names, name) - names.begin();
}

}  // namespace

struct Forks::State {
  /// From the caller's times to the model's. They differ if it learned from series with no rate.
  double clock_scale() const { return counts_samples ? options.rate.value_or(1) : 1; }

  void expect_channels(std::size_t count, const Location& where) {
    if (channels == 0 && (count == 0 || count > most_channels)) {
      throw InputError(where, fmt::format("the signal has {} channels", count),
                       fmt::format("Give it from 1 to {}.", most_channels));
    }
    if (channels == 0) {
      channels = count;
      const std::string state = demonstrations.state();
      demonstrations = {channels, options.demonstrations};
      demonstrations.attend(state);
    }
    if (count != channels) {
      throw InputError(where,
                       fmt::format("the signal has {} channels, and the model {}", count, channels),
                       "Give it the channels that it learned from, or train another.");
    }
  }

  void fit(const Work& work) {
    std::vector<Movement> movements = trained;
    movements.append_range(demonstrations.all());
    repertoire = intention::Repertoire(movements, options, random.fork("repertoire"), work);
    demonstrations.has_news = false;
    decision.restart();
    lay_out();
  }

  void start_discovery() {
    if (!options.rate && (!repertoire || counts_samples)) {
      throw InputError({}, "discoverers need to know the rate of the samples",
                       "Give the option 'rate'.");
    }
    const double period = options.rate ? 1 / *options.rate : repertoire->pace().period();
    discovery.emplace(options, channels, period, random.fork("discovery"));
    lay_out();
  }

  /// Sizes the result for the names and forks that there are now, so that steps need not.
  void lay_out() {
    result.names = repertoire ? repertoire->names() : std::vector<std::string>();
    result.responsibilities.assign(result.names.size() + (discovery ? discovery->all().size() : 0),
                                   0);
    places.clear();
    for (const std::string& state : discovery ? discovery->states() : std::vector<std::string>()) {
      places.push_back(index_of(state, result.names));
      if (places.back() == result.names.size()) result.names.push_back(state);
    }
    result.probabilities.assign(result.names.size(), 0);
    result.none = 1;
    for (const std::string& name : result.names) result.decision.reserve(name.size());
    decision.announce(result);
    result.continuation.clear();
    result.continuation.reserve(intention::Fork::max_points * channels);
    continuation.resize(intention::Fork::max_points * channels);
  }

  void continue_with(const intention::Fork& fork, const intention::Scale& scale, double step_time) {
    const std::span points = std::span(continuation).first(fork.points() * channels);
    fork.continuation(points);
    result.continuation.resize(points.size());
    scale.undo(points, result.continuation);
    result.continuation_step = from_seconds(static_cast<double>(fork.spacing()) * step_time);
  }

  void consult_repertoire(double time, std::span<const double> values) {
    const bool is_following = repertoire->hear(time * clock_scale(), values);
    for (std::size_t i = 0; i < repertoire->names().size(); ++i) {
      result.probabilities[i] = is_following ? repertoire->probability(i) : 0;
      result.responsibilities[i] = repertoire->responsibility(i);
    }
    if (!is_following) return;
    continue_with(repertoire->predictor(result.best()), repertoire->scale(),
                  repertoire->pace().step_time() / clock_scale());
  }

  void consult_discovery(double time, std::span<const double> values) {
    discovery->hear(time, values, index_of(demonstrations.state(), discovery->states()));
    std::ranges::transform(discovery->all(),
                           result.responsibilities.end() - std::ssize(discovery->all()),
                           &intention::Discovery::Discoverer::responsibility);
    const auto& winner = discovery->winner();
    if (!winner.fork) return;
    // The resonating fork speaks first, and what was taught shares the rest.
    const float strength = winner.responsibility();
    const float claimed = strength * std::reduce(winner.links.begin(), winner.links.end());
    for (float& probability : result.probabilities) probability *= 1 - claimed;
    for (std::size_t i = 0; i < places.size(); ++i)
      result.probabilities[places[i]] += strength * winner.links[i];
    if (strength > 0.5F) continue_with(*winner.fork, winner.scale, discovery->pace().step_time());
  }

  double typical_duration() const {
    if (repertoire) return repertoire->typical_duration() / clock_scale();
    return discovery ? discovery->typical_duration() : 0;
  }

  /// The columns of a series in the order in which the model learned them.
  std::vector<std::size_t> columns_of(const Series& series) {
    // Where both have names, the file may have further columns.
    const bool is_by_name = !channel_names.empty() && !series.channel_names.empty();
    if (!is_by_name || series.channels < channels) expect_channels(series.channels, series.where);
    std::vector<std::size_t> columns(channels);
    std::ranges::iota(columns, 0);
    if (!is_by_name) return columns;
    std::vector<std::string> given = series.channel_names;
    std::ranges::transform(given, given.begin(), fold_case);
    for (std::size_t i = 0; i < channel_names.size(); ++i) {
      columns[i] = index_of(fold_case(channel_names[i]), given);
      if (columns[i] < given.size()) continue;
      throw InputError(series.where, fmt::format("there is no channel '{}'", channel_names[i]),
                       "The model learned from these: " + join(channel_names, ", ") + ".");
    }
    return columns;
  }

  void keep(const Archive& archive) {
    archive.keep("random", random);
    archive.count("channels", channels, 0, most_channels);
    archive.texts("channel_names", channel_names);
    archive.require(channel_names.empty() || channel_names.size() == channels);
    archive.number("counts_samples", counts_samples);
    archive.number("last_time", last_time);
    intention::keep(archive / "trained", trained, channels);
    if (archive.is_reading()) demonstrations = {channels, options.demonstrations};
    demonstrations.keep(archive / "demonstrations", channels);
    if (archive.holds("has_repertoire", repertoire))
      repertoire->keep(archive / "repertoire", channels);
    if (archive.holds("has_discovery", discovery)) discovery->keep(archive / "discovery", channels);
    if (archive.is_reading()) lay_out();
    decision.keep(archive / "decision", result.names.size());
  }

  ForksOptions options;
  Random random;
  std::size_t channels = 0;
  std::vector<std::string> channel_names;
  bool counts_samples = false;
  double last_time = 0;
  std::vector<Movement> trained;
  intention::Demonstrations demonstrations;
  std::optional<intention::Repertoire> repertoire;
  std::optional<intention::Discovery> discovery;
  intention::Decision decision;

  Intention result;
  std::vector<std::size_t> places;  ///< Of the discovery's states, among the result's names.
  std::vector<float> continuation;
};

Forks::Forks(const ForksOptions& options, std::uint64_t seed)
    : state_(std::make_unique<State>(State{options, Random(seed)})) {}
Forks::Forks(Forks&& other) noexcept = default;
Forks& Forks::operator=(Forks&& other) noexcept = default;
Forks::~Forks() = default;

void Forks::train(const std::vector<Series>& series, const Work& work) {
  auto fresh = std::make_unique<State>(State{state_->options, state_->random});
  const auto rate =
      fresh->options.training_rate ? fresh->options.training_rate : fresh->options.rate;
  for (const Series& one : series) fresh->expect_channels(one.channels, one.where);
  fresh->trained = intention::movements_in(series, rate.value_or(1));
  if (std::ranges::all_of(fresh->trained, &std::string::empty, &Movement::label)) {
    throw InputError(
        {series.empty() ? "" : series.front().where.file}, "no series has a label",
        "Name the intention behind each, in a 'label' column or as the file's format has it.");
  }
  fresh->channel_names = series.front().channel_names;
  fresh->counts_samples = !rate && series.front().times.empty();
  fresh->fit(work);
  state_ = std::move(fresh);
}

const Intention& Forks::step(double time, std::span<const double> values) {
  State& self = *state_;
  self.expect_channels(values.size(), {});
  if (!std::isfinite(time)) return self.result;
  if (self.options.discoverers > 0 && !self.discovery) self.start_discovery();
  const std::string& state = self.demonstrations.state();
  if (self.discovery && !state.empty() && !std::ranges::contains(self.discovery->states(), state)) {
    self.discovery->add_state(state);
    self.lay_out();
  }
  if (self.typical_duration() > 0 && std::abs(time - self.last_time) > self.typical_duration())
    begin();
  self.last_time = time;

  Intention& result = self.result;
  self.demonstrations.hear(time * self.clock_scale(), values);
  std::ranges::fill(result.probabilities, 0.0F);
  result.continuation.clear();
  if (self.repertoire) self.consult_repertoire(time, values);
  if (self.discovery) self.consult_discovery(time, values);
  result.none =
      std::max(0.0F, 1 - std::reduce(result.probabilities.begin(), result.probabilities.end()));
  self.decision.update(time, result, self.options.threshold, self.typical_duration() / 12);
  self.decision.announce(result);
  return result;
}

void Forks::begin() {
  if (state_->repertoire) state_->repertoire->restart(true);
  if (state_->discovery) state_->discovery->restart();
  state_->demonstrations.cut();
  state_->decision.restart();
}

void Forks::follow(const Series& series,
                   const std::function<void(double, const Intention&)>& hear) {
  State& self = *state_;
  const std::vector<std::size_t> columns = self.columns_of(series);
  if (self.repertoire && !self.options.rate && series.times.empty() != self.counts_samples) {
    throw InputError(
        series.where,
        self.counts_samples
            ? "the series has times, and the model learned from samples at no known rate"
            : fmt::format("the series has no times, and the model learned at {:.4g} Hz", *rate()),
        self.counts_samples ? "Give the rate of the training series: --set rate=HZ."
                            : "Give the rate of this series: --set rate=HZ.");
  }
  begin();
  std::vector<double> values(columns.size());
  for (std::size_t i = 0; i < series.size(); ++i) {
    for (std::size_t channel = 0; channel < columns.size(); ++channel)
      values[channel] = series.sample(i)[columns[channel]];
    const double time = series.times.empty()
                            ? static_cast<double>(i) / self.options.rate.value_or(1)
                            : series.times[i];
    hear(time, step(time, values));
  }
}

void Forks::attend(const std::string& state) {
  state_->demonstrations.attend(state.starts_with('_') ? "" : state);
}

bool Forks::has_new_demonstrations() const { return state_->demonstrations.has_news; }

void Forks::consolidate(const Work& work) {
  if (!has_new_demonstrations()) return;
  state_->fit(work);
  state_->repertoire->restart(false);
}

const Intention& Forks::intention() const { return state_->result; }

std::optional<double> Forks::rate() const {
  if (!state_->repertoire || state_->counts_samples) return state_->options.rate;
  return 1 / state_->repertoire->pace().period();
}

std::size_t Forks::channels() const { return state_->channels; }

void Forks::save(Model& model) const {
  State& self = *state_;
  self.keep(Archive::writing(model));
  model.facts["intentions"] = self.result.names;
  model.facts["channels"] =
      self.channel_names.empty() ? Value(self.channels) : Value(self.channel_names);
  model.facts["movements"] = self.trained.size() + self.demonstrations.all().size();
  if (rate()) model.facts["rate"] = static_cast<float>(*rate());
  model.facts[rate() ? "typical_seconds" : "typical_samples"] =
      static_cast<float>(self.typical_duration());
}

void Forks::load(const Model& model) {
  auto loaded = std::make_unique<State>(State{state_->options, Random()});
  loaded->keep(Archive::reading(model));
  state_ = std::move(loaded);
}

}  // namespace attune
