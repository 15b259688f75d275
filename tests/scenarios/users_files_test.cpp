// The whole program, on files and in surroundings that its users have.

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <locale>

#include "attune/formats/audio.hpp"
#include "support/support.hpp"
#include "support/wave.hpp"

namespace attune::test {
namespace {

/// All that some commands print and write.
std::vector<std::string> results_in(const Scratch& scratch) {
  const std::string series = scratch.write(
      "a.csv", "sequence;time;label;x\na;0;up;0,5\na;0,25;up;1250,5\nb;0;down;1\nb;0,25;down;0\n");
  const std::string scenario = source("scenarios/planning/queries.yaml");
  std::vector<std::string> results;
  for (const auto& command : std::vector<std::vector<std::string>>{
           {"train", "intention.forks", "--data", series, "--out", scratch / "model", "--set",
            "bank=16", "--set", "threshold=0.250"},
           {"predict", scratch / "model", "--data", series, "--stream"},
           {"predict", fixture("perception.voice.model"), "--data", fixture("data/clips.csv")},
           {"predict", fixture("speech.lsm.model"), "--data", fixture("data/clips.csv")},
           {"inspect", fixture("superposition.network.model")},
           {"echo", fixture("recording.mcap"), "audio"},
           {"run", scenario, "--out", scratch / "out", "--seed", "1000"}}) {
    const CliResult result = cli(command);
    INFO(result.err);
    CHECK(result.status == 0);
    if (command.front() != "run") results.push_back(result.out);
  }
  for (const char* file : {"model", "out/metrics.json", "out/paths.jsonl", "out/recording.mcap"})
    results.push_back(scratch.read(file));
  return results;
}

TEST_CASE("Results are the same in a host with a German locale") {
  const Scratch scratch;
  const auto usual = results_in(scratch);
  REQUIRE(std::system(("localedef -i de_DE -f ISO-8859-1 '" + scratch / "de_DE'").c_str()) == 0);
  setenv("LOCPATH", (scratch / "").c_str(), 1);
  const std::locale before = std::locale::global(std::locale("de_DE"));  // C's as well.
  CHECK(std::to_string(0.5) == "0,500000");
  const auto german = results_in(scratch);
  std::locale::global(before);
  unsetenv("LOCPATH");
  for (std::size_t i = 0; i < usual.size(); ++i) {
    INFO(i << ": " << german.at(i).substr(0, 500));
    CHECK((german.at(i) == usual[i]));
  }
}

/// A WAV file of whole numbers, with the same sound in each channel.
std::string pcm_wave(const Audio& audio, std::uint16_t channels, std::uint16_t bits) {
  std::string data;
  for (const float sample : audio.samples) {
    const long level = std::lround(std::ldexp(sample, bits - 1)) + (bits == 8 ? 128 : 0);
    for (int i = 0; i < channels; ++i) data += bytes_of(level).substr(0, bits / 8);
  }
  return wave_header({.is_float = false, .bits = bits, .channels = channels, .rate = audio.rate},
                     static_cast<std::uint32_t>(data.size())) +
         data;
}

TEST_CASE("A word is heard in every form of audio and under a name with accents") {
  const Scratch scratch;
  std::string list = "Path;Notes\n";
  std::vector<std::string> expected{"label"};
  for (const std::string word : {"left", "right"}) {
    const Audio clean = read_audio(fixture("data/" + word + ".flac"));
    for (const std::uint32_t rate : {8000, 11'025, 44'100, 96'000}) {
      const Audio audio = resample(clean, rate);
      for (const std::string& file :
           {wave(audio.samples, 1, rate), pcm_wave(audio, 1, 8), pcm_wave(audio, 2, 16),
            pcm_wave(audio, 2, 24), pcm_wave(audio, 1, 32)}) {
        scratch.write(fmt::format("mes données/Zoë {}.wav", expected.size()), file);
        list += fmt::format("mes données\\Zoë {}.wav;\r\n", expected.size());
        expected.push_back(word);
      }
    }
  }
  const CliResult result =
      cli({"predict", fixture("speech.lsm.model"), "--data", scratch.write("a.csv", list)});
  std::vector<std::string> heard;
  for (const std::string& row : split(trim(result.out), "\n"))
    heard.push_back(split(row, ",").at(1));
  CHECK(heard == expected);
}

TEST_CASE("Predict finds a model's channels among other columns") {
  const Scratch scratch;
  const auto answers = [&](const std::string& table) {
    return cli({"predict", fixture("intention.forks.model"), "--data",
                scratch.write("a.csv", table)})
        .out;
  };
  const std::string clean = answers("sequence,time,x\na,0,0\na,0.1,0.2\n");
  CHECK_THAT(clean, has("\na,up,"));
  CHECK(answers("Take,Notes,Time,X,Sequence\n7,,0,0,a\n7,,0.1,0.2,a\n") == clean);
}

TEST_CASE("Predict prints labels as they were given or else guards them for a spreadsheet") {
  const Scratch scratch;
  const std::string data =
      scratch.write("a.csv", "sequence,label,x\n@a,=1+1,0\n@a,=1+1,1\nb,-1,9\nb,-1,5\n");
  const std::string model = scratch / "model";
  REQUIRE(cli({"train", "intention.forks", "--data", data, "--out", model, "--set", "bank=16"})
              .status == 0);
  const CliResult exact = cli({"predict", model, "--data", data});
  CHECK_THAT(exact.out, has("\n@a,=1+1,"));
  CHECK_THAT(exact.err, has("take '@a' for a formula. Add --spreadsheet"));
  const CliResult guarded = cli({"predict", model, "--data", data, "--spreadsheet"});
  CHECK_THAT(guarded.out, has("\n'@a,'=1+1,") && has("\nb,-1,"));
  CHECK_THAT(guarded.err, !has("formula"));
}

TEST_CASE("The names of a user's ports stay text in the graph") {
  const Scratch scratch;
  const std::string file = scratch.write("a.yaml", R"(inputs: [in]
components: {x: {type: external, at: process, inputs: {'a"\N&lt;': Word}}}
links: ['in -> x.a"\N&lt;'])");
  CHECK_THAT(cli({"graph", file}).out, has(R"(label="in to a\"\\N&amp;lt;")"));
}

}  // namespace
}  // namespace attune::test
