#include "bank.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <cstring>

#include "neural/symmetric.hpp"

namespace attune::intention {
namespace {

double log_uniform(double low, double high, Random& random) {
  return low * std::pow(std::max(high / low, 1.0), random.uniform());
}

std::size_t whole_log_uniform(double low, double high, Random& random) {
  return static_cast<std::size_t>(log_uniform(low, high, random));
}

/// Brings out small differences between channels that move together, such as a thumb and its
/// hand. This is ZCA whitening, held back so that it does not magnify noise.
neural::RidgeReadout decorrelation(const std::vector<Example>& examples) {
  const std::size_t channels = examples.front().signal.channels;
  if (channels == 1) return {};
  const auto width = static_cast<std::ptrdiff_t>(channels);
  std::vector<float> covariance(channels * channels);
  for (const auto& [signal, intention] : examples) {
    const neural::MatrixView<const float> rows{signal.values.data(),
                                               static_cast<std::ptrdiff_t>(signal.size()), width};
    gemm(rows.transposed(), rows, {covariance.data(), width, width},
         1 / static_cast<float>(signal.size() * examples.size()), 1);
  }
  neural::PrincipalAxes axes({covariance.data(), width, width});
  for (std::size_t i = 0; i < axes.directions.size(); ++i)
    axes.directions[i] *= std::pow(axes.variances[i / channels] + 0.02F, -0.25F);
  const neural::MatrixView<const float> scaled{axes.directions.data(), width, width};
  neural::RidgeReadout inverse_root{covariance, std::vector<float>(channels)};
  gemm(scaled.transposed(), scaled, {inverse_root.weights.data(), width, width});
  return inverse_root;
}

}  // namespace

Bank::Bank(const std::vector<Example>& examples, std::size_t forks, std::size_t length,
           Random random, const Work& work)
    : length_(length), decorrelation_(decorrelation(examples)) {
  fit_slope_gains(examples);
  reservoir_ =
      neural::Reservoir::make({.units = 256,
                               .inputs = 2 * channels(),
                               .spectral_radius = 0.8,
                               .input_scale = 0.5,
                               .bias_scale = 0.5,
                               .inputs_heard = 2,
                               .slowest_leak = std::min(1.0, 3 / static_cast<double>(length))},
                              random);
  std::vector<Comb> combs((forks + comb_size - 1) / comb_size);
  for (Comb& comb : combs) {
    comb = draw_comb(random);
    for (const Tap tap : comb) taps_.push_back(static_cast<std::uint32_t>(place(tap)));
  }
  tuning_.resize(combs.size() * comb_size * row_count);

  std::vector<std::vector<std::size_t>> forks_of(examples.size());
  for (std::size_t fork = 0; fork < size(); ++fork)
    forks_of[random.index(examples.size())].push_back(fork);
  work.for_each(examples.size(), [&](std::size_t example) {
    if (forks_of[example].empty()) return;
    const Signal& signal = examples[example].signal;
    Signal sources{2 * channels() + reservoir_.units};
    State state = rest();
    for (; state.steps < signal.size(); ++state.steps) {
      listen(signal[state.steps], state);
      sources.append(state.inputs);
      sources.append(std::span(state.reservoir).first(reservoir_.units));
    }
    for (const std::size_t fork : forks_of[example])
      tune(fork, combs[fork / comb_size], sources, random.fork(fork));
  });
}

void Bank::widen(std::span<const float> signal, std::span<float> channels) const {
  std::ranges::copy(signal, channels.begin());
  decorrelation_.apply(signal, channels.subspan(signal.size(), decorrelation_.bias.size()));
}

/// For each channel, the factor that gives its steps a mean square of one.
void Bank::fit_slope_gains(const std::vector<Example>& examples) {
  const std::size_t width = examples.front().signal.channels + decorrelation_.bias.size();
  std::vector<double> squares(width);
  std::vector<float> before(width);
  std::vector<float> now(width);
  double count = 0;
  for (const auto& [signal, intention] : examples) {
    widen(signal[0], before);
    for (std::size_t step = 1; step < signal.size(); ++step, ++count) {
      widen(signal[step], now);
      for (std::size_t i = 0; i < width; ++i) squares[i] += std::pow(now[i] - before[i], 2);
      now.swap(before);
    }
  }
  for (const double sum : squares)
    slope_gains_.push_back(sum > 1e-9 ? static_cast<float>(std::sqrt(count / sum)) : 1);
}

std::size_t Bank::line_depth(std::size_t source) const {
  return source < 2 * channels() ? length_ + taps_per_fork + 1 : length_ / 8 + 2;
}

std::size_t Bank::place(Tap tap) const {
  const std::size_t inputs = std::min(tap.source, 2 * channels());
  return inputs * line_depth(0) + (tap.source - inputs) * line_depth(tap.source) + tap.delay;
}

/// Half of the combs read the reservoir, and half the past of one or two channels, at even spaces.
Bank::Comb Bank::draw_comb(Random& random) const {
  const auto length = static_cast<double>(length_);
  const std::size_t first_source = random.chance(0.7) ? channels() : 0;
  const std::size_t target = first_source + random.index(channels());
  Comb comb;
  comb.back() = {target, 0};
  if (random.chance(0.5)) {
    const std::size_t horizon = whole_log_uniform(1, length / 8 + 1, random);
    for (std::size_t i = 0; i < taps_per_fork; ++i)
      comb[i] = {2 * channels() + random.index(reservoir_.units), horizon};
    return comb;
  }
  const std::size_t spacing = whole_log_uniform(1, length / taps_per_fork + 1, random);
  const std::size_t other = random.chance(0.5) ? first_source + random.index(channels()) : target;
  for (std::size_t i = 0; i < taps_per_fork; ++i)
    comb[i] = {random.chance(0.5) ? target : other, (i + 1) * spacing};
  return comb;
}

void Bank::tune(std::size_t fork, const Comb& comb, const Signal& sources, Random random) {
  constexpr int taps = taps_per_fork;
  using Values = Eigen::Matrix<double, taps + 1, 1>;
  const auto values_at = [&](std::size_t step) {
    Values values;
    for (int i = 0; i <= taps; ++i)
      values[i] = sources[step - std::min(step, comb[i].delay)][comb[i].source];
    return values;
  };
  const auto length = static_cast<double>(length_);
  const std::size_t count =
      std::min(sources.size(), whole_log_uniform(std::max(4.0, length / 10), length / 2, random));
  // Drawn by its middle, or few snippets would cover the start, which matters most.
  const std::size_t middle = random.index(sources.size());
  const std::size_t first = std::min(middle - std::min(middle, count / 2), sources.size() - count);

  Values mean = Values::Zero();
  Eigen::Matrix<double, taps + 1, taps + 1> covariance = decltype(covariance)::Zero();
  for (std::size_t step = first; step < first + count; ++step) {
    const Values values = values_at(step);
    mean += values / count;
    covariance += values.lazyProduct(values.transpose()) / count;
  }
  covariance -= mean.lazyProduct(mean.transpose());

  // The snippet leaves some mixtures of taps free. There the weights fall back on random ones, not
  // on zero, so that the fork is out of tune with whatever the snippet lacks.
  const double ridge = log_uniform(0.01, 1, random) * (covariance.trace() / taps + 1e-3);
  Eigen::Matrix<double, taps, 1> fallback;
  for (double& weight : fallback) weight = random.normal(0, 0.5);
  Eigen::Matrix<double, taps, taps> gram = covariance.topLeftCorner<taps, taps>();
  gram.diagonal().array() += ridge;
  Values weights;
  weights << gram.llt().solve(covariance.topRightCorner<taps, 1>() + ridge * fallback), -1;
  const double offset = -weights.dot(mean);
  const auto error_at = [&](std::size_t step) { return weights.dot(values_at(step)) + offset; };

  double typical_error = 0;
  constexpr int probes = 16;
  for (int probe = 0; probe < probes; ++probe)
    typical_error += std::abs(error_at(random.index(sources.size()))) / probes;

  float* rows = &tuning_[fork / comb_size * comb_size * row_count + fork % comb_size];
  const auto set = [&](std::size_t row, double value) {
    rows[row * comb_size] = static_cast<float>(value);
  };
  for (int i = 0; i < taps; ++i) set(first_weight + i, weights[i]);
  set(bias, offset);
  set(threshold, error_at(random.index(sources.size())));
  set(leak, std::min(1.0, 6 / static_cast<double>(count)));
  set(gain, 1 / (typical_error * std::exp(random.normal(0, 0.7)) + 0.01));
}

Bank::State Bank::rest() const {
  return {.reservoir = reservoir_.rest(),
          .inputs = std::vector<float>(2 * channels()),
          .line = std::vector<float>(place({2 * channels() + reservoir_.units, 0})),
          .traces = std::vector<float>(trace_count * size())};
}

void Bank::listen(std::span<const float> signal, State& state) const {
  if (state.steps == 0) std::ranges::fill(state.reservoir, 0.0F);
  const std::span values = std::span(state.inputs).first(channels());
  const std::span slopes = std::span(state.inputs).last(channels());
  std::ranges::copy(values, slopes.begin());
  widen(signal, values);
  for (std::size_t i = 0; i < channels(); ++i)
    slopes[i] = state.steps == 0 ? 0 : slope_gains_[i] * (values[i] - slopes[i]);
  reservoir_.step(state.inputs, state.reservoir);
}

void Bank::step(std::span<const float> signal, State& state) const {
  listen(signal, state);
  // One shift delays every source. What spills into the next source's head is overwritten.
  float* head = state.line.data();
  std::memmove(head + 1, head, (state.line.size() - 1) * sizeof(float));
  const auto feed = [&](std::span<const float> sources, std::size_t depth) {
    for (const float value : sources) {
      *head = value;
      if (state.steps == 0) std::fill_n(head, depth, value);
      head += depth;
    }
  };
  feed(state.inputs, line_depth(0));
  feed(std::span(state.reservoir).first(reservoir_.units), line_depth(2 * channels()));

  if (state.steps == 0) std::ranges::fill(state.traces, 0.0F);
  const float onset_rate = 1 / static_cast<float>(++state.steps);
  const float recent_rate = std::min(1.0F, 2 / static_cast<float>(length_));
  resonate({taps_, tuning_.data(), state.line.data(), state.traces, onset_rate,
            1 / static_cast<float>(length_), std::max(onset_rate, recent_rate),
            1 - recent_rate / 2});
}

std::span<const float> Bank::since_onset(const State& state) const {
  return std::span(state.traces).first(recent_mean * size());
}

std::span<const float> Bank::recent(const State& state) const {
  return std::span(state.traces)
      .subspan(responsibility * size(), (integrated_error - responsibility) * size());
}

void Bank::keep(const Archive& archive, std::size_t signal_channels) {
  archive.count("length", length_, 1, 100'000);
  const std::size_t copies = signal_channels == 1 ? 0 : signal_channels;
  (archive / "decorrelation").keep(decorrelation_, copies, copies);
  archive.list("slope_gains", slope_gains_, signal_channels + copies);
  (archive / "reservoir").keep(reservoir_, 2 * channels());
  archive.indices("taps", taps_, place({2 * channels() + reservoir_.units, 0}));
  archive.list("tuning", tuning_, taps_.size() / (taps_per_fork + 1) * comb_size * row_count);
}

void Bank::keep(const Archive& archive, State& state) const {
  if (archive.is_reading()) state = rest();
  archive.number("steps", state.steps);
  archive.list("reservoir", state.reservoir, state.reservoir.size());
  archive.list("inputs", state.inputs, state.inputs.size());
  archive.list("line", state.line, state.line.size());
  archive.list("traces", state.traces, state.traces.size());
}

}  // namespace attune::intention
