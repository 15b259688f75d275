#include <algorithm>
#include <cctype>
#include <regex>

#include "attune/text.hpp"
#include "scenarios/manual/pages.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

/// As GitHub makes them from the headings.
std::vector<std::string> anchors_of(const Page& page) {
  std::vector<std::string> anchors;
  for (const std::string& line : split(page.prose, "\n")) {
    if (!line.starts_with('#')) continue;
    std::string anchor = join(split(fold_case(line.substr(line.find(' ') + 1)), " "), "-");
    std::erase_if(anchor,
                  [](unsigned char c) { return std::ispunct(c) != 0 && c != '-' && c != '_'; });
    anchors.push_back(anchor);
  }
  return anchors;
}

TEST_CASE("The manual's links and paths lead somewhere") {
  const std::regex path("(agents|components|framework|scenarios|tests)/[a-z0-9_./-]*");
  for (const Page& page : manual()) {
    const auto pieces = split(page.prose, "](");
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      const std::string link = pieces[i].substr(0, pieces[i].find(')'));
      INFO(page.name << ": " << link);
      const auto parts = split(link, "#");
      const fs::path file =
          parts[0].empty() ? fs::path(page.name) : fs::path(page.name).parent_path() / parts[0];
      CHECK(fs::exists(source(file)));
      if (parts.size() > 1) CHECK(std::ranges::contains(anchors_of(Page(file)), parts[1]));
    }
    for (const std::string& span : page.spans()) {
      INFO(page.name << ": " << span);
      if (std::regex_match(span, path)) CHECK(fs::exists(source(span)));
    }
  }
}

TEST_CASE("The README links to every page of the manual") {
  const Page readme("README.md");
  for (const Page& page : manual()) {
    if (page.name.starts_with("docs/")) CHECK_THAT(readme.prose, has("](" + page.name + ")"));
  }
}

}  // namespace
}  // namespace attune::test
