#include "attune/recording.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <fstream>
#include <optional>

#include "attune/files.hpp"
#include "store/cdr.hpp"
#include "store/mcap.hpp"
#include "store/schema.hpp"

namespace attune {
namespace {

using mcap::Op;

constexpr std::uint64_t max_record_size = 1024 * megabyte;
constexpr std::size_t max_schemas_size = 256 * megabyte;  ///< Each topic has a copy of its own.

/// Takes fields off the front of a record.
struct Cursor {
  std::string_view rest;

  std::string_view bytes(std::uint64_t count) {
    if (count > rest.size()) throw std::runtime_error("a record is shorter than its fields");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }

  template <class T>
  T number() {
    T value{};
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }

  std::string text() { return std::string(bytes(number<std::uint32_t>())); }
};

/// Reads the data section from its start and ignores the index, which a crash leaves out.
class Scanner {
 public:
  using Listener = std::function<void(std::size_t topic, Time, std::string_view cdr)>;

  Scanner(const std::filesystem::path& file, Listener listener)
      : file_(file), where_{file.string()}, listener_(std::move(listener)) {}

  /// Those that it has met so far.
  const std::vector<RecordingSummary::Topic>& topics() const { return summary_.topics; }

  RecordingSummary scan() {
    if (!is_recording(file_)) {
      throw InputError(where_,
                       std::filesystem::exists(file_) ? "this is not an MCAP recording"
                                                      : "there is no such file",
                       "Name a recording.mcap from 'attune run'.");
    }
    std::ifstream stream(file_, std::ios::binary);
    stream.ignore(mcap::magic.size());
    std::uint64_t left = std::filesystem::file_size(file_) - mcap::magic.size();
    std::string buffer;
    const auto read = [&](std::uint64_t count) {
      buffer.resize(count);
      left -= count;
      if (!stream.read(buffer.data(), static_cast<std::streamsize>(count))) {
        throw std::runtime_error("it cannot be read");
      }
      return Cursor{buffer};
    };
    try {
      while (!summary_.complete && left >= mcap::record_prefix) {
        Cursor prefix = read(mcap::record_prefix);
        const auto op = prefix.number<Op>();
        const auto length = prefix.number<std::uint64_t>();
        if (length > max_record_size) throw std::runtime_error("a record is larger than 1 GB");
        if (length > left) break;
        take(op, read(length), false);
      }
      // A file that ends as MCAP does was not cut short, so what is missing must not pass unseen.
      stream.seekg(-std::ssize(mcap::magic), std::ios::end);
      if (!summary_.complete && stream.tellg() > 0 && read(mcap::magic.size()).rest == mcap::magic)
        throw std::runtime_error("the length of a record is wrong");
    } catch (const InputError&) {
      throw;
    } catch (const RunError&) {
      throw;
    } catch (const std::runtime_error& damage) {
      throw InputError(where_,
                       fmt::format("the recording is damaged after {} s: {}",
                                   to_seconds(summary_.end), damage.what()),
                       "Record it again.");
    }
    return summary_;
  }

 private:
  struct Schema {
    std::string name;
    std::string text;
  };

  void take(Op op, Cursor record, bool is_in_chunk) {
    if (op == Op::message) take_message(record);
    if (op == Op::schema) take_schema(record);
    if (op == Op::channel) take_channel(record);
    if (op == Op::metadata) take_metadata(record);
    if (op == Op::attachment) take_attachment(record);
    if (op == Op::chunk && !is_in_chunk) take_chunk(record);
    if (op == Op::data_end) summary_.complete = true;
  }

  void take_schema(Cursor record) {
    Schema& schema = schemas_[record.number<std::uint16_t>()];
    schema.name = record.text();
    record.text();  // The encoding: any but ros2msg fails to parse.
    schema.text = record.text();
  }

  void take_channel(Cursor record) {
    if (!channels_.try_emplace(record.number<std::uint16_t>(), topics().size()).second) return;
    const Schema& schema = schemas_[record.number<std::uint16_t>()];
    schemas_size_ += schema.name.size() + schema.text.size();
    if (schemas_size_ > max_schemas_size) throw std::runtime_error("its schemas pass 256 MB");
    summary_.topics.push_back({record.text(), schema.name, 0, schema.text});
  }

