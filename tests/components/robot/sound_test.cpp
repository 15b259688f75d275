#include <fcntl.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <thread>

#include "attune/formats/audio.hpp"
#include "attune/messages/speech.hpp"
#include "support/support.hpp"
#include "support/wave.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

/// While it lives, standard input is a pipe.
class Piped {
 public:
  Piped() {
    REQUIRE(pipe(ends_.data()) == 0);
    fcntl(ends_[1], F_SETPIPE_SZ, 1 << 20);
    dup2(ends_[0], STDIN_FILENO);
    close(ends_[0]);
  }
  Piped(const Piped&) = delete;
  Piped& operator=(const Piped&) = delete;
  ~Piped() {
    end();
    dup2(before_, STDIN_FILENO);
    close(before_);
  }

  void send(const std::string& bytes) const {
    REQUIRE(write(ends_[1], bytes.data(), bytes.size()) == std::ssize(bytes));
  }
  void end() { close(std::exchange(ends_[1], -1)); }

 private:
  int before_ = dup(STDIN_FILENO);
  std::array<int, 2> ends_{};
};

double seconds_in(const std::vector<Audio>& pieces) {
  double sum = 0;
  for (const Audio& piece : pieces) sum += to_seconds(piece.duration());
  return sum;
}

TEST_CASE_METHOD(Piped, "Raw audio is mixed to mono however its bytes are split") {
  Agent ear = rig("sound.stdin", "channels: 2");
  const Collected<Audio> heard(ear, "audio");
  const std::string frame = bytes_of<std::int16_t>(-32'768) + bytes_of<std::int16_t>(16'384);
  send(frame + frame.substr(0, 1));
  ear.run_until(20ms);
  send(frame.substr(1));
  ear.run_until(40ms);
  REQUIRE(heard->size() == 2);
  for (const Audio& piece : *heard) CHECK(piece.samples == std::vector{-0.25F});
  CHECK_THROWS_WITH(ear.run_until(3s), has("stalled"));
}

TEST_CASE_METHOD(Piped, "A backlog is heard at once and the rest of a file at its own speed") {
  Agent ear = rig("sound.stdin", "rate: 4000, format: f32le, endless: true");
  const Collected<Audio> heard(ear, "audio");
  send(std::string(std::size_t{6} * 4000 * 4, '\xff'));  // Six seconds of NaN.
  ear.run_until(1s);
  CHECK(std::abs(seconds_in(*heard) - 5) < 0.02);
  CHECK(loudness(heard.last().samples) == 0);
  end();
  ear.run_until(5s);
  CHECK(std::abs(seconds_in(*heard) - 9) < 0.05);
}

TEST_CASE_METHOD(Piped, "A WAV file on standard input is not mistaken for samples") {
  send(wave({0.5F}));
  CHECK_THROWS_WITH(rig("sound.stdin").run_until(1s), has("not raw samples"));
}

TEST_CASE_METHOD(Piped, "A device refuses a simulated run") {
  CHECK_THROWS_WITH(rig("sound.stdin").run_until(3600s), has("attune serve"));
}

/// At 4 kHz, after half a second of quiet.
std::string tone(double seconds, double level) {
  std::string bytes(4000, '\0');
  for (int i = 0; i < seconds * 4000; ++i)
    bytes += bytes_of(static_cast<std::int16_t>(32'767 * std::clamp(level * std::sin(i), -1., 1.)));
  return bytes;
}

TEST_CASE("Recording examples asks again after a bad one and carries on where it stopped") {
  const Scratch scratch;
  const auto record = [&](const std::string& said) {
    Piped microphone;
    microphone.send(std::string(14'000, '\0') + said + std::string(4400, '\0'));
    microphone.end();
    return cli({"record", scratch.write("words.txt", "left\nto the $HOME\n"), "--out",
                scratch / "clips", "--takes", "1", "--stdin", "--rate", "4000"});
  };
  const CliResult first = record(tone(0.2, 3) + tone(0.2, 0.5));
  CHECK(first.status == 3);
  CHECK_THAT(first.err, has("too loud") && has("Say \"to the $HOME\"") && has("still to be made"));
  const std::string left = scratch.read("clips/left/01.wav");

  CHECK(record(tone(0.3, 0.1)).status == 0);
  CHECK(scratch.read("clips/left/01.wav") == left);
  const auto peak = [&](const char* file) {
    return std::ranges::max(read_audio(scratch / file).samples);
  };
  CHECK(std::abs(peak("clips/left/01.wav") - 0.5) < 0.01);
  CHECK(std::abs(peak("clips/to the $HOME/01.wav") - 0.1) < 0.01);
  CHECK(peak("clips/_noise_/02.wav") == 0);
}

TEST_CASE("The speaker says each text in turn as text and never waits for the sound") {
  const Scratch scratch;
  scratch.write("sample.wav", wave({0.5F, 0.5F}));
  const std::string flite = R"sh(#!/bin/sh
cd "${0%/*}"
[ "$8" = play ] || exec cat sample.wav
until [ -e go ]; do sleep 0.01; done
printf '%s\n' "${10}" >>said
)sh";
  fs::permissions(scratch.write("flite", flite), fs::perms::owner_all);
  const std::string path = std::getenv("PATH");
  setenv("PATH", (scratch / ":" + path).c_str(), 1);

  Agent mouth = rig("sound.speaker");
  const Collected<Speaking> speaking(mouth, "speaking");
  mouth.push("speech", Speech{"-o $(touch x); it's"});
  mouth.push("speech", Speech{"Next."});
  mouth.run_until(1s);
  REQUIRE(speaking->size() == 1);
  CHECK(speaking.last().active);

  scratch.write("go", "");
  while (speaking.last().active) {
    std::this_thread::sleep_for(10ms);
    mouth.run_until(mouth.now() + 10ms);
  }
  setenv("PATH", path.c_str(), 1);
  CHECK(speaking->size() == 2);
  CHECK(scratch.read("said") == "-o $(touch x); it's\nNext.\n");
}

}  // namespace
}  // namespace attune::test
