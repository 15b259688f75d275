#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "attune/mailbox.hpp"
#include "attune/message.hpp"
#include "attune/registry.hpp"
#include "attune/settings.hpp"

namespace attune {

/// What a component has cost so far, on the wall clock. `run_until` measures none of it.
struct Load {
  std::string component;
  std::size_t calls = 0;
  Duration busy{};
  /// From when a message was sent, or a timer was due, until the component had dealt with it.
  Duration total_latency{};
  Duration worst_latency{};
  std::size_t dropped = 0;
};

/// An agent file, running inside another program.
///
/// The host supplies the time, with `run_until` or `step`, or hands over a thread, with `run_live`.
/// Subscribers are called on that thread. Bad input throws InputError. A component that fails
/// stops the agent, and throws RunError.
class ATTUNE_API Agent {
 public:
  static Agent load(const Registry& registry, const std::filesystem::path& file,
                    const Settings& settings = {});
  /// The same from YAML text. Its paths are relative to the working directory.
  static Agent parse(const Registry& registry, std::string_view yaml,
                     const Settings& settings = {});

  Agent(Agent&& other) noexcept;
  Agent& operator=(Agent&& other) noexcept;
  /// Stops the agent, and so the robot. Subscribers may still be called from here.
  ~Agent();

  /// Queues a message for one of the agent's inputs. Any thread may call it.
  template <Message T>
  void push(const std::string& input, T message) {
    push(input, message_type<T>(), std::make_shared<const T>(std::move(message)));
  }

  /// Calls back for each message of one of the agent's outputs, or of any `component.output`.
  template <Message T>
  void subscribe(const std::string& output, std::function<void(const T&)> callback) {
    subscribe(output, message_type<T>(), [callback = std::move(callback)](const Envelope& sent) {
      callback(*static_cast<const T*>(sent.message.get()));
    });
  }

  /// The same for a host that polls.
  template <Message T>
  Mailbox<T> mailbox(const std::string& output) {
    return Mailbox<T>(open_mailbox(output, message_type<T>()));
  }

  /// Delivers what was pushed, at the present time, and then runs everything up to `time`. All of
  /// it happens on this thread, so the same inputs give the same outputs as in a scenario.
  void run_until(Time time);

  /// The same for a control loop. It starts no more work once `budget` of wall time is spent, and
  /// components marked `thread: true` run beside it. Returns whether it reached `time`; if not,
  /// the next step carries on.
  bool step(Time time, Duration budget);

  /// Follows the wall clock until `interrupt` is called or the run ends, then stops.
  void run_live();
  /// Makes any of these three return soon, now and from now on. Any thread may call it.
  void interrupt();

  /// Lets each component stop, and delivers its last messages. The agent runs no more.
  void stop();

  /// Writes all that it has learned while running, for `Settings::state`. Call it between steps,
  /// or after `stop`.
  void save_state(const std::filesystem::path& file);

  /// Records its inputs and every output until it stops. Call it before the agent first runs.
  void record(const std::filesystem::path& file);

  Time now() const;
  std::map<std::string, double> metrics() const;
  /// For each input, how many pushed messages were dropped because its queue was full.
  std::map<std::string, std::size_t> dropped() const;
  /// By component. Any thread may call it, and `dropped`.
  std::vector<Load> loads() const;

  // For hosts that learn of the types only as they run.

  /// A type is null where nothing is linked that could tell it.
  using Ports = std::map<std::string, const MessageType*>;
  Ports inputs() const;
  /// Its own, and each `component.output`.
  Ports outputs() const;
  void push(const std::string& input, const MessageType& type, std::shared_ptr<const void> message);
  void subscribe(const std::string& output, const MessageType& type,
                 const std::function<void(const Envelope&)>& callback);

 private:
  struct State;
  explicit Agent(std::unique_ptr<State> state);
  AnyMailbox open_mailbox(const std::string& output, const MessageType& type);

  std::unique_ptr<State> state_;
};

}  // namespace attune
