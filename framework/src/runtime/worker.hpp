#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "runtime/guest.hpp"

namespace attune {

/// A thread that hands a guest its events, so that nothing waits for a slow one.
///
/// If the guest's process is lost, events are dropped until another joins. That one is given the
/// state that the first began with, and the latest message of each input.
class Worker {
 public:
  struct Setup {
    const Host& host;
    std::size_t capacity = 1;  ///< Of waiting messages. Past it the oldest is dropped.
    std::function<void()> on_news;
    std::shared_ptr<const void> first_state;
  };

  struct News {
    std::vector<Reaction> reactions;
    std::exception_ptr failure;
  };

  Worker(Guest& guest, Setup setup);

  /// `due` is the event's time on the wall clock.
  void give(Event event, Meter::Clock::time_point due);
  /// Waits for the event in hand, and returns with the guest free until the lock is released.
  std::unique_lock<std::mutex> borrow() { return std::unique_lock(guest_mutex_); }
  /// Ends the thread after the event in hand. Those that wait are counted as dropped.
  void end();

  bool has_news() const { return has_news_; }
  News take_news();
  bool is_missing() const { return is_missing_; }
  /// Whether the guest has been started, and its process is still there.
  bool is_ready() const { return is_ready_ && !is_missing_; }

 private:
  struct Job {
    Event event;
    Meter::Clock::time_point due;
  };

  void run(const std::stop_token& ending);
  Job next_job(const std::stop_token& ending);
  void try_to_join();
  void handle(const Event& event);
  void report(const auto& change);

  Guest& guest_;
  Setup setup_;
  std::mutex guest_mutex_;
  std::atomic<bool> is_missing_;
  std::atomic<bool> has_news_ = false;
  std::atomic<bool> is_ready_ = false;

  std::mutex mutex_;  ///< Guards what follows.
  std::condition_variable_any has_job_;
  std::deque<Job> jobs_;
  std::vector<Event> latest_;  ///< Of each input, in the order of their arrival.
  bool is_held_ = false;
  Time time_{};  ///< Of the last event given.
  News news_;

  std::jthread thread_;
};

}  // namespace attune
