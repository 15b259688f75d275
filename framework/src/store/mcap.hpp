#pragma once

// What the MCAP writer and reader share. The format is specified at https://mcap.dev/spec.

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace attune::mcap {

constexpr std::string_view magic = "\x89MCAP0\r\n";

/// Of Attune's use of the container. It is in the metadata record named "attune".
constexpr int format_version = 1;

enum class Op : std::uint8_t {
  header = 0x01,
  footer = 0x02,
  schema = 0x03,
  channel = 0x04,
  message = 0x05,
  chunk = 0x06,
  message_index = 0x07,
  chunk_index = 0x08,
  attachment = 0x09,
  attachment_index = 0x0A,
  statistics = 0x0B,
  metadata = 0x0C,
  metadata_index = 0x0D,
  summary_offset = 0x0E,
  data_end = 0x0F,
};

/// A record starts with its opcode and the length of its content.
constexpr std::size_t record_prefix = 1 + sizeof(std::uint64_t);

inline std::uint32_t crc(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// "robot.ears.words" as ROS 2 spells it: "/robot/ears/words".
inline std::string topic_name(std::string output) {
  std::ranges::replace(output, '.', '/');
  return output.starts_with('/') ? output : "/" + output;
}

}  // namespace attune::mcap
