#pragma once

#include <memory>
#include <utility>

#include "attune/message.hpp"

namespace attune {

/// A bounded queue of messages between threads. Past its capacity the oldest is dropped and
/// counted. Copies share the one queue.
class ATTUNE_API AnyMailbox {
 public:
  explicit AnyMailbox(std::size_t capacity);

  void put(Envelope sent) const;
  /// The oldest, or an empty one.
  Envelope take() const;
  std::size_t dropped() const;

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
};

/// The messages of one output, kept until the host asks. Any thread may use it.
template <Message T>
class Mailbox {
 public:
  explicit Mailbox(AnyMailbox queue) : queue_(std::move(queue)) {}

  /// The oldest that waits. Empty if none does.
  Stamped<T> take() const {
    const Envelope sent = queue_.take();
    return {std::static_pointer_cast<const T>(sent.message), sent.stamp};
  }
  std::size_t dropped() const { return queue_.dropped(); }

 private:
  AnyMailbox queue_;
};

}  // namespace attune
