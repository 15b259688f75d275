#pragma once

#include <string>

#include "attune/text.hpp"

namespace attune {

/// A spreadsheet would run text that starts like a formula, so that gets an apostrophe in front.
inline std::string spreadsheet_text(const std::string& text) {
  const bool starts_formula = text.find_first_of("=+-@\t\r") == 0;
  return starts_formula && !parse_number(text) ? "'" + text : text;
}

}  // namespace attune
