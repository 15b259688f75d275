#pragma once

// What an agent and the process that hosts one of its components say to each other.
//
// The peer sends a Hello and gets a Welcome, both in JSON. Then each Request but a ping gets one
// Reply. Each is a first frame, and any messages or state follow in frames of their own.

#include "attune/wire.hpp"
#include "runtime/guest.hpp"
#include "transport/socket.hpp"

namespace attune::transport {

constexpr int protocol_version = 1;

ATTUNE_CHOICE(Encoding, json, cdr);

struct Hello {
  std::int32_t hello = 0;  ///< The protocol's version.
  Encoding encoding = Encoding::json;
  ATTUNE_MESSAGE(Hello, hello, encoding)
};

struct Request {
  Cue cue = Cue::ping;
  Time time{};
  std::string input;
  ATTUNE_MESSAGE(Request, cue, time, input)
};

struct Reply {
  std::vector<std::string> outputs;  ///< One for each frame that follows.
  Time alarm = -1s;                  ///< Below zero, there is none.
  bool finished = false;
  std::vector<double> metrics;
  std::string error;
  ATTUNE_MESSAGE(Reply, outputs, alarm, finished, metrics, error)
};

/// Makes frames in memory that it uses again once they are sent. Fresh memory for each large
/// message would add about half to a hop, in page faults.
class Encoder {
 public:
  zmq::message_t operator()(Encoding encoding, const MessageType& type, const void* message);

  template <Message T>
  zmq::message_t operator()(Encoding encoding, const T& message) {
    return (*this)(encoding, message_type<T>(), &message);
  }

 private:
  struct Buffer;
  std::vector<std::shared_ptr<Buffer>> buffers_;
};

/// Throws InputError if the frame does not fit.
void decode(Encoding encoding, const zmq::message_t& frame, const MessageType& type, void* message);
Value parse_frame(const zmq::message_t& frame);

template <Message T>
T decode(Encoding encoding, const zmq::message_t& frame) {
  T message;
  decode(encoding, frame, message_type<T>(), &message);
  return message;
}

/// `{"error": ...}`
std::string refusal(const std::string& reason);

}  // namespace attune::transport
