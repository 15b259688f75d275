#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <string>

#include "runtime/scheduler.hpp"

namespace attune {

/// What has been pushed at an agent's inputs, from any thread, and not yet taken in.
class Inbox {
 public:
  explicit Inbox(std::size_t capacity) : capacity_(std::max<std::size_t>(capacity, 1)) {}

  void push(Channel& input, std::shared_ptr<const void> message) {
    const std::scoped_lock lock(mutex_);
    Queue& queue = queues_[&input];
    if (queue.waiting.size() == capacity_) {
      queue.waiting.pop_front();
      ++queue.dropped;
    }
    queue.waiting.push_back({pushes_++, &input, std::move(message)});
  }

  /// In the order of pushing.
  void empty_into(Scheduler& scheduler) {
    {
      const std::scoped_lock lock(mutex_);
      for (auto& [input, queue] : queues_) {
        std::ranges::move(queue.waiting, std::back_inserter(taken_));
        queue.waiting.clear();
      }
    }
    std::ranges::sort(taken_, {}, &Waiting::number);
    for (Waiting& next : taken_) scheduler.enter(*next.input, std::move(next.message), 0);
    taken_.clear();
  }

  std::size_t dropped(const Channel& input) const {
    const std::scoped_lock lock(mutex_);
    const auto found = queues_.find(&input);
    return found == queues_.end() ? 0 : found->second.dropped;
  }

 private:
  struct Waiting {
    std::uint64_t number;
    Channel* input;
    std::shared_ptr<const void> message;
  };

  struct Queue {
    std::deque<Waiting> waiting;
    std::size_t dropped = 0;
  };

  std::size_t capacity_;
  std::vector<Waiting> taken_;

  mutable std::mutex mutex_;  ///< Guards what follows.
  std::map<const Channel*, Queue> queues_;
  std::uint64_t pushes_ = 0;
};

}  // namespace attune
