#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>

#include "attune/agent.hpp"

namespace attune {

/// Adds up one component's load. Any thread may use it.
class Meter {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Meter(std::string component) : load_{std::move(component)} {}

  /// A call has just returned. It could have begun when it was `due`.
  void count_call(Clock::time_point due, Clock::time_point began) {
    const auto ended = Clock::now();
    const Duration latency = ended - std::min(due, began);
    const std::scoped_lock lock(mutex_);
    ++load_.calls;
    load_.busy += ended - began;
    load_.total_latency += latency;
    load_.worst_latency = std::max(load_.worst_latency, latency);
  }

  void count_dropped(std::size_t count) {
    const std::scoped_lock lock(mutex_);
    load_.dropped += count;
  }

  Load load() const {
    const std::scoped_lock lock(mutex_);
    return load_;
  }

 private:
  mutable std::mutex mutex_;
  Load load_;
};

}  // namespace attune
