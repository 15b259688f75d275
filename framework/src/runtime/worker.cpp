#include "runtime/worker.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace attune {
namespace {

/// With nothing to do for this long, it checks that the guest's process is alive.
constexpr Duration idle_check = 200ms;

bool is_message(const Event& event) { return event.cue == Cue::message; }

}  // namespace

Worker::Worker(Guest& guest, Setup setup)
    : guest_(guest),
      setup_(std::move(setup)),
      is_missing_(!guest.endpoint().empty()),
      thread_([this](const std::stop_token& ending) { run(ending); }) {}

void Worker::give(Event event, Meter::Clock::time_point due) {
  const std::scoped_lock lock(mutex_);
  time_ = event.time;
  if (event.cue == Cue::hold || event.cue == Cue::release) is_held_ = event.cue == Cue::hold;
  if (is_message(event)) {
    std::erase_if(latest_, [&](const Event& earlier) { return earlier.input == event.input; });
    latest_.push_back(event);
    if (jobs_.size() >= setup_.capacity) {
      const auto oldest = std::ranges::find_if(jobs_, is_message, &Job::event);
      if (oldest != jobs_.end()) {
        jobs_.erase(oldest);
        setup_.host.meter->count_dropped(1);
      }
    }
  }
  jobs_.push_back({std::move(event), due});
  has_job_.notify_one();
}

void Worker::end() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
  setup_.host.meter->count_dropped(std::ranges::count_if(jobs_, is_message, &Job::event));
  jobs_.clear();
}

Worker::News Worker::take_news() {
  const std::scoped_lock lock(mutex_);
  has_news_ = false;
  return std::exchange(news_, {});
}

void Worker::report(const auto& change) {
  {
    const std::scoped_lock lock(mutex_);
    change();
    has_news_ = true;
  }
  setup_.on_news();
}

void Worker::run(const std::stop_token& ending) {
  while (!ending.stop_requested()) {
    try {
      if (is_missing_ || !is_ready_) {
        try_to_join();
        continue;
      }
      const Job job = next_job(ending);
      const auto began = Meter::Clock::now();
      handle(job.event);
      if (job.event.cue != Cue::ping) setup_.host.meter->count_call(job.due, began);
    } catch (const PeerLost& lost) {
      setup_.host.work->notice(fmt::format("'{}' is missing: {} Nothing moves until it rejoins.",
                                           setup_.host.name, lost.what()));
      report([&] { is_missing_ = true; });
    } catch (...) {
      report([&] { news_.failure = std::current_exception(); });
      return;
    }
  }
}

Worker::Job Worker::next_job(const std::stop_token& ending) {
  std::unique_lock lock(mutex_);
  if (!has_job_.wait_for(lock, ending, idle_check, [&] { return !jobs_.empty(); })) return {};
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void Worker::try_to_join() {
  {
    const auto lock = borrow();
    if (!guest_.has_joined()) return;
  }
  std::vector<Event> welcome;
  {
    const std::scoped_lock lock(mutex_);
    if (setup_.first_state) welcome.push_back({Cue::restore, {}, 0, setup_.first_state});
    welcome.push_back({Cue::start, is_ready_ ? time_ : Time{}});
    // The first to join gets all that has waited for it. A later one would find that stale.
    if (is_ready_) {
      setup_.host.meter->count_dropped(std::ranges::count_if(jobs_, is_message, &Job::event));
      jobs_.clear();
      if (is_held_) welcome.push_back({Cue::hold, time_});
      for (const Event& event : latest_) {
        welcome.push_back({Cue::message, time_, event.input, event.message});
      }
    }
  }
  for (const Event& event : welcome) handle(event);
  if (is_ready_.exchange(true))
    setup_.host.work->notice(fmt::format("'{}' has rejoined.", setup_.host.name));
  report([&] { is_missing_ = false; });
}

void Worker::handle(const Event& event) {
  auto lock = borrow();
  Reaction reaction = guest_.handle(event);
  lock.unlock();
  if (event.cue != Cue::ping) report([&] { news_.reactions.push_back(std::move(reaction)); });
}

}  // namespace attune
