#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "attune/messages/motion.hpp"

namespace attune::ros {

/// Passes commands on to wheels that would keep to the last one for ever, and sends zero when that
/// expires. It has its own thread and clock, so it works while the agent is stuck.
///
/// Each stop is sent a few times, in case one is lost. After that it is silent, so that a joystick
/// can have the robot.
class DeadMan {
 public:
  /// Calls to `send` never overlap.
  explicit DeadMan(std::function<void(const Velocity&)> send)
      : send_(std::move(send)), thread_([this] { watch(); }) {}
  DeadMan(const DeadMan&) = delete;
  DeadMan& operator=(const DeadMan&) = delete;

  /// Stops the wheels, and waits until that has been repeated.
  ~DeadMan() {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
    send({});
  }

  void command(const Velocity& velocity) {
    const bool is_usable = std::isfinite(velocity.forward) && std::isfinite(velocity.turn) &&
                           velocity.valid_for > Duration{};
    const std::scoped_lock lock(mutex_);
    send(is_usable ? velocity : Velocity{});
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr int repeats = 3;
  static constexpr Duration between_repeats = 30ms;
  static constexpr Duration longest_validity = 3600s;

  void send(const Velocity& velocity) {
    send_(velocity);
    const bool moves = velocity.forward != 0 || velocity.turn != 0;
    zeros_left_ = moves ? repeats + 1 : repeats;
    next_zero_ =
        Clock::now() + (moves ? std::min(velocity.valid_for, longest_validity) : between_repeats);
    has_changed_.notify_one();
  }

  void watch() {
    std::unique_lock lock(mutex_);
    while (zeros_left_ > 0 || !is_ending_) {
      if (zeros_left_ == 0) {
        has_changed_.wait(lock);
      } else if (const auto due = next_zero_; Clock::now() < due) {
        has_changed_.wait_until(lock, due);
      } else {
        send_({});
        --zeros_left_;
        next_zero_ = Clock::now() + between_repeats;
      }
    }
  }

  std::function<void(const Velocity&)> send_;
  std::mutex mutex_;
  std::condition_variable has_changed_;
  int zeros_left_ = 0;
  Clock::time_point next_zero_;
  bool is_ending_ = false;
  std::jthread thread_;
};

}  // namespace attune::ros
