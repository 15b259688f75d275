#include "runtime/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/graph.hpp"

namespace attune {
namespace {

/// A moment may take this many microsteps, beyond two for each component.
constexpr std::uint64_t max_microsteps = 10'000;
/// A loop that multiplies its messages would fill the memory long before that.
constexpr std::size_t max_letters = 4'000'000;
constexpr std::uint64_t microsteps_of_a_burst = 4;

/// A letter's order is its sender's rank, and then this many bits of sequence.
constexpr int sequence_bits = 40;

}  // namespace

void OutputPort::send(std::shared_ptr<const void> message) const {
  if (channel_ == nullptr)
    throw std::logic_error("an output is undeclared, or used before start()");
  if (message == nullptr) throw std::logic_error("a null message was published");
  channel_->scheduler->post(*channel_, std::move(message));
}

void Timer::after(Duration delay) {
  if (host_ == nullptr) throw std::logic_error("a timer is undeclared, or used before start()");
  period_ = {};
  host_->scheduler->set_alarm(*this, std::max(delay, Duration{}));
}

void Timer::every(Duration period) {
  if (period <= Duration{}) throw std::logic_error("a timer's period must be above zero");
  after(period);
  period_ = period;
}

void Timer::cancel() { setting_ = 0; }

Host& Scheduler::add_host(Host host, Component& component, const Declaration& declaration) {
  host.component = &component;
  host.scheduler = this;
  host.rank = hosts_.size();
  component.host_ = &hosts_.emplace_back(std::move(host));
  for (Timer* timer : declaration.timers) timer->host_ = component.host_;
  return *component.host_;
}

Channel& Scheduler::add_channel(std::string name, const MessageType* type, Host* sender,
                                OutputPort* port) {
  const std::uint64_t rank = sender == nullptr ? 0 : sender->rank + 1;
  Channel& channel = channels_.emplace_back(
      Channel{std::move(name), type, {}, sender, this, rank << sequence_bits});
  if (port != nullptr) port->channel_ = &channel;
  return channel;
}

void Scheduler::post(Channel& channel, std::shared_ptr<const void> message) {
  if (posted_.size() >= max_letters && step_ - moment_step_ > microsteps_of_a_burst) {
    refuse_endless_loop();
  }
  channel.last_step = step_;
  posted_.push_back({channel.sender_order | posted_.size(), &channel, {std::move(message), now_}});
}

void Scheduler::enter(Channel& input, std::shared_ptr<const void> message, std::uint64_t depth) {
  if (entering_.size() >= max_letters && depth > microsteps_of_a_burst) refuse_endless_loop();
  entering_.push_back({&input, std::move(message), depth});
}

void Scheduler::admit() {
  Entrant& next = entering_.front();
  moment_step_ = step_ - next.depth;
  post(*next.input, std::move(next.message));
  entering_.pop_front();
  if (!entering_.empty()) return;
  for (const Alarm& alarm : deferred_) alarms_.push(alarm);
  deferred_.clear();
}

void Scheduler::set_alarm(Timer& timer, Duration delay) {
  timer.setting_ = ++settings_;
  alarms_.push({now_ + delay, timer.host_->rank, timer.setting_, &timer});
}

std::optional<Time> Scheduler::next_alarm() {
  while (!alarms_.empty() && alarms_.top().setting != alarms_.top().timer->setting_) alarms_.pop();
  return alarms_.empty() ? std::nullopt : std::optional(alarms_.top().time);
}

void Scheduler::stop_on_failure(const auto& action) {
  if (has_stopped_) throw RunError("the agent has stopped, and runs no more.");
  try {
    action();
  } catch (...) {
    const std::exception_ptr failure = blame_active_host();
    try {
      stop();
    } catch (...) {  // NOLINT(bugprone-empty-catch): the first failure is the one to report.
    }
    std::rethrow_exception(failure);
  }
}

bool Scheduler::run_until(Time limit) {
  stop_on_failure([&] {
    if (!is_paused_) moment_step_ = step_;
    if (!has_started_) start();
    is_paused_ = !advance(limit);
  });
  return !is_paused_;
}

void Scheduler::hold(bool is_held) {
  stop_on_failure([&] {
    for (Host& host : hosts_) {
      active_ = &host;
      if (host.has_started) host.component->hold(is_held);
    }
  });
}

void Scheduler::call(Host* host, const auto& handler) {
  active_ = host;
  if (!origin || host == nullptr || host->meter == nullptr) {
    handler();
    return;
  }
  const auto began = Meter::Clock::now();
  handler();
  host->meter->count_call(*origin + now_, began);
}

void Scheduler::start() {
  has_started_ = true;
  for (Host& host : hosts_) {
    active_ = &host;
    host.component->start();
    host.has_started = true;
  }
}

bool Scheduler::advance(Time limit) {
  const auto may_go_on = [&] { return !must_pause || !must_pause(); };
  while (true) {
    while (!posted_.empty()) {
      if (!may_go_on()) return false;
      count_step();
      deliver();
    }
    const auto next = next_alarm();
    if (next && *next <= now_) {
      if (!may_go_on()) return false;
      fire_alarms();
    } else if (!entering_.empty()) {
      admit();
    } else if (is_finished_ || !next || *next > limit) {
      return true;
    } else {
      now_ = *next;
      moment_step_ = step_;
    }
  }
}

void Scheduler::settle() {
  while (!posted_.empty()) {
    count_step();
    deliver();
  }
}

void Scheduler::count_step() {
  if (++step_ - moment_step_ > max_microsteps + 2 * hosts_.size()) refuse_endless_loop();
}

void Scheduler::deliver() {
  arriving_.swap(posted_);
  if (!std::ranges::is_sorted(arriving_, {}, &Letter::order)) {
    std::ranges::sort(arriving_, {}, &Letter::order);
  }
  for (const Letter& letter : arriving_) {
    for (const Receiver& receiver : letter.channel->receivers) {
      Host* host = receiver.host;
      if (host == nullptr || (host->has_started && !host->has_failed)) {
        call(host, [&] { receiver.handler(letter.envelope); });
      }
    }
  }
  arriving_.clear();
}

void Scheduler::fire_alarms() {
  // An alarm that a handler sets for this same moment waits until the messages have settled.
  count_step();
  due_.clear();
  for (; !alarms_.empty() && alarms_.top().time <= now_; alarms_.pop()) {
    const bool must_wait = !entering_.empty() && !alarms_.top().timer->host_->is_in_agent;
    (must_wait ? deferred_ : due_).push_back(alarms_.top());
  }
  for (const Alarm& alarm : due_) {
    Timer& timer = *alarm.timer;
    if (alarm.setting != timer.setting_) continue;
    timer.cancel();
    if (timer.period_ > Duration{}) set_alarm(timer, timer.period_);
    call(timer.host_, timer.handler_);
  }
}

void Scheduler::stop() {
  if (has_stopped_) return;
  has_stopped_ = true;
  is_finished_ = true;
  origin.reset();
  entering_.clear();
  std::exception_ptr failure;
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      const std::exception_ptr blamed = blame_active_host();
      if (!failure) failure = blamed;
    }
  };
  // The one that failed is asked too: it may be the one that drives the motors. Each gets its own
  // delivery, so that one more failure cannot lose another's last message. Those that run apart
  // may be in the middle of long work, so they come last.
  for (const bool apart : {false, true}) {
    for (Host& host : hosts_) {
      if (!host.has_started || host.runs_apart != apart) continue;
      guarded([&] {
        moment_step_ = step_;
        active_ = &host;
        host.component->stop();
        for (settle(); !entering_.empty(); settle()) admit();
      });
    }
  }
  if (failure) std::rethrow_exception(failure);
}

