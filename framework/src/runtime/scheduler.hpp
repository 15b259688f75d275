#pragma once

#include <deque>
#include <exception>
#include <optional>
#include <queue>
#include <string>
#include <vector>

#include "attune/component.hpp"
#include "runtime/meter.hpp"

namespace attune {

class ResultFiles;
class Scheduler;

/// What a running component sees of its run.
struct Host {
  std::string name;
  Random random;
  const Work* work = nullptr;
  ResultFiles* files = nullptr;
  Meter* meter = nullptr;
  bool is_in_agent = true;  ///< Else it belongs to a scenario's world.

  Component* component = nullptr;
  Scheduler* scheduler = nullptr;
  std::size_t rank = 0;
  bool runs_apart = false;  ///< On another thread, without being waited for.
  bool has_started = false;
  bool has_failed = false;
};

struct Receiver {
  Host* host = nullptr;  ///< Null for the recorder and for an embedding program.
  std::function<void(const Envelope&)> handler;
  const Channel* entry = nullptr;  ///< The agent's input that the handler queues it for, if any.
};

/// A source of messages, and all who get them.
struct Channel {
  std::string name;
  const MessageType* type = nullptr;
  std::vector<Receiver> receivers;

  Host* sender = nullptr;  ///< Null for an input from outside.
  Scheduler* scheduler = nullptr;
  std::uint64_t sender_order = 0;
  std::uint64_t last_step = 0;  ///< When it last carried a message.
};

/// Runs components in logical time, in an order that depends only on their names.
///
/// At each moment the timers that are due fire first. A message that is published in one microstep
/// arrives in the next, ordered by sender and then by the order of sending. Time moves on once no
/// message is left. Simulated, live and embedded runs differ only in who calls `run_until`.
///
/// What enters an agent from outside waits until the agent is at rest, and goes in one message at a
/// time. So an agent's outputs depend only on the times and the order of its inputs.
class ATTUNE_API Scheduler {
 public:
  Scheduler() = default;
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// Add them in the order of their names.
  Host& add_host(Host host, Component& component, const Declaration& declaration);
  /// `sender` and `port` are null for an input from outside.
  Channel& add_channel(std::string name, const MessageType* type, Host* sender, OutputPort* port);

  /// Starts the components if need be, then runs all that is due up to `limit`, or until one of
  /// them finishes the run. If one throws, all are stopped and the error names it.
  /// Returns false if `must_pause` cut it short.
  bool run_until(Time limit);

  /// Calls each component's `stop`, once, and delivers what they publish.
  void stop();

  /// Tells every component to stand still, or that it need not.
  void hold(bool is_held);

  void post(Channel& channel, std::shared_ptr<const void> message);
  /// Queues a message for one of an agent's inputs. `depth` is how many microsteps led up to it.
  void enter(Channel& input, std::shared_ptr<const void> message, std::uint64_t depth);
  std::uint64_t depth() const { return step_ - moment_step_; }
  void set_alarm(Timer& timer, Duration delay);
  void finish() { is_finished_ = true; }

  Time now() const { return now_; }
  const Time& clock() const { return now_; }
  bool is_finished() const { return is_finished_; }
  std::optional<Time> next_alarm();
  /// Moves the clock on to where nothing was due.
  void idle_until(Time time) { now_ = std::max(now_, time); }

  // The single moves, for running one component to the beat of another scheduler.
  void begin_moment(Time time) {
    idle_until(time);
    moment_step_ = step_;
  }
  void start();
  void fire_alarms();
  void settle();

  /// Asked before each microstep, if it is set.
  std::function<bool()> must_pause;
  /// When time zero was on the wall clock. While it is set, each call is timed.
  std::optional<Meter::Clock::time_point> origin;

 private:
  struct Letter {
    std::uint64_t order;
    Channel* channel;
    Envelope envelope;
  };

  struct Entrant {
    Channel* input;
    std::shared_ptr<const void> message;
    std::uint64_t depth;
  };

  struct Alarm {
    Time time;
    std::size_t rank;
    std::uint64_t setting;
    Timer* timer;
    auto operator<=>(const Alarm&) const = default;
  };

  /// If `action` throws, stops all the components, and names the one that failed.
  void stop_on_failure(const auto& action);
  bool advance(Time limit);
  void admit();
  void deliver();
  void call(Host* host, const auto& handler);
  void count_step();
  [[noreturn]] void refuse_endless_loop();
  std::exception_ptr blame_active_host();

  std::deque<Host> hosts_;
  std::deque<Channel> channels_;
  std::vector<Letter> arriving_;
  std::vector<Letter> posted_;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
  std::vector<Alarm> due_;
  std::deque<Entrant> entering_;
  std::vector<Alarm> deferred_;  ///< The world's, until the agents have taken what it sent them.

  Time now_{};
  std::uint64_t step_ = 0;         ///< Microsteps since the run began.
  std::uint64_t moment_step_ = 0;  ///< `step_` when this moment began.
  std::uint64_t settings_ = 0;
  Host* active_ = nullptr;
  bool has_started_ = false;
  bool is_finished_ = false;
  bool is_paused_ = false;
  bool has_stopped_ = false;
};

}  // namespace attune
