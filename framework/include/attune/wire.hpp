#pragma once

// Messages outside the process. Each reader throws InputError if what it is given does not fit.

#include <memory>
#include <string>
#include <string_view>

#include "attune/message.hpp"
#include "attune/value.hpp"

namespace attune {

/// Appends a message in the form that ROS 2 sends: plain little-endian CDR after a 4-byte header.
ATTUNE_API void append_cdr(const MessageType& type, const void* message, std::string& out);

/// Reads plain CDR of either byte order over a message of that type.
ATTUNE_API void read_cdr(const MessageType& type, std::string_view bytes, void* message);

/// Reads what `to_json` writes. A field that is left out stays as it is, and null is NaN.
ATTUNE_API void read_json(const MessageType& type, const Value& json, void* message);

/// The name by which ROS 2 knows a type, such as "attune_msgs/msg/Word".
ATTUNE_API std::string ros_name(const MessageType& type);

/// The text of its .msg file.
ATTUNE_API std::string ros_definition(const MessageType& type);

}  // namespace attune
