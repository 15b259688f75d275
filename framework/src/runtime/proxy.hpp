#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "runtime/guest.hpp"
#include "runtime/worker.hpp"

namespace attune {

/// Takes a guest's place in the scheduler.
///
/// It waits for the reaction to each event, so results are those of a component that is not
/// placed, until `run_apart` gives the guest a thread.
class Proxy : public Component {
 public:
  /// Turns the declaration's ports, timers and metrics into the proxy's own.
  Proxy(std::unique_ptr<Guest> guest, Declaration& declaration, Host host);

  /// Before the start. `on_news` is called from the other thread.
  void run_apart(std::size_t capacity, std::function<void()> on_news);
  /// Has the scheduler deliver what the other thread has made.
  void collect();
  bool is_missing() const { return worker_ && worker_->is_missing(); }
  /// When time zero was on the wall clock.
  Meter::Clock::time_point origin;

  void declare(Declaration& /*self*/) override {}
  void start() override;
  void stop() override;
  void hold(bool is_held) override;
  void save_state(Model& state) const override;
  void restore_state(const Model& state) override;

 private:
  struct AnyOutput : OutputPort {
    using OutputPort::send;
  };

  void pass(Event event);
  void ring() { pass({Cue::timer, now()}); }
  void apply(Reaction reaction);
  void take_news();
  void wait_for_peer();

  std::unique_ptr<Guest> guest_;
  Host about_;
  std::deque<AnyOutput> outputs_;
  std::vector<double> metrics_;
  Timer alarm_;
  std::optional<Time> alarm_time_;
  Timer news_;
  std::shared_ptr<const Model> first_state_;
  bool has_started_ = false;
  std::optional<Worker::Setup> setup_;
  std::unique_ptr<Worker> worker_;
};

}  // namespace attune
