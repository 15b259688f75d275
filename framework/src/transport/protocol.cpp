#include "transport/protocol.hpp"

namespace attune::transport {

zmq::message_t encode(Encoding encoding, const MessageType& type, const void* message) {
  if (encoding == Encoding::json) return zmq::message_t(to_json(type, message));
  auto bytes = std::make_unique<std::string>();
  append_cdr(type, message, *bytes);
  // Below this, a copy costs less than handing the string over.
  constexpr std::size_t worth_keeping = 4096;
  if (bytes->size() < worth_keeping) return zmq::message_t(*bytes);
  std::string* owned = bytes.release();
  const auto free = [](void* /*data*/, void* text) { delete static_cast<std::string*>(text); };
  return {owned->data(), owned->size(), free, owned};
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
