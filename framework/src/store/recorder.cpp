#include "store/recorder.hpp"

#include <array>
#include <cstring>
#include <limits>

#include "attune/files.hpp"
#include "store/cdr.hpp"
#include "store/mcap.hpp"
#include "store/schema.hpp"

namespace attune {
namespace {

using mcap::Op;

constexpr Duration chunk_span = 1s;
constexpr std::size_t chunk_size = 4 * megabyte;

template <class T>
void put(std::string& out, const T& field) {
  if constexpr (std::is_same_v<T, Time>) {
    put(out, field.count());
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    // Strings, maps and arrays all start with their length in bytes.
    put(out, static_cast<std::uint32_t>(std::string_view(field).size()));
    out += field;
  } else {
    out.append(reinterpret_cast<const char*>(&field), sizeof field);
  }
}

std::string fields(const auto&... field) {
  std::string out;
  (put(out, field), ...);
  return out;
}

std::string record(Op op, const auto&... field) {
  const std::string content = fields(field...);
  return fields(op, std::uint64_t{content.size()}) + content;
}

}  // namespace

Recorder::Recorder(std::filesystem::path file, std::map<std::string, std::string> metadata)
    : path_(std::move(file)),
      file_(std::fopen(path_.c_str(), "wbe"), std::fclose),
      chunk_indexes_(std::tmpfile(), std::fclose) {
  if (!file_ || !chunk_indexes_) throw write_failure(path_);
  append(mcap::magic);
  append(record(Op::header, "ros2", std::string("attune ") + version()));

  metadata["format_version"] = std::to_string(mcap::format_version);
  add_metadata(metadata);
}

void Recorder::add_metadata(const std::map<std::string, std::string>& metadata) {
  std::string pairs;
  for (const auto& [key, value] : metadata) pairs += fields(key, value);
  const std::string about = record(Op::metadata, "attune", pairs);
  metadata_index_ += record(Op::metadata_index, offset_, std::uint64_t{about.size()}, "attune");
  append(about);
}

void Recorder::attach(const std::string& name, std::string_view content) {
  constexpr std::string_view media_type = "application/octet-stream";
  const std::uint64_t size = content.size();
  std::string body = fields(Time{}, Time{}, name, media_type, size).append(content);
  body += fields(mcap::crc(body));
  attachment_index_ += record(Op::attachment_index, offset_, mcap::record_prefix + body.size(),
                              Time{}, Time{}, size, name, media_type);
  ++attachments_;
  append(fields(Op::attachment, std::uint64_t{body.size()}) + body);
}

void Recorder::append(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    throw write_failure(path_);
  offset_ += bytes.size();
}

Recorder::TopicId Recorder::add_topic(const std::string& output, const MessageType& type) {
  if (topics_.size() > std::numeric_limits<TopicId>::max()) {
    throw RunError("a recording holds at most 65,536 topics. List fewer under 'record'.");
  }
  const std::string schema = ros_schema(type);
  const auto [entry, is_new] =
      schema_ids_.emplace(type.name + schema, static_cast<std::uint16_t>(schema_ids_.size() + 1));
  const auto id = static_cast<TopicId>(topics_.size());
  topics_.push_back({&type});

  const std::string new_schema =
      is_new ? record(Op::schema, entry->second, ros_name(type), "ros2msg", schema) : "";
  const std::string channel = record(Op::channel, id, entry->second, mcap::topic_name(output),
                                     "cdr", fields("offered_qos_profiles", ""));
  append(new_schema + channel);
  if (std::fflush(file_.get()) != 0) throw write_failure(path_);
  schemas_ += new_schema;
  channels_ += channel;
  return id;
}

Time Recorder::due() const { return chunk_.empty() ? Time::max() : chunk_start_ + chunk_span; }

void Recorder::idle_until(Time now) {
  if (now >= due()) end_chunk();
}

void Recorder::write(TopicId id, const Envelope& sent) {
  if (sent.stamp >= due() || chunk_.size() >= chunk_size) end_chunk();
  if (chunk_.empty()) chunk_start_ = sent.stamp;
  if (chunks_ == 0) first_ = chunk_start_;
  last_ = sent.stamp;

  Topic& topic = topics_[id];
  const std::uint64_t start = chunk_.size();
  put(topic.index, sent.stamp);
  put(topic.index, start);
  // Built in place, with its length filled in last: this is the path of every message.
  const auto sequence = static_cast<std::uint32_t>(topic.messages++);
  [&](const auto&... field) { (put(chunk_, field), ...); }(Op::message, std::uint64_t{}, id,
                                                           sequence, sent.stamp, sent.stamp);
  append_cdr(*topic.type, sent.message.get(), chunk_);
  const std::uint64_t length = chunk_.size() - start - mcap::record_prefix;
  std::memcpy(&chunk_[start + 1], &length, sizeof length);
}

void Recorder::end_chunk() {
  if (chunk_.empty()) return;
  const std::uint64_t size = chunk_.size();
  const std::uint64_t start = offset_;
  const std::string head = fields(chunk_start_, last_, size, mcap::crc(chunk_), "", size);
  append(fields(Op::chunk, head.size() + size) + head);
  append(chunk_);
  chunk_.clear();

  const std::uint64_t end = offset_;
  std::string index_offsets;
  for (std::size_t i = 0; i < topics_.size(); ++i) {
    if (topics_[i].index.empty()) continue;
    index_offsets += fields(static_cast<TopicId>(i), offset_);
    append(record(Op::message_index, static_cast<TopicId>(i), topics_[i].index));
    topics_[i].index.clear();
  }
  const std::string index = record(Op::chunk_index, chunk_start_, last_, start, end - start,
                                   index_offsets, offset_ - end, "", size, size);
  ++chunks_;
  if (std::fwrite(index.data(), 1, index.size(), chunk_indexes_.get()) != index.size() ||
      std::fflush(file_.get()) != 0) {
    throw write_failure(path_);
  }
}

std::string Recorder::statistics() const {
  std::uint64_t messages = 0;
  std::string counts;
  for (std::size_t i = 0; i < topics_.size(); ++i) {
    messages += topics_[i].messages;
    counts += fields(static_cast<TopicId>(i), topics_[i].messages);
  }
  constexpr std::uint32_t metadata_records = 2;
  return record(Op::statistics, messages, static_cast<std::uint16_t>(schema_ids_.size()),
                static_cast<std::uint32_t>(topics_.size()), attachments_, metadata_records, chunks_,
                first_, last_, counts);
}

void Recorder::close(Time end) {
  constexpr std::uint32_t no_crc = 0;  // Each chunk has its own.
  end_chunk();
  add_metadata({{"end_ns", std::to_string(end.count())}});
  append(record(Op::data_end, no_crc));

  const std::uint64_t summary_start = offset_;
  std::string groups;
  auto end_group = [&, start = offset_](Op op) mutable {
    if (offset_ > start) groups += record(Op::summary_offset, op, start, offset_ - start);
    start = offset_;
  };
  append(schemas_);
  end_group(Op::schema);
  append(channels_);
  end_group(Op::channel);
  append(statistics());
  end_group(Op::statistics);
  append(metadata_index_);
  end_group(Op::metadata_index);
  append(attachment_index_);
  end_group(Op::attachment_index);
  std::FILE* indexes = chunk_indexes_.get();
  if (std::fseek(indexes, 0, SEEK_SET) != 0) throw write_failure(path_);
  for (std::array<char, 65536> block; std::feof(indexes) == 0 && std::ferror(indexes) == 0;) {
    append({block.data(), std::fread(block.data(), 1, block.size(), indexes)});
  }
  end_group(Op::chunk_index);

  const std::uint64_t offsets_start = offset_;
  append(groups + record(Op::footer, summary_start, offsets_start, no_crc));
  append(mcap::magic);
  if (std::ferror(indexes) != 0 || std::fclose(file_.release()) != 0) throw write_failure(path_);
}

}  // namespace attune
