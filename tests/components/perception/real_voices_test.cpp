#include <fmt/core.h>

#include <algorithm>

#include "attune/formats/audio.hpp"
#include "attune/formats/clip_labels.hpp"
#include "attune/perception.hpp"
#include "support/support.hpp"
#include "voices.hpp"

namespace attune::test {
namespace {

void check_emotions(VoiceModel model) {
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

double percent_right(VoiceModel model, const std::string& column) {
  const auto clips = read_clips(data("voice/ravdess/test.csv"), column, "");
  const auto right = std::ranges::count_if(clips, [&](const Clip& clip) {
    const auto chances =
        model.classify(describe_voice(read_audio(clip.file)).value()).probabilities;
    return model.labels()[std::ranges::max_element(chances) - chances.begin()] == clip.label;
  });
  return 100 * static_cast<double>(right) / static_cast<double>(clips.size());
}

TEST_CASE("Actors that it has never heard are told and words are grounded in how they sound") {
  SKIP_WITHOUT_DATA();
  const Scratch folder;
  const std::string train = data("voice/ravdess/train.csv");
  std::vector<std::string> set{"train=" + train, "test=" + data("voice/ravdess/test.csv").string()};
  const auto trained = [&](const std::string& column) {
    const std::string file = folder / column;
    REQUIRE(cli({"train", "perception.voice", "--data", train, "--set", "column=" + column, "--out",
                 file})
                .status == 0);
    set.push_back(column + ".model=" + file);
    VoiceModel model;
    model.load(Model::read(file));
    return model;
  };
  check_emotions(trained("emotion"));
  CHECK(percent_right(trained("intensity"), "intensity") >= 77);
  CHECK(percent_right(trained("gender"), "gender") >= 96);
  CHECK(run("scenarios/grounding/voices.yaml", set).passed());
}

}  // namespace
}  // namespace attune::test
