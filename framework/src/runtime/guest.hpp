#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attune/model.hpp"
#include "attune/settings.hpp"
#include "config/blueprint.hpp"
#include "runtime/part.hpp"
#include "runtime/scheduler.hpp"

namespace attune {

ATTUNE_CHOICE(Cue, start, message, timer, hold, release, stop, save, restore, ping);

/// One thing for a component to do.
struct Event {
  Cue cue = Cue::ping;
  Time time{};
  std::size_t input = 0;
  std::shared_ptr<const void> message;  ///< For that input. To restore, a Model.
};

/// All that came of an event.
struct Reaction {
  struct Published {
    std::size_t output = 0;
    std::shared_ptr<const void> message;
  };

  std::vector<Published> published;
  std::optional<Time> alarm;  ///< When its next timer is due.
  bool is_finished = false;
  std::vector<double> metrics;  ///< After it has stopped.
  std::shared_ptr<const Model> state;
};

/// A component's other process has died, or cannot be reached.
class ATTUNE_API PeerLost : public RunError {
 public:
  using RunError::RunError;
};

/// A component that runs outside the scheduler that it belongs to, one event at a time.
class ATTUNE_API Guest {
 public:
  virtual ~Guest() = default;
  /// Throws what the component throws, or PeerLost.
  virtual Reaction handle(const Event& event) = 0;
  /// Waits a moment for its process to join. Returns whether it has.
  virtual bool has_joined() { return true; }
  /// Where a process may join, if it needs one.
  virtual std::string endpoint() const { return {}; }
};

/// Runs the component in this process, on a scheduler of its own.
class ATTUNE_API LocalGuest : public Guest {
 public:
  LocalGuest(Host host, Component& component, Declaration declaration);
  Reaction handle(const Event& event) override;

 private:
  void act_on(const Event& event);

  Component& component_;
  Declaration declaration_;
  Scheduler scheduler_;
  Reaction reaction_;
};

/// Reaches components in other processes. It is a library of its own, with the only sockets.
class ATTUNE_API Transport {
 public:
  virtual ~Transport() = default;
  /// Throws InputError unless a component may be placed `at` there, with these settings.
  virtual void check(const std::string& at, const Settings& settings) const = 0;
  /// Opens the endpoint.
  virtual std::unique_ptr<Guest> place(const Part& part, const Host& host, const std::string& at,
                                       const Settings& settings) const = 0;
};

}  // namespace attune
