#include <fmt/core.h>

#include <algorithm>

#include "attune/formats/audio.hpp"
#include "attune/formats/clip_labels.hpp"
#include "attune/perception.hpp"
#include "support/support.hpp"
#include "voices.hpp"

namespace attune::test {
namespace {

void check_emotions(VoiceModel& model) {
  auto clips = read_clips(data("voice/ravdess/test.csv"), "emotion", "");
  Random().shuffle(clips);
  std::map<std::string, double> percent;
  for (const Clip& clip : clips) {
    const auto score = [&](const std::string& how, const Audio& audio, const std::string& speaker) {
      const auto chances = model.classify(describe_voice(audio).value(), {}, speaker).probabilities;
      const auto best = std::ranges::max_element(chances);
      const double each = 100.0 / static_cast<double>(clips.size());
      percent[how] += model.labels()[best - chances.begin()] == clip.label ? each : 0;
      percent[how + ", confidence"] += each * *best;
    };
    const Audio audio = read_audio(clip.file);
    score("stranger", audio, "");
    score("named", audio, clip.speaker);
    score("in hiss", with_hiss(audio, loudness(audio.samples) / 10), "");
    score("named and in one mood", audio, clip.speaker + clip.label);
  }
  for (const auto& [how, value] : percent) fmt::print("{}: {:.1f}%\n", how, value);
  CHECK(percent["stranger"] >= 68);
  CHECK(percent["named"] >= 74);
  CHECK(percent["in hiss"] >= 66);
  CHECK(percent["named and in one mood"] >= 62);
  CHECK(percent["stranger, confidence"] == Approx(percent["stranger"]).margin(8));
}

TEST_CASE(
    "It tells the emotions of actors that it has never heard and words are grounded in them") {
  SKIP_WITHOUT_DATA();
  const Scratch folder;
  const std::string train = data("voice/ravdess/train.csv");
  const std::string file = folder / "emotion.model";
  REQUIRE(
      cli({"train", "perception.voice", "--data", train, "--set", "column=emotion", "--out", file})
          .status == 0);
  VoiceModel model;
  model.load(Model::read(file));
  check_emotions(model);
  CHECK(run("scenarios/grounding/voices.yaml",
            {"train=" + train, "test=" + data("voice/ravdess/test.csv").string(),
             "emotion.model=" + file})
            .passed());
}

}  // namespace
}  // namespace attune::test
