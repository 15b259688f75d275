#pragma once

#include <deque>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "attune/options.hpp"
#include "attune/ports.hpp"
#include "attune/random.hpp"
#include "attune/views.hpp"
#include "attune/work.hpp"

namespace attune {

class Declaration;
class Model;

/// A part of an agent, a world or a scorer. It knows no other component, clock or random source.
///
/// Its life: a cheap default constructor, `declare`, the options are set, `prepare`, a Learner's
/// model is loaded, `restore_state`, `start`, handlers one at a time, `stop`. An exception from any
/// of them ends the run with the component's name: as bad input if it is an InputError, else as a
/// failure.
class ATTUNE_API Component {
 public:
  Component() = default;
  Component(const Component&) = delete;
  Component& operator=(const Component&) = delete;
  virtual ~Component() = default;

  /// Names the options, ports, timers, metrics and views. It does nothing else.
  virtual void declare(Declaration& self) = 0;

  /// Reads the files that options name, and checks options against each other. `attune check`
  /// calls it too, so slow work belongs in `start`.
  virtual void prepare() {}

  /// Time zero. The protected methods work from here on.
  virtual void start() {}

  /// The run is ending, perhaps because some component failed. What is published here still
  /// arrives: stop the motors, and settle the metrics.
  virtual void stop() {}

  /// Puts in what it has learned while running and should still know tomorrow, if anything.
  virtual void save_state(Model& /*state*/) const {}
  /// Takes that back, in a later run. It is not called if nothing was saved.
  virtual void restore_state(const Model& /*state*/) {}

  /// In a live run, a component in another process has gone missing, or all are back. Whatever
  /// moves must stand still meanwhile.
  virtual void hold(bool /*is_held*/) {}

 protected:
  Time now() const;
  /// A stream of the component's own, from the run's seed and its name within its agent.
  Random& random();
  /// The threads and progress display that the run allows.
  const Work& work() const;
  /// Ends the run, once the messages of this moment have arrived.
  void finish();
  /// A file in the run's folder, closed and checked when the run ends. Without a folder, what is
  /// written goes nowhere.
  std::ostream& result_file(const std::string& name);
  /// Counts what a device or a network lost before the component could take it.
  void count_dropped(std::size_t count);

 private:
  friend class Scheduler;
  Host& host() const;
  Host* host_ = nullptr;
};

/// A component's account of itself. Every name is in snake_case.
class ATTUNE_API Declaration : public Options {
 public:
  struct Port {
    std::string name;
    std::string help;
    const MessageType* type = nullptr;
  };

  struct InputEntry : Port {
    /// It may be left unlinked.
    void optional() { is_optional = true; }

    std::function<void(const Envelope&)> handler;
    bool is_optional = false;
  };

  struct OutputEntry : Port {
    /// It tells what no sensor could. Scorers may read it, and a link into an agent is refused.
    void truth() { is_truth = true; }

    OutputPort* port = nullptr;
    bool is_truth = false;
  };

  struct MetricEntry {
    std::string name;
    std::string help;
    const double* value = nullptr;
  };

  struct ViewEntry {
    std::string title;
    View* view = nullptr;
  };

  explicit Declaration(Component& component) : component_(&component) {}

  /// What the component does, in one sentence.
  void about(std::string sentence) { summary = std::move(sentence); }

  /// An input that calls a method for each message.
  template <class Self, Message T>
  InputEntry& input(std::string name, void (Self::*handler)(const T&), std::string help) {
    return add_input({std::move(name), std::move(help), &message_type<T>()},
                     [self = static_cast<Self*>(component_), handler](const Envelope& envelope) {
                       (self->*handler)(*static_cast<const T*>(envelope.message.get()));
                     });
  }

  /// The same, for a method that keeps the message or needs its stamp.
  template <class Self, Message T>
  InputEntry& input(std::string name, void (Self::*handler)(const Stamped<T>&), std::string help) {
    return add_input({std::move(name), std::move(help), &message_type<T>()},
                     [self = static_cast<Self*>(component_), handler](const Envelope& envelope) {
                       (self->*handler)(unwrap<T>(envelope));
                     });
  }

  /// An input that only keeps its latest message.
  template <Message T>
  InputEntry& input(std::string name, Stamped<T>& latest, std::string help) {
    return add_input({std::move(name), std::move(help), &message_type<T>()},
                     [&latest](const Envelope& envelope) { latest = unwrap<T>(envelope); });
  }

  template <Message T>
  OutputEntry& output(std::string name, Output<T>& port, std::string help) {
    return add_output({std::move(name), std::move(help), &message_type<T>()}, port);
  }

  template <class Self>
  void timer(Timer& timer, void (Self::*handler)()) {
    timer.handler_ = [self = static_cast<Self*>(component_), handler] { (self->*handler)(); };
    timers.push_back(&timer);
  }

  /// A number that is read after `stop`. If several components have a metric of one name, each
  /// is known as `component.name`.
  void metric(std::string name, const double& value, std::string help);

  void view(std::string title, View& view);

  std::string summary;
  std::deque<InputEntry> inputs;
  std::deque<OutputEntry> outputs;
  std::vector<Timer*> timers;
  std::vector<MetricEntry> metrics;
  std::vector<ViewEntry> views;

 private:
  template <Message T>
  static Stamped<T> unwrap(const Envelope& envelope) {
    return {std::static_pointer_cast<const T>(envelope.message), envelope.stamp};
  }

  InputEntry& add_input(Port port, std::function<void(const Envelope&)> handler);
  OutputEntry& add_output(Port port, OutputPort& output);

  Component* component_;
};

}  // namespace attune
