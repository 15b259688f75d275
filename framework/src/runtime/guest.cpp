#include "runtime/guest.hpp"

namespace attune {

LocalGuest::LocalGuest(Host host, Component& component, Declaration declaration)
    : component_(component), declaration_(std::move(declaration)) {
  Host& added = scheduler_.add_host(std::move(host), component, declaration_);
  for (std::size_t i = 0; i < declaration_.outputs.size(); ++i) {
    const auto& output = declaration_.outputs[i];
    scheduler_.add_channel(output.name, output.type, &added, output.port)
        .receivers.push_back({nullptr, [this, i](const Envelope& sent) {
                                reaction_.published.push_back({i, sent.message});
                              }});
  }
}

Reaction LocalGuest::handle(const Event& event) {
  // In lock-step no timer is ever overdue. On a thread, those that are come first.
  for (auto due = scheduler_.next_alarm(); due && *due < event.time && event.cue != Cue::stop;
       due = scheduler_.next_alarm()) {
    act_on({Cue::timer, *due});
  }
  act_on(event);
  reaction_.alarm = scheduler_.next_alarm();
  reaction_.is_finished = scheduler_.is_finished();
  return std::exchange(reaction_, {});
}

void LocalGuest::act_on(const Event& event) {
  scheduler_.begin_moment(event.time);
  switch (event.cue) {
    case Cue::start:
      scheduler_.start();
      break;
    case Cue::message:
      declaration_.inputs.at(event.input).handler({event.message, event.time});
      break;
    case Cue::timer:
      scheduler_.fire_alarms();
      break;
    case Cue::hold:
    case Cue::release:
      component_.hold(event.cue == Cue::hold);
      break;
    case Cue::stop:
      component_.stop();
      for (const auto& metric : declaration_.metrics) reaction_.metrics.push_back(*metric.value);
      break;
    case Cue::save: {
      Model state;
      component_.save_state(state);
      reaction_.state = std::make_shared<const Model>(std::move(state));
      break;
    }
    case Cue::restore:
      component_.restore_state(*static_cast<const Model*>(event.message.get()));
      break;
    case Cue::ping:
      break;
  }
  scheduler_.settle();
}

}  // namespace attune
