#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <ostream>

#include "attune/bundle.hpp"
#include "attune/files.hpp"
#include "attune/text.hpp"
#include "cli/command.hpp"
#include "runtime/editing.hpp"

namespace attune::cli {
namespace {

namespace fs = std::filesystem;

bool is_snake_case(const std::string& word) {
  return word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == word.npos &&
         word.find_first_of("abcdefghijklmnopqrstuvwxyz") == 0;
}

std::string camel_case(const std::string& name) {
  std::string text;
  for (std::string word : split(name, "_")) {
    if (!word.empty()) word[0] = static_cast<char>(std::toupper(word[0]));
    text += word;
  }
  return text;
}

/// In one pass, so that a new name may have the old one in it.
std::string renamed(std::string_view text, const std::map<std::string, std::string>& names) {
  std::string result;
  while (!text.empty()) {
    const auto found =
        std::ranges::find_if(names, [&](const auto& name) { return text.starts_with(name.first); });
    result += found != names.end() ? std::string_view(found->second) : text.substr(0, 1);
    text.remove_prefix(found != names.end() ? found->first.size() : 1);
  }
  return result;
}

Status bundle(const Call& call) {
  const auto plugins = call.all("plugin");
  const fs::path agent = attune::bundle(call.registry, call.text("AGENT"), call.text("out"),
                                        call.settings(), {plugins.begin(), plugins.end()});
  call.console.out << "Wrote " << agent.string() << ", with all that it needs beside it.\n";
  return success;
}

Status schema(const Call& call) {
  call.console.out << to_json(file_schema(call.registry), JsonLayout::indented) << "\n";
  return success;
}

/// The example plugin is the template, so what this writes is built and tested with Attune.
Status new_component(const Call& call) {
  const std::string given = call.text("NAME");
  const std::string type = given.contains('.') ? given : "my." + given;
  const auto words = split(type, ".");
  if (words.size() != 2 || !std::ranges::all_of(words, is_snake_case) || join(words, ".") != type ||
      words[1] == "yaml" || words[1] == "yml") {
    throw InputError({}, fmt::format("'{}' cannot name a component", given),
                     "Write it like door_watcher or lab.door_watcher.");
  }
  if (std::ranges::contains(call.registry.types(), type))
    throw InputError({}, fmt::format("the component type '{}' is taken", type), "Choose another.");
  const fs::path folder = call.has("out") ? call.text("out") : words[1];
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw InputError({folder.string()}, "this exists already", "Give --out another folder.");

  const std::map<std::string, std::string> names{
      {"my.parrot", type}, {"parrot", words[1]}, {"Parrot", camel_case(words[1])}};
  for (const char* file :
       {"CMakeLists.txt", "parrot.cpp", "parrot.hpp", "parrot_test.cpp", "scenario.yaml"}) {
    const std::string text = read_text(stock_file("agents/examples/plugin") / file, megabyte);
    write_atomically(folder / renamed(file, names), renamed(text, names));
  }
  call.console.out << fmt::format(
      "Wrote {} in {}. In that folder:\n"
      "  cmake -B build -Dattune_DIR=\"{}\"\n"
      "  cmake --build build\n"
      "  ctest --test-dir build\n"
      "  attune run scenario.yaml\n",
      type, folder.string(), (library_folder() / "cmake/attune").string());
  return success;
}

}  // namespace

Command bundle_command(std::vector<Flag> flags) {
  flags.insert(flags.begin(), {"out", "DIR", "The folder to make", Flag::required});
  return {"bundle",
          "Pack an agent with its trained models and files, to load anywhere with no training",
          {"AGENT"},
          std::move(flags),
          bundle};
}

Command new_command() {
  return {
      .name = "new",
      .summary = "Write a working component as a plugin, with its CMake file, scenario and test",
      .operands = {"NAME"},
      .flags = {{"out", "DIR", "The folder to make (default NAME)"}},
      .run = new_component,
      .needs_types = false};
}

Command schema_command() {
  return {"schema", "Print a JSON Schema of agents and scenarios, for editors", {}, {}, schema};
}

}  // namespace attune::cli
