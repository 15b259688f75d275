#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "attune/messages/speech.hpp"
#include "attune/perception.hpp"
#include "support/support.hpp"
#include "voices.hpp"

namespace attune::test {
namespace {

float statistic(const VoiceFeatures& voice, const std::string& name) {
  return voice.statistics.at(static_cast<std::size_t>(std::ranges::find(statistic_names(), name) -
                                                      statistic_names().begin()));
}

TEST_CASE("Pitch is within a fifth of a semitone from 70 to 600 Hz and in noise") {
  const double pitch = GENERATE(70, 98, 131, 220, 345, 600);
  for (const double hiss : {0.0, 0.009}) {  // The second is 10 dB below the voice.
    const auto voice = describe_voice(with_hiss(vowel(pitch), hiss));
    REQUIRE(voice);
    for (const char* percentile : {"pitch.p10", "pitch.p90"}) {
      CHECK(statistic(*voice, percentile) == Approx(12 * std::log2(pitch / 27.5)).margin(0.2));
    }
  }
}

TEST_CASE("Features agree with an independent computation in NumPy and SciPy") {
  const Scratch scratch;
  Audio audio = with_hiss(vowel(140, 1.2, 0.5), 0.002);
  for (std::size_t i = 0; i < audio.samples.size(); ++i)
    audio.samples[i] *= static_cast<float>(1.2 + std::sin(1e-3 * static_cast<double>(i)));
  const auto voice = describe_voice(audio);
  REQUIRE(voice);
  const auto bytes_of = [](std::span<const float> numbers) {
    return std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  };
  const std::string command = fmt::format("/usr/bin/python3 '{}' check '{}' '{}' '{}' '{}'",
                                          source("tests/bench/perception/reference.py").string(),
                                          scratch.write("audio", bytes_of(audio.samples)),
                                          scratch.write("frames", bytes_of(voice->frames)),
                                          scratch.write("statistics", bytes_of(voice->statistics)),
                                          scratch.write("names", join(statistic_names(), "\n")));
  CHECK(std::system(command.c_str()) == 0);
}

TEST_CASE("The presets have their papers' sizes") {
  CHECK(statistics_in(FeatureSet::paper).size() == 156);
  CHECK(statistics_in(FeatureSet::is09).size() == 384);
  CHECK(statistics_in(FeatureSet::egemaps).size() == 88);
}

TEST_CASE("Silence and steady noise and a blip are not speech") {
  CHECK_FALSE(describe_voice({}));
  CHECK_FALSE(describe_voice(vowel(200, 1, 0, 0)));
  CHECK_FALSE(describe_voice(with_hiss(vowel(200, 1, 0, 0), 0.05)));
  CHECK_FALSE(describe_voice(vowel(200, 0.1)));
}

TEST_CASE("A stream is cut into the same utterances however it is chunked") {
  Audio stream;
  for (const Audio& part : {vowel(120, 0.6), vowel(1, 1, 0, 0), vowel(200, 0.02), vowel(1, 1, 0, 0),
                            vowel(240, 0.4), vowel(1, 1, 0, 0)}) {
    stream.samples.append_range(part.samples);
  }
  stream = with_hiss(stream, 0.001);
  const auto hear = [&](std::size_t chunk, bool robot_speaks_first = false) {
    Agent agent = rig("perception.utterances");
    const Collected<VoiceFeatures> heard(agent, "features");
    for (std::size_t first = 0; first < stream.samples.size(); first += chunk) {
      const auto part =
          std::span(stream.samples).subspan(first, std::min(chunk, stream.samples.size() - first));
      agent.run_until(from_seconds(static_cast<double>(first + part.size()) / stream.rate));
      if (robot_speaks_first && agent.now() < 1s)
        agent.push("speaking", Speaking{agent.now() < 800ms});
      agent.push("audio", Audio{stream.rate, {part.begin(), part.end()}});
    }
    agent.run_until(agent.now());
    return *heard;
  };
  const auto utterances = hear(320);
  REQUIRE(utterances.size() == 2);
  CHECK(to_seconds(utterances[0].onset) == Approx(0.2).margin(0.02));
  CHECK(to_seconds(utterances[1].offset) == Approx(4.82).margin(0.02));
  CHECK(to_json(hear(4999).at(1)) == to_json(utterances[1]));
  CHECK(hear(320, true).size() == 1);
}

}  // namespace
}  // namespace attune::test
