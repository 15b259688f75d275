// Follows each page as a reader would. What cannot be run here is checked as far as it can be.

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <map>
#include <regex>

#include "attune/files.hpp"
#include "attune/text.hpp"
#include "scenarios/manual/pages.hpp"

namespace attune::test {
namespace {

using Words = std::vector<std::string>;

Words words_of(const std::string& command) {
  const boost::tokenizer tokens(command, boost::escaped_list_separator<char>("", " ", "\"'"));
  Words words(tokens.begin(), tokens.end());
  std::erase(words, "");
  return words;
}

Words commands_of(const std::string& script) {
  const std::string unfolded = std::regex_replace(script, std::regex(R"(\\\n| #.*)"), " ");
  return split(std::regex_replace(unfolded, std::regex(R"( (&&|\|) )"), "\n"), "\n");
}

Words values_of(const std::string& flag, const Words& words) {
  Words values;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] == flag) values.push_back(words[i + 1]);
  }
  return values;
}

bool has_placeholder(const std::string& text) {
  return std::regex_search(text, std::regex("\\b[A-Z]{3,}\\b"));
}

void check_dev(const Words& words) {
  if (words.size() < 2) return;
  CHECK_THAT(read_text(source("dev"), megabyte), has("\n  " + words[1] + " "));
  if ((words[1] == "bench" || words[1] == "interop") && words.size() > 2 &&
      !has_placeholder(words[2]))
    CHECK(std::filesystem::is_directory(source("tests/" + words[1] + "/" + words[2])));
}

/// Surplus operands keep the command from running. They are noticed after its flags are parsed, and
/// the first is named only if no operand was missing.
void check_parsing(Words words, bool is_whole) {
  words.insert(words.end(), {"surplus", "more", "most"});
  const std::string refusal = cli({words.begin() + 1, words.end()}).err;
  REQUIRE_THAT(refusal, has(std::string(is_whole ? "'surplus'" : "'") + " is one word too many"));
  if (!is_whole) return;
  const std::string usage = refusal.substr(refusal.find("Usage:"));
  for (const std::string& word : split(usage, " ")) {
    if (word.starts_with("--")) CHECK(std::ranges::count(words, word) == 1);
  }
}

void check_named_files(const Words& words, const Scratch& folder) {
  const std::map<std::string, std::size_t> place_of_yaml{{"bundle", 2}, {"check", 2}, {"replay", 3},
                                                         {"run", 2},    {"serve", 2}, {"sweep", 2}};
  if (words[1] == "train" && words.size() > 2) {
    Words set = values_of("--set", words);
    for (const std::string& data : values_of("--data", words)) set.push_back("model.data=" + data);
    for (std::string& setting : set) setting.insert(0, "it.");
    check_components(folder, "it: {type: " + words[2] + ", model: {seed: 1}}", set);
  }
  const auto place = place_of_yaml.find(words[1]);
  if (place == place_of_yaml.end() || place->second >= words.size()) return;
  const auto is_built = [](const char* type) {
    return std::ranges::contains(stock().types(), type);
  };
  const std::string& file = words[place->second];
  if (file.ends_with("ros.yaml") && !(is_built("ros.tf") && is_built("sound.microphone"))) return;
  Words check{"check", file};
  for (const char* flag : {"--set", "--key", "--trust"}) {
    for (const std::string& value : values_of(flag, words))
      check.insert(check.end(), {flag, value});
  }
  const CliResult result = cli(check);
  INFO(result.err);
  CHECK(result.status == 0);
}

/// A command in a sentence need not be whole.
void check_command(const std::string& command, bool is_whole, const Scratch& folder) {
  INFO(command);
  if (command.starts_with("./dev")) check_dev(words_of(command));
  if (!command.starts_with("attune ") || command.ends_with("--help")) return;
  check_parsing(words_of(command), is_whole);
  if (!has_placeholder(command)) check_named_files(words_of(command), folder);
}

TEST_CASE("The manual's commands work as they are written") {
  for (const Page& page : manual()) {
    DYNAMIC_SECTION(page.name) {
      const ReadersFolder folder;
      for (const Block& block : page.blocks) {
        INFO(block.text);
        if (!block.file.empty()) folder.write(block.file, block.text);
        if (block.language != "sh") continue;
        if (block.is_run) {
          folder.run(block.text);
        } else {
          for (const auto& command : commands_of(block.text)) check_command(command, true, folder);
        }
      }
      for (const std::string& span : page.spans()) check_command(span, false, folder);
    }
  }
}

TEST_CASE("The manual's first page lists every command") {
  const auto spans = Page("docs/getting-started.md").spans();
  const std::string help = cli({"--help"}).out;
  const std::regex row("\n *([a-z]+)  ");
  std::size_t count = 0;
  for (std::sregex_iterator found(help.begin(), help.end(), row), end; found != end; ++found) {
    INFO(found->str(1));
    CHECK(std::ranges::contains(spans, "attune " + found->str(1)));
    ++count;
  }
  CHECK(count >= 20);
}

}  // namespace
}  // namespace attune::test
