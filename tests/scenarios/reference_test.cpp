#include <algorithm>
#include <set>

#include "attune/files.hpp"
#include "attune/text.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

/// The page's lines, less those of the types that are not in `built`.
std::vector<std::string> lines_of(const std::string& page, const std::set<std::string>& built) {
  const auto is_left_out = [&](const std::string& type) {
    const bool is_optional = type.starts_with("ros.") || type.starts_with("sound.");
    return is_optional && !built.contains(type);
  };
  std::vector<std::string> lines;
  std::string section;
  for (const std::string& line : split(page, "\n")) {
    if (line.starts_with("## ")) section = line.substr(3);
    const std::string type = line.starts_with("| [") ? line.substr(3, line.find(']') - 3) : section;
    if (!is_left_out(type)) lines.push_back(line);
  }
  return lines;
}

TEST_CASE("A group's fields show the defaults that its component gives them") {
  CHECK_THAT(cli({"components", "superposition.network", "--markdown"}).out,
             has("| `prediction.updates` | integer | 2500 |"));
}

TEST_CASE("A family's name lists its types") {
  CHECK_THAT(cli({"components", "planner"}).out, has("planner.gas") && !has("speech.lsm"));
}

TEST_CASE("The reference page is current") {
  const auto types = stock().types();
  const auto fresh = split(cli({"components", "--markdown"}).out, "\n");
  const auto saved =
      lines_of(read_text(source("docs/reference.md"), megabyte), {types.begin(), types.end()});
  INFO("Run: build/attune components --markdown > docs/reference.md");
  for (std::size_t i = 0; i < std::min(saved.size(), fresh.size()); ++i)
    REQUIRE(saved[i] == fresh[i]);
  CHECK(saved.size() == fresh.size());
}

}  // namespace
}  // namespace attune::test