  void take_attachment(Cursor record) {
    record.bytes(2 * sizeof(std::uint64_t));  // Its times.
    const std::string name = record.text();
    record.text();  // Its media type.
    summary_.attachments[name] = record.bytes(record.number<std::uint64_t>());
  }

  void take_metadata(Cursor record) {
    if (record.text() != "attune") return;
    for (Cursor pairs{record.bytes(record.number<std::uint32_t>())}; !pairs.rest.empty();) {
      const std::string key = pairs.text();
      summary_.metadata[key] = pairs.text();
    }
    if (const auto end = summary_.metadata.extract("end_ns")) {
      Time::rep count = 0;
      std::from_chars(end.mapped().data(), end.mapped().data() + end.mapped().size(), count);
      summary_.end = std::max(summary_.end, Time(count));
    }
    const std::string& format = summary_.metadata["format_version"];
    if (parse_number(format).value_or(0) > mcap::format_version) {
      throw InputError(where_,
                       fmt::format("the recording has format {}, and this release reads up to {}",
                                   format, mcap::format_version),
                       "Use a newer Attune.");
    }
  }

  void take_chunk(Cursor record) {
    record.bytes(3 * sizeof(std::uint64_t));  // Its times and its size.
    const auto crc = record.number<std::uint32_t>();
    if (const std::string compression = record.text(); !compression.empty()) {
      throw InputError(where_, "the recording has been compressed with " + compression,
                       "Use the file as Attune wrote it, or run 'mcap decompress'.");
    }
    Cursor records{record.bytes(record.number<std::uint64_t>())};
    if (crc != 0 && crc != mcap::crc(records.rest)) throw std::runtime_error("a checksum is wrong");
    while (!records.rest.empty()) {
      const auto op = records.number<Op>();
      take(op, {records.bytes(records.number<std::uint64_t>())}, true);
    }
  }

  void take_message(Cursor record) {
    const auto channel = channels_.find(record.number<std::uint16_t>());
    if (channel == channels_.end()) throw std::runtime_error("a message has no topic");
    record.number<std::uint32_t>();  // The sequence.
    const Time stamp(record.number<std::int64_t>());
    record.number<std::uint64_t>();  // When it was published: the same.
    summary_.end = std::max(summary_.end, stamp);
    ++summary_.topics[channel->second].messages;
    if (listener_) listener_(channel->second, stamp, record.rest);
  }

  std::filesystem::path file_;
  Location where_;
  Listener listener_;
  RecordingSummary summary_;
  std::map<std::uint16_t, Schema> schemas_;
  std::size_t schemas_size_ = 0;
  std::map<std::uint16_t, std::size_t> channels_;  ///< Each one's topic.
};

}  // namespace

bool is_recording(const std::filesystem::path& file) {
  std::string start(mcap::magic.size(), ' ');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == mcap::magic;
}

RecordingSummary summarise_recording(const std::filesystem::path& file) {
  return Scanner(file, {}).scan();
}

RecordingSummary read_recording(
    const std::filesystem::path& file,
    const std::function<void(std::size_t topic, Time, std::string_view cdr)>& each) {
  return Scanner(file, each).scan();
}

void read_topic(const std::filesystem::path& file, const std::string& topic,
                const std::function<void(Time, const std::string& json)>& each) {
  const std::string wanted = mcap::topic_name(topic);
  std::optional<ParsedSchema> schema;
  Scanner scanner(file, [&](std::size_t index, Time time, std::string_view cdr) {
    const RecordingSummary::Topic& own = scanner.topics()[index];
    if (own.name != wanted) return;
    if (!schema) schema.emplace(own.schema, Location{file.string()});
    each(time, cdr_to_json(schema->type(), cdr));
  });
  const auto known = names_of(scanner.scan().topics);
  if (!std::ranges::contains(known, wanted)) {
    throw InputError({file.string()}, "the recording has no topic '" + wanted + "'",
                     suggest(wanted, known));
  }
}

}  // namespace attune
