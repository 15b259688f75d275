#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "attune/wire.hpp"
#include "store/fields.hpp"

namespace attune {
namespace {

[[noreturn]] void refuse(const Field& field, const Value& json, std::string_view wanted) {
  throw InputError(json.where,
                   fmt::format("'{}' must be {}, but is {}", field.name, wanted, json.brief()),
                   "'attune messages' shows each type's fields.");
}

template <class T>
T number_of(const Field& field, const Value& json) {
  const std::string_view text =
      json.kind() == Value::Kind::plain ? json.text() : std::string_view();
  if constexpr (std::is_same_v<T, bool>) {
    if (text != "true" && text != "false") refuse(field, json, "true or false");
    return text == "true";
  } else {
    constexpr bool is_real = std::is_floating_point_v<T>;
    if (is_real && json.is_null()) return std::numeric_limits<T>::quiet_NaN();
    std::conditional_t<is_real, double, T> number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || number > std::numeric_limits<T>::max() ||
        number < std::numeric_limits<T>::lowest()) {
      refuse(field, json, is_real ? "a number in range" : "a whole number in range");
    }
    return static_cast<T>(number);
  }
}

void read_element(const Field& field, const Value& json, std::byte* element) {
  const auto read_number = [&]<class T>(T) {
    *reinterpret_cast<T*>(element) = number_of<T>(field, json);
  };
  if (with_number(field.kind, read_number)) return;
  if (field.kind == FieldKind::message) {
    read_json(*field.nested, json, element);
  } else if (field.kind == FieldKind::time) {
    const auto seconds = number_of<double>(field, json);
    const bool fits = std::abs(seconds) <= std::numeric_limits<std::int32_t>::max();
    if (!fits) refuse(field, json, "a time in seconds");
    *reinterpret_cast<Time*>(element) = from_seconds(seconds);
  } else {
    if (json.kind() != Value::Kind::quoted) refuse(field, json, "a string");
    set_text(field, element, json.text());
  }
}

}  // namespace

void read_json(const MessageType& type, const Value& json, void* message) {
  for (const auto& [name, value, where] : json.entries()) {
    const auto field = std::ranges::find(type.fields, name, &Field::name);
    if (field == type.fields.end()) {
      throw InputError(where, fmt::format("{} has no field '{:.80}'", type.name, name),
                       suggest(name.substr(0, 80), names_of(type.fields)));
    }
    if (field->repeated && !value.is_list()) refuse(*field, value, "a list");
    const auto items = field->repeated ? std::span(value.items()) : std::span(&value, 1);
    const auto bytes = field->resize(message, items.size());
    if (bytes.size() != items.size() * field->element_size) {
      refuse(*field, value, fmt::format("a list of {}", field->length));
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
      read_element(*field, items[i], &bytes[i * field->element_size]);
    }
  }
}

}  // namespace attune
