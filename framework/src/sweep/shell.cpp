#include "sweep/shell.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdio>

#include "attune/error.hpp"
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
  std::FILE* pipe = popen((shell_line(words) + " </dev/null 2>&1").c_str(), "re");
  if (pipe == nullptr) throw RunError("cannot start " + words.front() + ".");
  std::string text;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) text += static_cast<char>(letter);
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 1, std::string(trim(text))};
}

}  // namespace attune::sweep
