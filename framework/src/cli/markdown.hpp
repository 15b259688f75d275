#pragma once

#include <string>

#include "cli/columns.hpp"

namespace attune::cli {

/// Text as it must be written to stay text, on one line.
std::string escape_markdown(std::string_view text);

/// The first row is the header. The cells are Markdown already.
std::string markdown_table(const Rows& rows);

}  // namespace attune::cli
