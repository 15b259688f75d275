#include "cli/markdown.hpp"

#include "attune/text.hpp"

namespace attune::cli {

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : trim(text)) {
    if (std::string_view("\\`*<|$").contains(letter)) escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string markdown_table(const Rows& rows) {
  std::string text;
  for (const auto& row : rows) {
    text += "| " + join(row, " | ") + " |\n";
    if (&row == rows.data())
      text += "|" + join(std::vector<std::string>(row.size(), "---"), "|") + "|\n";
  }
  return text;
}

}  // namespace attune::cli
