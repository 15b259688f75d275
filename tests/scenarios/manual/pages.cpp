#include "scenarios/manual/pages.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "attune/files.hpp"
#include "attune/text.hpp"

namespace attune::test {

namespace fs = std::filesystem;

Page::Page(std::string file) : name(std::move(file)) {
  const std::string text = read_text(source(name), megabyte);
  Block next;
  bool is_inside = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside) next.language = trim(line.substr(3));
      if (!is_inside) blocks.push_back(std::exchange(next, {}));
    } else if (is_inside) {
      next.text += line;
    } else {
      if (line.starts_with("Save this as `")) next.file = split(line, "`").at(1);
      if (line.starts_with("<!-- Not run: ")) next.is_run = false;
      prose += line;
    }
  }
}

std::vector<std::string> Page::spans() const {
  const auto pieces = split(join(split(prose, "\n"), " "), "`");
  std::vector<std::string> spans;
  for (std::size_t i = 1; i < pieces.size(); i += 2) spans.push_back(pieces[i]);
  return spans;
}

std::vector<Page> manual() {
  std::vector<Page> pages{Page("README.md"), Page("CHANGELOG.md")};
  for (const fs::path& file : fs::directory_iterator(source("docs"))) {
    if (file.extension() == ".md") pages.emplace_back("docs/" + file.filename().string());
  }
  std::ranges::sort(pages, {}, &Page::name);
  return pages;
}

ReadersFolder::ReadersFolder() {
  // Copies of the two that commands write beside, and links to the rest.
  for (const char* folder : {"agents", "scenarios"})
    fs::copy(source(folder), *this / folder, fs::copy_options::recursive);
  for (const char* folder : {"components", "framework", "tests"})
    fs::create_directory_symlink(source(folder), *this / folder);
  fs::create_directory_symlink(fs::canonical("/proc/self/exe").parent_path(), *this / "build");
  run(". tests/scenarios/manual/stand_ins.sh");
  fs::current_path(*this / "");
}

ReadersFolder::~ReadersFolder() {
  std::error_code ignored;
  fs::current_path(before_, ignored);
}

void ReadersFolder::run(const std::string& script) const {
  // A program that links sanitized libraries needs their flags.
  write("step.sh", "alias g++='g++ $CXXFLAGS'\n" + script + "\n[ -z \"$!\" ] || wait $!\n");
  const std::string step =
      "cd '" + *this / "" + "' && PATH=\"$PWD/build:$PATH\" sh -e step.sh >step.log 2>&1";
  const int status = std::system(step.c_str());
  INFO(read("step.log"));
  REQUIRE(status == 0);
}

void check_components(const Scratch& folder, const std::string& components,
                      const std::vector<std::string>& set) {
  std::string file = "components:\n";
  for (std::string_view rest = components; !rest.empty();)
    file.append("  ").append(take_line(rest));
  try {
    check_file(stock(), folder.write("components.yaml", file), {.set = set});
  } catch (const InputError& error) {
    for (const auto& problem : error.problems())
      CHECK_THAT(InputError({problem}).what(), has("nothing is linked to the input"));
  }
}

}  // namespace attune::test
