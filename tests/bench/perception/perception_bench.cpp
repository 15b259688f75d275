// Voice features beside the same computation in NumPy and SciPy, on one thread.

#include <fstream>

#include "attune/formats/voices.hpp"
#include "attune/perception.hpp"
#include "compare.hpp"

namespace attune::bench {
namespace {

void compare(const std::string& name, int sentences, int clips) {
  const test::Scratch scratch;
  Random random;
  std::vector<Audio> all;
  double seconds = 0;
  for (int i = 0; i < clips; ++i) {
    const std::string text =
        join(std::vector<std::string>(sentences, "Please bring the mug to the kitchen."), " ");
    const Audio& audio =
        all.emplace_back(synthesise(text, draw_voice(VoicePool::training, random), 16'000));
    seconds += to_seconds(audio.duration());
    std::ofstream(scratch / std::to_string(i), std::ios::binary)
        .write(reinterpret_cast<const char*>(audio.samples.data()),
               std::ssize(std::as_bytes(std::span(audio.samples))));
  }
  const double theirs = numbers_from(fmt::format("OPENBLAS_NUM_THREADS=1 /usr/bin/python3 "
                                                 "tests/bench/perception/reference.py time '{}'/*",
                                                 scratch.folder().string()))
                            .at(0);
  const double ours = seconds_per_call([&] {
    for (const Audio& audio : all) benchmark::DoNotOptimize(describe_voice(audio));
  });
  show(name + ": features, times real time", seconds / ours);
  show("  NumPy and SciPy, times real time", seconds / theirs);
  show_at_least("  their time over ours", theirs / ours, 5);
}

}  // namespace
}  // namespace attune::bench

int main() {
  attune::bench::compare("one sentence", 1, 40);
  attune::bench::compare("ten sentences", 10, 6);
}
