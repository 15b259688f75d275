#include "transport/protocol.hpp"

#include <algorithm>
#include <atomic>

namespace attune::transport {

struct Encoder::Buffer {
  std::string bytes;
  std::atomic<bool> is_lent = false;  ///< To ZeroMQ, whose own thread gives it back.
};

zmq::message_t Encoder::operator()(Encoding encoding, const MessageType& type,
                                   const void* message) {
  if (encoding == Encoding::json) return zmq::message_t(to_json(type, message));
  const auto found = std::ranges::find_if(buffers_, [](const auto& b) { return !b->is_lent; });
  const auto& buffer =
      found != buffers_.end() ? *found : buffers_.emplace_back(std::make_shared<Buffer>());
  std::string& bytes = buffer->bytes;
  bytes.clear();
  append_cdr(type, message, bytes);
  constexpr std::size_t worth_lending = 4096;  // Below this, a copy costs less.
  if (bytes.size() < worth_lending) return zmq::message_t(bytes);

  using Loan = std::shared_ptr<Buffer>;
  const auto give_back = [](void* /*data*/, void* loan) {
    (*std::unique_ptr<Loan>(static_cast<Loan*>(loan)))->is_lent = false;
  };
  buffer->is_lent = true;
  return {bytes.data(), bytes.size(), give_back, new Loan(buffer)};
}

Value parse_frame(const zmq::message_t& frame) {
  // Parsed, JSON takes up to a hundred times its size.
  if (frame.size() > 8 * megabyte) {
    throw InputError({}, "a frame of JSON is larger than the limit of 8 MB", "Send less at once.");
  }
  return parse_json(frame.to_string_view(), {});
}

void decode(Encoding encoding, const zmq::message_t& frame, const MessageType& type,
            void* message) {
  if (encoding == Encoding::json) {
    read_json(type, parse_frame(frame), message);
  } else {
    read_cdr(type, frame.to_string_view(), message);
  }
}

std::string refusal(const std::string& reason) { return to_json(Value::map({{"error", reason}})); }

}  // namespace attune::transport
