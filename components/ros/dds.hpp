#pragma once

// Topics as ROS 2 lays them out on DDS. Only dds.cpp sees Fast DDS.

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "attune/message.hpp"

namespace attune::ros {

struct Quality {
  bool is_reliable = false;
  bool is_latched = false;  ///< Transient local: those who join late get what was sent before.
  int depth = 10;
};

struct Topic {
  std::string name;  ///< As ROS 2 writes it, such as "/cmd_vel".
  const MessageType* type = nullptr;
  Quality quality;
};

/// Membership of one domain. It throws RunError if it cannot join, as do readers and writers.
class Participant;

/// Lets components share one participant in each domain, for as long as any of them uses it.
class Domains {
 public:
  std::shared_ptr<Participant> join(int domain);

 private:
  std::mutex mutex_;
  std::map<int, std::weak_ptr<Participant>> joined_;
};

class Reader {
 public:
  Reader(std::shared_ptr<Participant> participant, const Topic& topic);
  ~Reader();

  /// The CDR of the oldest message that waits. Adds those that were lost before it to `lost`.
  std::optional<std::string> take(std::size_t& lost);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Any thread may use it.
class Writer {
 public:
  Writer(std::shared_ptr<Participant> participant, const Topic& topic);
  /// Gives subscribers a moment to acknowledge the last message.
  ~Writer();

  template <Message T>
  void write(const T& message) {
    write(message_type<T>(), &message);
  }
  bool has_subscriber() const;

 private:
  void write(const MessageType& type, const void* message);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace attune::ros
