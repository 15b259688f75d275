#include "attune/agent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "runtime/inbox.hpp"
#include "runtime/saved_state.hpp"
#include "runtime/taping.hpp"
#include "runtime/wakeup.hpp"

namespace attune {

using Clock = Meter::Clock;

struct Agent::State {
  State(const Registry& registry, Value root, const Settings& settings)
      : capacity(std::max<std::size_t>(settings.queue_capacity, 1)),
        inbox(capacity),
        system(registry, Assembly(registry, std::move(root), settings), settings, {}) {
    const auto& terminals = system.assembly.wiring.terminals;
    for (std::size_t i = 0; i < terminals.size(); ++i) {
      if (terminals[i].is_outermost() && terminals[i].is_source()) {
        inputs[terminals[i].end.name] = &system.channel(i);
      }
    }
    system.scheduler.must_pause = [this] {
      // A step always does something, so that even too small a budget gets there in the end.
      const bool is_spent = deadline && std::exchange(has_worked, true) && Clock::now() > *deadline;
      return is_spent || is_interrupted.load(std::memory_order_relaxed);
    };
  }

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    try {
      stop();
    } catch (...) {  // NOLINT(bugprone-empty-catch): a host that wants the error calls stop().
    }
  }

  /// The first way in which it is run decides whether placed components are waited for.
  void begin(bool in_real_time) {
    if (!std::exchange(has_begun, true) && in_real_time) {
      system.run_apart(capacity, [this] { wakeup.ring(); });
    }
  }

  /// Finishes what an earlier step left, takes in what was pushed, and runs on to `time`.
  bool run_until(Time time) {
    if (unreached && !advance(*unreached)) return false;
    system.collect();
    inbox.empty_into(system.scheduler);
    return advance(time);
  }

  bool advance(Time time) {
    unreached = time;
    if (!system.scheduler.run_until(time)) return false;
    unreached.reset();
    if (!system.scheduler.is_finished()) system.scheduler.idle_until(time);
    if (taping) taping->recorder().idle_until(system.scheduler.now());
    return true;
  }

  void stop() {
    std::exception_ptr failure;
    try {
      system.scheduler.stop();
    } catch (...) {
      failure = std::current_exception();
    }
    if (const auto tape = std::move(taping)) tape->close();
    if (failure) std::rethrow_exception(failure);
  }

  std::size_t capacity;
  Wakeup wakeup;
  Inbox inbox;
  System system;
  std::map<std::string, Channel*> inputs;
  std::unique_ptr<Taping> taping;

  bool has_begun = false;
  std::optional<Time> unreached;
  std::optional<Clock::time_point> deadline;
  bool has_worked = false;
  std::atomic<bool> is_interrupted = false;
};

namespace {

void require_type(const Channel& channel, const MessageType& type) {
  if (channel.type != nullptr && !same_type(*channel.type, type)) {
    throw InputError(
        {}, fmt::format("'{}' carries {}, not {}", channel.name, channel.type->name, type.name),
        "Use that type.");
  }
}

}  // namespace

Agent Agent::load(const Registry& registry, const std::filesystem::path& file,
                  const Settings& settings) {
  return Agent(std::make_unique<State>(registry, read_yaml(file), settings));
}

Agent Agent::parse(const Registry& registry, std::string_view yaml, const Settings& settings) {
  return Agent(std::make_unique<State>(registry, parse_yaml(yaml, "agent"), settings));
}

Agent::Agent(std::unique_ptr<State> state) : state_(std::move(state)) {}
Agent::Agent(Agent&& other) noexcept = default;
Agent& Agent::operator=(Agent&& other) noexcept = default;
Agent::~Agent() = default;

void Agent::push(const std::string& input, const MessageType& type,
                 std::shared_ptr<const void> message) {
  const auto found = state_->inputs.find(input);
  if (found == state_->inputs.end()) {
    throw InputError({}, fmt::format("the agent has no input '{}'", input),
                     suggest(input, names_of(state_->inputs)));
  }
  require_type(*found->second, type);
  state_->inbox.push(*found->second, std::move(message));
  state_->wakeup.ring();
}

