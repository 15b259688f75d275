#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "attune/message.hpp"
#include "store/write_failure.hpp"

namespace attune {

/// Writes messages to a chunked, indexed MCAP file in the `ros2` profile. Throws RunError.
///
/// A chunk spans less than a second and goes to the system as soon as it ends, so a crash loses
/// only the last second. Nothing in the file depends on the wall clock or the machine.
class Recorder {
 public:
  using TopicId = std::uint16_t;

  Recorder(std::filesystem::path file, std::map<std::string, std::string> metadata);

  /// Keeps a file inside the recording.
  void attach(const std::string& name, std::string_view content);
  TopicId add_topic(const std::string& output, const MessageType& type);
  void write(TopicId topic, const Envelope& sent);
  /// When the open chunk must be written, if no message has ended it by then.
  Time due() const;
  void idle_until(Time now);
  /// Writes when the run ended, the summary and the footer.
  void close(Time end);

 private:
  struct Topic {
    const MessageType* type;
    std::uint64_t messages = 0;
    std::string index;  ///< Times and offsets of its messages in the open chunk.
  };

  void append(std::string_view bytes);
  void add_metadata(const std::map<std::string, std::string>& metadata);
  void end_chunk();
  std::string statistics() const;

  std::filesystem::path path_;
  OpenFile file_;
  /// The chunks' index records wait on disk, so that memory does not grow with the run.
  OpenFile chunk_indexes_;
  std::uint64_t offset_ = 0;

  std::vector<Topic> topics_;
  std::map<std::string, std::uint16_t> schema_ids_;
  std::string schemas_;
  std::string channels_;
  std::string metadata_index_;
  std::string attachment_index_;
  std::uint32_t attachments_ = 0;

  std::string chunk_;
  Time chunk_start_{};
  std::uint32_t chunks_ = 0;
  Time first_{};
  Time last_{};
};

}  // namespace attune
