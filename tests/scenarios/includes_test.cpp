#include <algorithm>

#include "attune/files.hpp"
#include "attune/text.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

struct Include {
  fs::path from;  ///< From the project's root.
  std::string name;
  fs::path to;  ///< Empty if it is not the project's.
};

fs::path resolve(const fs::path& from, const std::string& name) {
  for (const fs::path& folder :
       std::vector<fs::path>{from.parent_path(), "framework/include", "framework/src",
                             "components/include", "components", "scenarios", "tests"}) {
    fs::path file = (folder / name).lexically_normal();
    if (fs::is_regular_file(source(file))) return file;
  }
  return {};
}

std::vector<Include> all_includes() {
  std::vector<Include> includes;
  for (const char* top : {"agents", "components", "framework", "scenarios"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(source(top))) {
      if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
      const fs::path from = top / file.lexically_relative(source(top));
      for (const std::string& line : split(read_text(file, megabyte), "\n")) {
        if (!line.starts_with("#include")) continue;
        const std::size_t start = line.find_first_of("\"<") + 1;
        const std::string name = line.substr(start, line.find_first_of("\">", start) - start);
        includes.push_back({from, name, resolve(from, name)});
      }
    }
  }
  return includes;
}

std::string part(const fs::path& file, int depth) { return *std::next(file.begin(), depth); }

bool is_public(const fs::path& file) { return part(file, 1) == "include"; }

/// The skill that a file under components/ belongs to. Empty for what they all share.
std::string skill_of(const fs::path& file) {
  const std::string name =
      is_public(file) ? fs::path(part(file, 3)).stem().string() : part(file, 1);
  const fs::path build = source("components") / name / "CMakeLists.txt";
  const bool is_skill = fs::exists(build) && read_text(build, megabyte).contains("attune_skill(");
  return is_skill ? name : "";
}

/// The rule that an include breaks, if any.
std::string fault_of(const Include& include) {
  const auto& [from, name, to] = include;
  if (to.empty()) {
    const bool is_standard = name.find_first_of("./") == std::string::npos;
    const bool is_generated = name.starts_with("attune/");
    return is_public(from) && !is_standard && !is_generated ? "a third party's header" : "";
  }
  const std::vector<std::string> layers{"framework", "components", "agents", "scenarios", "tests"};
  const auto layer = [&](const fs::path& file) { return std::ranges::find(layers, part(file, 0)); };
  // The examples are users' programs, which link the worlds as the attune program does.
  if (part(from, 0) == "agents" && to == "scenarios/worlds/worlds.hpp") return "";
  if (layer(to) > layer(from)) return "it points up";
  if (!is_public(to) && (is_public(from) || layer(to) < layer(from))) return "a private header";
  if (part(from, 0) != "components" || part(to, 0) != "components") return "";
  return skill_of(to).empty() || skill_of(to) == skill_of(from) ? "" : "another skill";
}

TEST_CASE("Includes point down the layout and public headers show no third party") {
  const auto includes = all_includes();
  REQUIRE(includes.size() > 1000);
  std::string faults;
  for (const Include& include : includes) {
    const std::string fault = fault_of(include);
    if (!fault.empty()) faults += include.from.string() + ", " + include.name + ": " + fault + "\n";
  }
  CHECK_THAT(faults, Catch::Matchers::Equals(""));
}

TEST_CASE("Each kind of wrong include is caught") {
  const auto fault = [](const fs::path& from, const std::string& name) {
    return fault_of({from, name, resolve(from, name)});
  };
  CHECK(fault("framework/src/cli/cli.cpp", "attune/messages/audio.hpp") == "it points up");
  CHECK(fault("components/speech/lsm.cpp", "worlds/worlds.hpp") == "it points up");
  CHECK(fault("components/speech/lsm.cpp", "attune/dialogue.hpp") == "another skill");
  CHECK(fault("components/speech/lsm.cpp", "../dialogue/grammar.hpp") == "another skill");
  CHECK(fault("components/neural/gemm.cpp", "attune/speech.hpp") == "another skill");
  CHECK(fault("scenarios/main.cpp", "planner/region.hpp") == "a private header");
  CHECK(fault("components/include/attune/io.hpp", "neural/gemm.hpp") == "a private header");
  CHECK(fault("components/include/attune/io.hpp", "Eigen/Core") == "a third party's header");
  CHECK(fault("framework/include/attune/text.hpp", "zmq.h") == "a third party's header");
}

}  // namespace
}  // namespace attune::test
