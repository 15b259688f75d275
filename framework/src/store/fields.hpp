#pragma once

// What the readers and writers of messages share.

#include <algorithm>
#include <string>

#include "attune/error.hpp"
#include "attune/message.hpp"

namespace attune {

/// Whether its length is free, and so travels with it.
inline bool is_list(const Field& field) { return field.repeated && field.length == 0; }

/// Calls `use` with a zero of the kind's type. Returns false if the kind is no number.
bool with_number(FieldKind kind, const auto& use) {
  // clang-format off
  switch (kind) {
    case FieldKind::boolean: use(false); return true;
    case FieldKind::int8: use(std::int8_t{}); return true;
    case FieldKind::uint8: use(std::uint8_t{}); return true;
    case FieldKind::int16: use(std::int16_t{}); return true;
    case FieldKind::uint16: use(std::uint16_t{}); return true;
    case FieldKind::int32: use(std::int32_t{}); return true;
    case FieldKind::uint32: use(std::uint32_t{}); return true;
    case FieldKind::int64: use(std::int64_t{}); return true;
    case FieldKind::uint64: use(std::uint64_t{}); return true;
    case FieldKind::float32: use(float{}); return true;
    case FieldKind::float64: use(double{}); return true;
    default: return false;
  }
  // clang-format on
}

/// Sets an element that is a string or a choice.
inline void set_text(const Field& field, std::byte* element, std::string text) {
  if (field.kind == FieldKind::text) {
    *reinterpret_cast<std::string*>(element) = std::move(text);
    return;
  }
  const auto found = std::ranges::find(field.choices, text);
  if (found == field.choices.end()) {
    text.resize(std::min<std::size_t>(text.size(), 80));
    throw InputError({}, "'" + field.name + "' cannot be '" + text + "'",
                     suggest(text, field.choices));
  }
  *element = static_cast<std::byte>(found - field.choices.begin());
}

}  // namespace attune
