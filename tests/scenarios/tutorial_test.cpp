// Follows docs/tutorial.md as a reader would, in a copy of the project's root made of links.

#include <cstdlib>
#include <regex>
#include <utility>

#include "attune/files.hpp"
#include "attune/text.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

struct Block {
  std::string language;
  std::string file;  ///< That the page says to save it as.
  std::string text;
};

std::vector<Block> blocks_of(const std::string& page) {
  const std::regex save_as("Save this as `(.*)`:\n");
  std::vector<Block> blocks;
  std::string file;
  bool is_inside = false;
  for (std::string_view rest = page; !rest.empty();) {
    const std::string line(take_line(rest));
    if (std::smatch found; line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside) blocks.push_back({std::string(trim(line.substr(3))), std::exchange(file, {})});
    } else if (is_inside) {
      blocks.back().text += line;
    } else if (std::regex_match(line, found, save_as)) {
      file = found[1];
    }
  }
  return blocks;
}

TEST_CASE("The tutorial's commands work as they are written") {
  const Scratch root;
  for (const char* folder : {"agents", "components", "framework", "scenarios"})
    fs::create_directory_symlink(source(folder), root / folder);
  fs::create_directory_symlink(fs::canonical("/proc/self/exe").parent_path(), root / "build");

  for (const Block& block : blocks_of(read_text(source("docs/tutorial.md"), megabyte))) {
    INFO(block.text);
    if (!block.file.empty()) {
      root.write(block.file, block.text);
      continue;
    }
    REQUIRE(block.language == "sh");
    root.write("step.sh", block.text);
    const std::string step = "cd '" + root / "" + "' && sh -e step.sh >step.log 2>&1";
    const int status = std::system(step.c_str());
    INFO(root.read("step.log"));
    REQUIRE(status == 0);
  }
  CHECK_THAT(root.read("lesson/tired/metrics.json"), has("\"passed\": true"));
}

}  // namespace
}  // namespace attune::test
