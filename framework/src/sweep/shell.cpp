#include "sweep/shell.hpp"

#include <algorithm>

#include "attune/error.hpp"
#include "attune/files.hpp"
#include "attune/program.hpp"
#include "attune/text.hpp"

namespace attune::sweep {
namespace {

bool is_inert(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || std::string_view("_-+=.,/:").contains(letter);
}

std::string quoted(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, is_inert)) return word;
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return text + "'";
}

}  // namespace

std::string shell_line(const std::vector<std::string>& words) {
  std::vector<std::string> safe;
  for (const std::string& word : words) safe.push_back(quoted(word));
  return join(safe, " ");
}

Reply call(const std::vector<std::string>& words) {
  const MemoryFile printed;
  try {
    const int status = Program(words, {&printed, &printed}).wait();
    return {status, std::string(trim(read_bytes(printed.path(), 64 * megabyte)))};
  } catch (const RunError& error) {
    return {Reply::not_installed, error.what()};
  }
}

}  // namespace attune::sweep