std::exception_ptr Scheduler::blame_active_host() {
  arriving_.clear();
  posted_.clear();
  entering_.clear();
  if (active_ == nullptr) return std::current_exception();
  active_->has_failed = true;
  const auto failed = fmt::format("'{}' failed at {} s: ", active_->name, to_seconds(now_));
  try {
    throw;
  } catch (const InputError& error) {
    auto problems = error.problems();
    for (Problem& problem : problems) problem.cause.insert(0, failed);
    return std::make_exception_ptr(InputError(problems));
  } catch (const std::exception& error) {
    return std::make_exception_ptr(RunError(failed + error.what()));
  } catch (...) {
    return std::make_exception_ptr(RunError(failed + "it threw something that is no exception"));
  }
}

void Scheduler::refuse_endless_loop() {
  // Only a loop, and what it feeds, is still sending in the later half of the moment.
  std::vector<Edge> edges;
  std::vector<std::string> links;
  for (const Channel& channel : channels_) {
    if (channel.sender == nullptr || channel.last_step <= (moment_step_ + step_) / 2) continue;
    for (const Receiver& first : channel.receivers) {
      for (const Receiver& receiver :
           first.entry == nullptr ? std::span(&first, 1) : std::span(first.entry->receivers)) {
        if (receiver.host == nullptr) continue;
        edges.push_back({channel.sender->rank, receiver.host->rank});
        links.push_back(channel.name + " -> " + receiver.host->name);
      }
    }
  }
  std::vector<std::string> loop;
  for (const std::size_t edge : edges_on_cycles(hosts_.size(), edges)) loop.push_back(links[edge]);
  if (loop.empty() && !due_.empty()) loop = {"a timer of " + due_.back().timer->host_->name};
  active_ = nullptr;
  throw RunError(fmt::format(
      "a loop never lets time advance past {} s: {}. Let one of them wait on a timer, or answer "
      "only when something has changed.",
      to_seconds(now_), join(loop, ", ")));
}

}  // namespace attune
