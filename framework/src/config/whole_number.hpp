#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace attune {

/// Decimal digits that fill the text. Unlike `parse_number`, it is exact up to 2^64.
inline std::optional<std::uint64_t> parse_whole(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace attune