void Agent::subscribe(const std::string& output, const MessageType& type,
                      const std::function<void(const Envelope&)>& callback) {
  for (const Wiring::Terminal& terminal : state_->system.assembly.wiring.terminals) {
    if (terminal.end.direction != Direction::out || terminal.end.name != output) continue;
    for (const std::size_t source : terminal.sources) {
      Channel& channel = state_->system.channel(source);
      require_type(channel, type);
      if (channel.type == nullptr) channel.type = &type;  // An input that only passes through.
      channel.receivers.push_back({nullptr, callback});
    }
    return;
  }
  throw InputError({}, fmt::format("the agent has no output '{}'", output),
                   suggest(output, names_of(outputs())));
}

AnyMailbox Agent::open_mailbox(const std::string& output, const MessageType& type) {
  const AnyMailbox mailbox(state_->capacity);
  subscribe(output, type, [mailbox](const Envelope& sent) { mailbox.put(sent); });
  return mailbox;
}

Agent::Ports Agent::inputs() const {
  Ports ports;
  for (const auto& [name, channel] : state_->inputs) ports[name] = channel->type;
  return ports;
}

Agent::Ports Agent::outputs() const {
  Ports ports;
  const auto& terminals = state_->system.assembly.wiring.terminals;
  for (const Wiring::Terminal& port : terminals) {
    if (port.end.direction != Direction::out) continue;
    ports[port.end.name] = port.sources.empty() ? nullptr : terminals[port.sources.front()].type;
  }
  return ports;
}

void Agent::run_until(Time time) {
  state_->begin(false);
  state_->deadline.reset();
  state_->system.scheduler.origin.reset();
  state_->run_until(time);
}

bool Agent::step(Time time, Duration budget) {
  const auto began = Clock::now();
  state_->begin(true);
  state_->deadline = began + std::min<Duration>(budget, 24 * 3600s);
  state_->has_worked = false;
  state_->system.measure(began - time);
  return state_->run_until(time);
}

void Agent::run_live() {
  State& state = *state_;
  Scheduler& scheduler = state.system.scheduler;
  const auto origin = Clock::now() - now();
  const Time end = state.system.assembly.scenario.duration.value_or(Time::max());
  state.begin(true);
  state.deadline.reset();
  state.system.measure(origin);
  while (!state.is_interrupted) {
    // Catch up first, so that what was pushed is stamped with the time at which it is seen.
    state.advance(std::min<Time>(Clock::now() - origin, end));
    state.run_until(now());
    if (scheduler.is_finished() || now() >= end) break;
    const Time chunk_due = state.taping ? state.taping->recorder().due() : end;
    state.wakeup.sleep_until(
        origin + std::min({scheduler.next_alarm().value_or(now() + 3600s), chunk_due, end}));
  }
  stop();
}

void Agent::interrupt() {
  state_->is_interrupted = true;
  state_->wakeup.ring();
}

void Agent::stop() { state_->stop(); }

void Agent::save_state(const std::filesystem::path& file) {
  gather_state(state_->system).write(file);
}

void Agent::record(const std::filesystem::path& file) {
  if (state_->has_begun || state_->taping) {
    throw std::logic_error("an agent is recorded once, from before it first runs");
  }
  create_folder(file.parent_path());
  state_->taping = std::make_unique<Taping>(state_->system, file);
}

Time Agent::now() const { return state_->system.scheduler.now(); }

std::map<std::string, double> Agent::metrics() const {
  std::map<std::string, double> values;
  for (const auto& [name, metric] : state_->system.assembly.metrics) values[name] = *metric->value;
  return values;
}

std::map<std::string, std::size_t> Agent::dropped() const {
  std::map<std::string, std::size_t> counts;
  for (const auto& [name, channel] : state_->inputs) counts[name] = state_->inbox.dropped(*channel);
  return counts;
}

std::vector<Load> Agent::loads() const {
  std::vector<Load> loads;
  for (const Meter& meter : state_->system.meters) loads.push_back(meter.load());
  return loads;
}

}  // namespace attune
