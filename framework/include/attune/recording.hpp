#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "attune/api.hpp"
#include "attune/time.hpp"

namespace attune {

struct RecordingSummary {
  struct Topic {
    std::string name;  ///< Such as "/robot/ears/words".
    std::string type;
    std::size_t messages = 0;
    std::string schema;  ///< In the encoding `ros2msg`.
  };

  std::vector<Topic> topics;
  std::map<std::string, std::string> metadata;
  std::map<std::string, std::string> attachments;
  Time end{};             ///< Of the run or, if it was cut short, of the last message.
  bool complete = false;  ///< False if a crash cut it short. What came before is still read.
};

/// Whether the file starts as an MCAP file does.
ATTUNE_API bool is_recording(const std::filesystem::path& file);

/// Throws InputError if the file is no recording, or is damaged.
ATTUNE_API RecordingSummary summarise_recording(const std::filesystem::path& file);

/// Hands over every message in the order of the run, as CDR, with its topic's place in the summary.
ATTUNE_API RecordingSummary
read_recording(const std::filesystem::path& file,
               const std::function<void(std::size_t topic, Time, std::string_view cdr)>& each);

/// Hands over each message of a topic as JSON, decoded by the schema in the file. The topic may
/// also be spelt as in agent files: "robot.ears.words".
ATTUNE_API void read_topic(const std::filesystem::path& file, const std::string& topic,
                           const std::function<void(Time, const std::string& json)>& each);

}  // namespace attune
