#pragma once

#include <map>
#include <string>

#include "attune/error.hpp"
#include "attune/wire.hpp"

namespace attune {

/// The type in the `ros2msg` encoding: its .msg text, then that of each type it uses.
std::string ros_schema(const MessageType& type);

/// A message type as read back from a `ros2msg` schema. It can decode, but not encode.
class ParsedSchema {
 public:
  /// Throws InputError, at `where`, for what Attune's own schemas never hold.
  ParsedSchema(const std::string& text, const Location& where);
  ParsedSchema(const ParsedSchema&) = delete;
  ParsedSchema& operator=(const ParsedSchema&) = delete;

  const MessageType& type() const { return types_.at(""); }

 private:
  std::map<std::string, MessageType> types_;
};

}  // namespace attune
