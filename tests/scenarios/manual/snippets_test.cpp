// The manual's blocks other than commands.

#include <algorithm>

#include "attune/files.hpp"
#include "attune/formats/audio.hpp"
#include "attune/speech.hpp"
#include "attune/superposition.hpp"
#include "attune/text.hpp"
#include "attune/value.hpp"
#include "scenarios/manual/pages.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

std::string unindented(const std::string& text) { return join(split(trim(text), "\n"), "\n"); }

/// Files that the tests compile or run.
std::vector<std::string> tested_files() {
  std::vector<std::string> texts;
  for (const char* folder : {"agents/examples", "scenarios/grounding", "tests/scenarios/manual"}) {
    for (const auto& file : fs::recursive_directory_iterator(source(folder))) {
      if (file.is_regular_file()) texts.push_back(unindented(read_bytes(file, 100 * megabyte)));
    }
  }
  return texts;
}

/// A comment of three dots stands for lines that are left out.
bool is_excerpt(const Block& block, const std::vector<std::string>& files) {
  const auto pieces = split(unindented(block.text), block.language == "cpp" ? "// ..." : "# ...");
  return std::ranges::any_of(files, [&](const std::string& file) {
    std::size_t at = 0;
    for (const std::string& piece : pieces) at = file.find(piece, at);
    return at != std::string::npos;
  });
}

void check_yaml(const std::string& text, const Scratch& folder) {
  if (!text.contains("components:\n")) {
    check_components(folder, text);
  } else {
    CHECK_NOTHROW(check_file(stock(), folder.write("agent.yaml", text)));
  }
}

TEST_CASE("The manual's snippets pass their checks or come from tested files") {
  const ReadersFolder folder;
  const auto files = tested_files();
  for (const Page& page : manual()) {
    for (const Block& block : page.blocks) {
      INFO(page.name << "\n" << block.text);
      if (block.language == "sh" || !block.file.empty() || !block.is_run) continue;
      if (block.language == "json") {
        for (const auto& line : split(trim(block.text), "\n")) CHECK_NOTHROW(parse_json(line, {}));
      } else if (block.language == "yaml" && !is_excerpt(block, files)) {
        check_yaml(block.text, folder);
      } else {
        CHECK(is_excerpt(block, files));
      }
    }
  }
}

TEST_CASE("The manual's listener hears a word") {
  const fs::path file = fixture("speech.lsm.model");
  Audio audio = read_audio(fixture("data/left.flac"));
  audio.samples.resize(audio.samples.size() + audio.rate);
  std::vector<std::string> heard;
  const auto act_on = [&](const std::string& word, double /*confidence*/) {
    heard.push_back(word);
  };

  attune::Listener listener(attune::SpeechModel::load(attune::Model::read(file)));
  for (const auto& [word, time] : listener.hear(audio)) act_on(word.text, word.confidence);

  CHECK(heard == std::vector<std::string>{"left"});
}

TEST_CASE("The manual's perspective taker places the other on the floor") {
  const fs::path file = fixture("superposition.network.model");
  const Image image{4, 4, std::vector<std::uint8_t>(48, 128)};
  const double heading = 0;
  const Point moved;

  attune::PerspectiveTaker taker(attune::SuperpositionModel::load(attune::Model::read(file)));
  const attune::Whereabouts found = taker.see(image, heading, moved);

  CHECK(distance(found.other, Point{}) < 2.5);
}

}  // namespace
}  // namespace attune::test
