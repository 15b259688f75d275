#include "store/cdr.hpp"

#include <fastcdr/Cdr.h>
#include <fastcdr/FastBuffer.h>
#include <fastcdr/config.h>
#include <fastcdr/exceptions/Exception.h>
#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "config/json.hpp"
#include "store/fields.hpp"

namespace attune {
namespace {

using eprosima::fastcdr::Cdr;
using eprosima::fastcdr::FastBuffer;

// Fast CDR 2 renamed its calls, and defaults to a newer encoding than ROS 2 uses.
#if FASTCDR_VERSION_MAJOR >= 2
constexpr auto plain_cdr = eprosima::fastcdr::CdrVersion::XCDRv1;
std::size_t length_of(Cdr& cdr) { return cdr.get_serialized_data_length(); }
void put_array(Cdr& cdr, const auto* items, std::size_t count) {
  cdr.serialize_array(items, count);
}
void take_array(Cdr& cdr, auto* items, std::size_t count) { cdr.deserialize_array(items, count); }
#else
constexpr auto plain_cdr = Cdr::DDS_CDR;
std::size_t length_of(Cdr& cdr) { return cdr.getSerializedDataLength(); }
void put_array(Cdr& cdr, const auto* items, std::size_t count) { cdr.serializeArray(items, count); }
void take_array(Cdr& cdr, auto* items, std::size_t count) { cdr.deserializeArray(items, count); }
#endif

constexpr int max_depth = 32;

const std::string& text_at(const Field& field, const std::byte* element) {
  return field.kind == FieldKind::text ? *reinterpret_cast<const std::string*>(element)
                                       : field.choices.at(std::to_integer<std::size_t>(*element));
}

/// At least as many bytes as the encoding takes, whatever its padding.
std::size_t size_bound(const MessageType& type, const void* message) {
  constexpr std::size_t prefix_and_padding = 16;
  std::size_t size = 0;
  for (const Field& field : type.fields) {
    const auto bytes = field.bytes(message);
    size += bytes.size() + prefix_and_padding;
    if (field.kind < FieldKind::text || field.kind == FieldKind::time) continue;
    for (std::size_t at = 0; at < bytes.size(); at += field.element_size) {
      size += field.nested != nullptr ? size_bound(*field.nested, &bytes[at])
                                      : text_at(field, &bytes[at]).size() + prefix_and_padding;
    }
  }
  return size;
}

void encode(const MessageType& type, const void* message, Cdr& cdr) {
  for (const Field& field : type.fields) {
    const auto bytes = field.bytes(message);
    const std::size_t count = bytes.size() / field.element_size;
    if (is_list(field)) cdr << static_cast<std::uint32_t>(count);
    const auto put_numbers = [&]<class T>(T) {
      put_array(cdr, reinterpret_cast<const T*>(bytes.data()), count);
    };
    if (count == 0 || with_number(field.kind, put_numbers)) continue;
    for (std::size_t at = 0; at < bytes.size(); at += field.element_size) {
      if (field.kind == FieldKind::message) {
        encode(*field.nested, &bytes[at], cdr);
      } else if (field.kind == FieldKind::time) {
        const Time time = *reinterpret_cast<const Time*>(&bytes[at]);
        const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
        cdr << static_cast<std::int32_t>(seconds.count())
            << static_cast<std::uint32_t>((time - seconds).count());
      } else {
        cdr << text_at(field, &bytes[at]).c_str();
      }
    }
  }
}

template <class T>
T take(Cdr& cdr) {
  T value{};
  cdr >> value;
  return value;
}

Time take_time(Cdr& cdr) {
  const std::chrono::seconds whole(take<std::int32_t>(cdr));
  return whole + Duration(take<std::uint32_t>(cdr));
}

std::size_t take_count(const Field& field, Cdr& cdr) {
  return is_list(field) ? take<std::uint32_t>(cdr) : std::max<std::size_t>(field.length, 1);
}

/// The fewest bytes that one of the field's elements can take.
std::size_t least_size(const Field& field) {
  if (field.kind < FieldKind::text) return field.element_size;
  if (field.kind != FieldKind::message) return sizeof(std::uint32_t);
  std::size_t size = 0;
  for (const Field& inner : field.nested->fields) {
    size += is_list(inner) ? sizeof(std::uint32_t)
                           : std::max<std::size_t>(inner.length, 1) * least_size(inner);
  }
  return size;
}

/// `size` is that of all the bytes, so that no length can claim more memory than they could fill.
void decode(const MessageType& type, void* message, Cdr& cdr, std::size_t size) {
  for (const Field& field : type.fields) {
    const std::size_t count = take_count(field, cdr);
    if (is_list(field) && count * least_size(field) > size - std::min(size, length_of(cdr))) {
      throw InputError({}, fmt::format("'{}' claims {} items", field.name, count),
                       "Send the whole message.");
    }
    const auto bytes = field.resize(message, count);
    const auto take_numbers = [&]<class T>(T) {
      take_array(cdr, reinterpret_cast<T*>(bytes.data()), count);
    };
    if (count == 0 || with_number(field.kind, take_numbers)) continue;
    for (std::size_t at = 0; at < bytes.size(); at += field.element_size) {
      if (field.kind == FieldKind::message) {
        decode(*field.nested, &bytes[at], cdr, size);
      } else if (field.kind == FieldKind::time) {
        *reinterpret_cast<Time*>(&bytes[at]) = take_time(cdr);
      } else {
        set_text(field, &bytes[at], take<std::string>(cdr));
      }
    }
  }
}

/// Returns false if the bytes end too soon, or hold what CDR cannot.
bool read_with(std::string_view bytes, const auto& reader) {
  // Fast CDR has one buffer type for both directions. Reading leaves it as it is.
  FastBuffer buffer(const_cast<char*>(bytes.data()), bytes.size());
  Cdr cdr(buffer, Cdr::LITTLE_ENDIANNESS, plain_cdr);
  try {
    cdr.read_encapsulation();
    reader(cdr);
    return true;
  } catch (const eprosima::fastcdr::exception::Exception&) {
    return false;
  }
}

class JsonDecoder {
 public:
  explicit JsonDecoder(Cdr& cdr) : cdr_(cdr) {}

