#include "runtime/proxy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace attune {
namespace {

/// How long a run in lock-step waits for a process to join.
constexpr auto patience = 60s;

}  // namespace

Proxy::Proxy(std::unique_ptr<Guest> guest, Declaration& declaration, Host host)
    : guest_(std::move(guest)),
      about_(std::move(host)),
      outputs_(declaration.outputs.size()),
      metrics_(declaration.metrics.size(), std::numeric_limits<double>::quiet_NaN()) {
  for (std::size_t i = 0; i < declaration.inputs.size(); ++i) {
    declaration.inputs[i].handler = [this, i](const Envelope& sent) {
      pass({Cue::message, sent.stamp, i, sent.message});
    };
  }
  for (std::size_t i = 0; i < outputs_.size(); ++i) declaration.outputs[i].port = &outputs_[i];
  for (std::size_t i = 0; i < metrics_.size(); ++i) declaration.metrics[i].value = &metrics_[i];
  Declaration own(*this);
  own.timer(alarm_, &Proxy::ring);
  own.timer(news_, &Proxy::take_news);
  declaration.timers = own.timers;
}

void Proxy::run_apart(std::size_t capacity, std::function<void()> on_news) {
  setup_.emplace(Worker::Setup{about_, capacity, std::move(on_news), first_state_});
}

void Proxy::restore_state(const Model& state) {
  first_state_ = std::make_shared<const Model>(state);
}

void Proxy::start() {
  has_started_ = true;
  if (setup_) {
    worker_ = std::make_unique<Worker>(*guest_, *setup_);
    return;
  }
  wait_for_peer();
  if (first_state_) pass({Cue::restore, {}, 0, first_state_});
  pass({Cue::start, now()});
}

void Proxy::wait_for_peer() {
  const auto limit = Meter::Clock::now() + patience;
  while (!guest_->has_joined()) {
    if (Meter::Clock::now() < limit) continue;
    throw PeerLost(
        fmt::format("no process joined at {} within {} s.", guest_->endpoint(), patience.count()));
  }
}

void Proxy::pass(Event event) {
  if (worker_) {
    const auto due = origin + event.time;
    worker_->give(std::move(event), due);
  } else {
    apply(guest_->handle(event));
  }
}

void Proxy::apply(Reaction reaction) {
  for (auto& [output, message] : reaction.published) outputs_[output].send(std::move(message));
  if (!reaction.alarm) {
    alarm_.cancel();
  } else if (reaction.alarm != alarm_time_ || !alarm_.running()) {
    alarm_.after(*reaction.alarm - now());
  }
  alarm_time_ = reaction.alarm;
  if (reaction.is_finished) finish();
  std::copy_n(reaction.metrics.begin(), std::min(reaction.metrics.size(), metrics_.size()),
              metrics_.begin());
}

void Proxy::collect() {
  if (worker_ && worker_->has_news()) news_.after(0s);
}

void Proxy::take_news() {
  auto [reactions, failure] = worker_->take_news();
  for (Reaction& reaction : reactions) apply(std::move(reaction));
  if (failure) std::rethrow_exception(failure);
}

void Proxy::hold(bool is_held) { pass({is_held ? Cue::hold : Cue::release, now()}); }

void Proxy::stop() {
  if (worker_) {
    worker_->end();
    take_news();
    if (!worker_->is_ready()) return;
  }
  apply(guest_->handle({Cue::stop, now()}));
}

void Proxy::save_state(Model& state) const {
  // What could not be asked keeps what it had, so that a dead peer loses no earlier day's work.
  if (first_state_) state = *first_state_;
  if (!has_started_ || (worker_ && !worker_->is_ready())) return;
  const auto lock = worker_ ? worker_->borrow() : std::unique_lock<std::mutex>();
  if (const auto saved = guest_->handle({Cue::save}).state) state = *saved;
}

}  // namespace attune
