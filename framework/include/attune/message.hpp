#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "attune/choice.hpp"
#include "attune/time.hpp"

/// Makes a plain struct a message. Its wire form, JSON form and schema derive from this list, and
/// leaving a field out of it does not compile.
///
///     struct Greeting {
///       std::string name;
///       double warmth = 0;
///       ATTUNE_MESSAGE(Greeting, name, warmth)
///     };
///
/// A field is a bool, a number, a string, a Time, an ATTUNE_CHOICE, another message, or a
/// std::vector or std::array of one of these but bool. A struct that mirrors a type of ROS 2 names
/// that type's package: `static constexpr const char* ros_package = "geometry_msgs";`.
#define ATTUNE_MESSAGE(Name, ...)                                              \
  static constexpr const char* message_name = #Name;                           \
  static constexpr const char* field_list = #__VA_ARGS__;                      \
  auto fields() const { return std::tie(__VA_ARGS__); }                        \
  [[maybe_unused]] static void lists_every_field(const Name& attune_message) { \
    [[maybe_unused]] const auto& [__VA_ARGS__] = attune_message;               \
  }

namespace attune {

template <class T>
concept Message = requires { T::message_name; };

/// A shared, immutable message and the time at which it was published. Empty until one arrives.
template <Message T>
struct Stamped {
  std::shared_ptr<const T> message;
  Time stamp{};

  explicit operator bool() const { return message != nullptr; }
  const T& operator*() const { return *message; }
  const T* operator->() const { return message.get(); }
};

/// A stamped message of any type, as the bus carries it.
struct Envelope {
  std::shared_ptr<const void> message;
  Time stamp{};
};

// clang-format off
enum class FieldKind : std::uint8_t {
  boolean, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64,
  text, time, choice, message
};
// clang-format on

struct MessageType;

/// One field of a message, described so that code which has never seen the struct can read it.
struct Field {
  std::string name;
  FieldKind kind = FieldKind::boolean;
  bool repeated = false;
  std::size_t length = 0;  ///< Of a repeated field that always has the same. Else 0.
  const MessageType* nested = nullptr;
  std::vector<std::string> choices;
  std::size_t element_size = 0;
  /// The field's elements within a message: one, unless it is repeated.
  std::span<const std::byte> (*bytes)(const void* message) = nullptr;
  /// The same to write to, once a list of free length has been given `count` elements.
  std::span<std::byte> (*resize)(void* message, std::size_t count) = nullptr;
};

struct MessageType {
  std::string name;
  std::vector<Field> fields;
  std::string package = "attune_msgs";  ///< For ROS 2.
  /// A new message, with each field at its default.
  std::shared_ptr<void> (*create)() = nullptr;
};

template <Message T>
const MessageType& message_type();

namespace detail {

template <class T>
constexpr bool is_vector = false;
template <class T>
constexpr bool is_vector<std::vector<T>> = true;

template <class T>
constexpr std::size_t array_length = 0;
template <class T, std::size_t length>
constexpr std::size_t array_length<std::array<T, length>> = length;

template <class T>
auto elements_of(const T& field) {
  if constexpr (is_vector<T> || array_length<T> != 0) {
    return std::span(field.data(), field.size());
  } else {
    return std::span(&field, 1);
  }
}

template <class T>
Field describe_element() {
  if constexpr (Message<T>) {
    return {.kind = FieldKind::message, .nested = &message_type<T>()};
  } else if constexpr (Choice<T>) {
    return {.kind = FieldKind::choice, .choices = choice_names<T>()};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return {.kind = FieldKind::text};
  } else if constexpr (std::is_same_v<T, Time>) {
    return {.kind = FieldKind::time};
  } else if constexpr (std::is_same_v<T, bool>) {
    return {.kind = FieldKind::boolean};
  } else if constexpr (std::is_floating_point_v<T>) {
    return {.kind = sizeof(T) == sizeof(float) ? FieldKind::float32 : FieldKind::float64};
  } else {
    static_assert(std::is_integral_v<T>, "A message cannot hold this type: see ATTUNE_MESSAGE");
    // The kinds list each width in turn, signed first.
    return {.kind =
                static_cast<FieldKind>(static_cast<int>(FieldKind::int8) +
                                       2 * std::countr_zero(sizeof(T)) + std::is_unsigned_v<T>)};
  }
}

template <class T, std::size_t index>
Field describe_field(const std::string& name) {
  using Member = std::remove_cvref_t<decltype(std::get<index>(std::declval<T>().fields()))>;
  using Element = typename decltype(elements_of(std::declval<Member>()))::value_type;
  Field field = describe_element<Element>();
  field.name = name;
  field.length = array_length<Member>;
  field.repeated = is_vector<Member> || field.length != 0;
  field.element_size = sizeof(Element);
  field.bytes = [](const void* message) -> std::span<const std::byte> {
    return std::as_bytes(elements_of(std::get<index>(static_cast<const T*>(message)->fields())));
  };
  field.resize = [](void* message, [[maybe_unused]] std::size_t count) -> std::span<std::byte> {
    // The message itself is not const: only the view that `fields` gives of it is.
    auto& member = const_cast<Member&>(std::get<index>(static_cast<T*>(message)->fields()));
    if constexpr (is_vector<Member>) member.resize(count);
    const auto bytes = std::as_bytes(elements_of(member));
    return {const_cast<std::byte*>(bytes.data()), bytes.size()};
  };
  return field;
}

template <class T, std::size_t... index>
MessageType describe_message(std::index_sequence<index...> /*fields*/) {
  const auto names = split(T::field_list, ",");
  MessageType type{T::message_name, {describe_field<T, index>(names[index])...}};
  if constexpr (requires { T::ros_package; }) type.package = T::ros_package;
  type.create = [] { return std::shared_ptr<void>(new T()); };
  return type;
}

}  // namespace detail

template <Message T>
const MessageType& message_type() {
  static const MessageType type = detail::describe_message<T>(
      std::make_index_sequence<std::tuple_size_v<decltype(std::declval<T>().fields())>>());
  return type;
}

/// Whether two descriptions are of one type. Each shared library has its own copy of a
/// description, so their addresses say nothing.
ATTUNE_API bool same_type(const MessageType& a, const MessageType& b);

/// The message as one line of JSON. Times are in seconds.
ATTUNE_API std::string to_json(const MessageType& type, const void* message);

template <Message T>
std::string to_json(const T& message) {
  return to_json(message_type<T>(), &message);
}

}  // namespace attune
