#include <algorithm>

#include "attune/component.hpp"
#include "attune/files.hpp"
#include "attune/formats/audio.hpp"
#include "attune/formats/clips.hpp"
#include "attune/messages/audio.hpp"
#include "attune/messages/map.hpp"
#include "attune/messages/planning.hpp"
#include "attune/messages/speech.hpp"
#include "attune/speech.hpp"
#include "attune/text.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

const std::string courier = "scenarios/courier.yaml";

TEST_CASE("Every stock agent and scenario passes its check") {
  int checked = 0;
  for (const char* folder : {"agents", "scenarios"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source(folder))) {
      const std::string file = entry.path().string();
      if (!file.ends_with(".yaml") || file.contains("/examples/")) continue;
      if (!read_text(file, megabyte).contains("\ncomponents:")) continue;
      // Those that run on the user's own data have nothing to check until it is given.
      CHECK_THAT(cli({"check", file}).err, Catch::Matchers::Equals("") || has("has no value"));
      ++checked;
    }
  }
  CHECK(checked >= 3);
}

TEST_CASE("The courier obeys synthetic voices and halts on stop") {
  const Outcome outcome = run(courier);
  CHECK(outcome.passed());
  CHECK(outcome.metric("orders") == 24);
  CHECK(outcome.metric("stops") >= 1);
  CHECK(outcome.metric("slowest_stop_s") < 2);
}

/// Hears "office", unsurely, and then the yes that it is told to expect.
class UnsureEars : public Component {
 public:
  void declare(Declaration& self) override {
    self.input("audio", audio_, "Unused");
    self.input("speaking", speaking_, "Unused");
    self.input("bias", &UnsureEars::expect, "What the dialogue expects");
    self.output("words", words_, "What it hears");
    self.output("vocabulary", vocabulary_, "What it can hear");
    self.timer(answer_, &UnsureEars::hear_yes);
  }

  void start() override {
    vocabulary_.publish({{"office", "yes", "no"}});
    words_.publish({"office", 0.55});
  }

 private:
  void expect(const ExpectedWords& expected) {
    if (std::ranges::contains(expected.words, "yes", &ExpectedWord::text)) answer_.after(2s);
  }
  void hear_yes() { words_.publish({"yes"}); }

  Stamped<Audio> audio_;
  Stamped<Speaking> speaking_;
  Output<Word> words_;
  Output<Vocabulary> vocabulary_;
  Timer answer_;
};

TEST_CASE("The courier asks before it acts on a word that it is unsure of") {
  Registry registry = stock();
  registry.add<UnsureEars>("test.ears");
  Agent agent =
      Agent::load(registry, source("agents/courier.yaml"), settings({"ears={type: test.ears}"}));
  const Collected<Speech> said(agent, "speech");
  const Collected<Goal> goals(agent, "boss.goal");
  agent.push("places", Places{{{"office", {6, 9.7}}}});
  agent.run_until(1s);
  CHECK(said.last().text == "Did you say office?");
  CHECK(goals->empty());
  agent.run_until(2s);
  CHECK(goals.last().targets == std::vector<Point>{{6, 9.7}});
}

TEST_CASE("The courier repeats byte for byte with its components in another order") {
  const Scratch scratch;
  std::filesystem::create_directory_symlink(source("agents"), scratch / "agents");
  auto lines = split(read_text(source(courier), megabyte), "\n");
  for (std::string& line : lines) {
    const bool is_top = line.empty() || line.ends_with(":") || line.starts_with("about") ||
                        line.starts_with("duration");
    line.insert(0, is_top ? "" : "  ");
  }
  std::reverse(std::ranges::find(lines, "components:") + 1, std::ranges::find(lines, "links:"));
  std::reverse(std::ranges::find(lines, "links:") + 1, std::ranges::find(lines, "expect:"));
  const std::string reversed = scratch.write("scenarios/courier.yaml", join(lines, "\n"));

  const auto results = [&](const std::filesystem::path& file, unsigned threads) {
    Settings short_run =
        settings({"customer.orders=3", "map=" + source("scenarios/maps/office.yaml").string()});
    short_run.work.threads = threads;
    run_scenario(stock(), file, short_run, scratch / "out");
    return scratch.read("out/metrics.json") + scratch.read("out/recording.mcap");
  };
  const bool are_identical = results(source(courier), 1) == results(reversed, 2);
  CHECK(are_identical);
}

TEST_CASE("Real digits are heard and the courier obeys them on real maps") {
  SKIP_WITHOUT_DATA();
  const Scratch folder;
  const std::string train = data("speech/digits/train.csv");
  const std::string test = data("speech/digits/test.csv");
  REQUIRE(cli({"train", "speech.lsm", "--data", train, "--out", folder / "model"}).status == 0);

  const SpeechModel model = SpeechModel::load(Model::read(folder / "model"));
  const std::vector<Clip> clips = read_clips(test, Labels::required);
  const auto right = std::ranges::count_if(clips, [&](const Clip& clip) {
    return model.classify(read_audio(clip.file)).text == clip.label;
  });
  CHECK(100 * right >= 99 * std::ssize(clips));

  for (const std::string map : {"ipa-apartment/map.yaml", "willow/willow-2010-02-18-0.10.yaml",
                                "mit-basement/basement_fixed.map.yaml"}) {
    INFO(map);
    const Outcome outcome =
        run(courier, {"map=" + data("maps/ros/" + map).string(), "train=" + train, "speech=" + test,
                      "robot.ears.model=" + folder / "model"});
    CHECK(outcome.metric("orders") == 24);
    CHECK(outcome.metric("delivered_percent") >= 95);
    CHECK(outcome.metric("collisions") == 0);
  }
}

}  // namespace
}  // namespace attune::test
