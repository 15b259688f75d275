#include "attune/formats/audio.hpp"

#include <cmath>
#include <numbers>

#include "attune/files.hpp"
#include "support/support.hpp"
#include "support/wave.hpp"

namespace attune::test {
namespace {

Audio read(const std::string& content) { return read_audio(Scratch().write("clip.wav", content)); }

TEST_CASE("Channels are mixed and samples that are not numbers become silence") {
  const Audio audio = read(wave({0.5F, 0, NAN, 1, -1, -0.5F}, 2, 44'100));
  CHECK(audio.rate == 44'100);
  CHECK(audio.samples == std::vector{0.25F, 0.0F, -0.75F});
}

TEST_CASE("A file that is empty or short or no audio is refused by name") {
  const std::string whole = wave(std::vector(1000, 0.1F));
  CHECK_THROWS_WITH(read(""), has("clip.wav") && has("not audio"));
  CHECK_THROWS_WITH(read("path,label\n"), has("clip.wav") && has("not audio"));
  CHECK_THROWS_WITH(read(wave({})), has("clip.wav") && has("no samples"));
  CHECK_THROWS_WITH(read(whole.substr(0, 3000)), has("clip.wav") && has("cut short"));
  CHECK_THROWS_WITH(read(wave({0}, 1, 100)), has("100 Hz"));
  CHECK_THROWS_WITH(read_audio("nowhere.wav"), has("nowhere.wav") && has("no such file"));
}

TEST_CASE("A WAV file that was written to a pipe is whole") {
  const std::uint32_t claimed = GENERATE(0x7fff'f000U, 0x8000'0000U, 0xffff'ffffU);
  CHECK(read(wave(std::vector(1000, 0.1F), 1, 8000, claimed)).samples.size() == 1000);
}

TEST_CASE("A FLAC file that is cut short or claims too much is refused") {
  std::string whole = read_bytes(fixture("data/left.flac"), megabyte);
  CHECK(read(whole).samples.size() > 4000);
  CHECK_THROWS_WITH(read(whole.substr(0, whole.size() * 4 / 5)), has("cut short"));
  whole[22] = 0x7f;  // In the count of samples.
  CHECK_THROWS_WITH(read(whole), has("longer than 250 million samples"));
}

TEST_CASE("Resampling keeps a tone's length and loudness") {
  Audio tone{44'100, std::vector<float>(44'100)};
  for (std::size_t i = 0; i < tone.samples.size(); ++i) {
    tone.samples[i] = static_cast<float>(
        std::sin(2 * std::numbers::pi * 440 * static_cast<double>(i) / tone.rate));
  }
  const Audio slower = resample(tone, 16'000);
  CHECK(to_seconds(slower.duration()) == Approx(1).margin(0.001));
  CHECK(loudness(slower.samples) == Approx(std::sqrt(0.5)).epsilon(0.01));
}

}  // namespace
}  // namespace attune::test