  void message(const MessageType& type, int depth) {
    if (depth > max_depth) throw std::runtime_error("its types nest too deeply");
    for (const Field& field : type.fields) {
      json += &field == type.fields.data() ? '{' : ',';
      json += json_string(field.name) + ':';
      if (!field.repeated) {
        element(field, depth);
        continue;
      }
      json += '[';
      for (std::size_t count = take_count(field, cdr_), i = 0; i < count; ++i) {
        if (i > 0) json += ',';
        element(field, depth);
      }
      json += ']';
    }
    json += '}';
  }

  std::string json;

 private:
  void append(auto number) {
    if (std::isfinite(static_cast<double>(number))) {
      json += fmt::to_string(number);
    } else {
      json += "null";
    }
  }

  void element(const Field& field, int depth) {
    if (with_number(field.kind, [&]<class T>(T) { append(take<T>(cdr_)); })) return;
    if (field.kind == FieldKind::message) {
      message(*field.nested, depth + 1);
    } else if (field.kind == FieldKind::time) {
      append(to_seconds(take_time(cdr_)));
    } else {
      json += json_string(take<std::string>(cdr_));
    }
  }

  Cdr& cdr_;
};

}  // namespace

void append_cdr(const MessageType& type, const void* message, std::string& out) {
  // Growing the string zeroes the padding, which Fast CDR skips.
  const std::size_t start = out.size();
  out.resize(start + sizeof(std::uint32_t) + size_bound(type, message));
  FastBuffer buffer(&out[start], out.size() - start);
  Cdr cdr(buffer, Cdr::LITTLE_ENDIANNESS, plain_cdr);
  cdr.serialize_encapsulation();
  encode(type, message, cdr);
  out.resize(start + length_of(cdr));
}

void read_cdr(const MessageType& type, std::string_view bytes, void* message) {
  if (!read_with(bytes, [&](Cdr& cdr) { decode(type, message, cdr, bytes.size()); })) {
    throw InputError({}, fmt::format("these {} bytes are no {}", bytes.size(), type.name),
                     "Send that type, as plain CDR.");
  }
}

std::string cdr_to_json(const MessageType& type, std::string_view bytes) {
  std::string json;
  const auto to_text = [&](Cdr& cdr) {
    JsonDecoder decoder(cdr);
    decoder.message(type, 0);
    json = std::move(decoder.json);
  };
  if (!read_with(bytes, to_text)) throw std::runtime_error("a message does not fit its schema");
  return json;
}

std::string to_json(const MessageType& type, const void* message) {
  std::string bytes;
  append_cdr(type, message, bytes);
  return cdr_to_json(type, bytes);
}

}  // namespace attune
