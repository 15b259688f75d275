#include "attune/mailbox.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

namespace attune {

struct AnyMailbox::Queue {
  std::size_t capacity = 1;
  std::mutex mutex;
  std::deque<Envelope> waiting;
  std::size_t dropped = 0;
};

AnyMailbox::AnyMailbox(std::size_t capacity) : queue_(std::make_shared<Queue>()) {
  queue_->capacity = std::max<std::size_t>(capacity, 1);
}

void AnyMailbox::put(Envelope sent) const {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->waiting.size() == queue_->capacity) {
    queue_->waiting.pop_front();
    ++queue_->dropped;
  }
  queue_->waiting.push_back(std::move(sent));
}

Envelope AnyMailbox::take() const {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->waiting.empty()) return {};
  Envelope oldest = std::move(queue_->waiting.front());
  queue_->waiting.pop_front();
  return oldest;
}

std::size_t AnyMailbox::dropped() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->dropped;
}

}  // namespace attune
