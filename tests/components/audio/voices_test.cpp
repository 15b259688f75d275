#include "attune/formats/voices.hpp"

#include <set>

#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("A voice speaks at the rate and speed asked for") {
  const std::string name = GENERATE("slt", "en-us+f3");
  const Audio usual = synthesise("living room", voice_named(name), 8000);
  const Audio slow = synthesise("living room", voice_named(name, {.speed = 0.6}), 8000);
  CHECK(usual.rate == 8000);
  CHECK(to_seconds(usual.duration()) == Approx(0.7).margin(0.3));
  CHECK(to_seconds(slow.duration()) > 1.3 * to_seconds(usual.duration()));
}

TEST_CASE("Words spoken together come out as they do alone") {
  const Voice voice = voice_named(GENERATE("rms", "en-gb+m3"));
  const std::vector<std::string> texts{"up", "go to the kitchen", "<b>salt & pepper", "-v"};
  const auto sounds = synthesise_each(texts, voice);
  REQUIRE(sounds.size() == texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    CHECK(to_seconds(sounds[i].duration()) ==
          Approx(to_seconds(synthesise(texts[i], voice, 16'000).duration())).margin(0.1));
  }
}

TEST_CASE("Markup in a text is spoken and not obeyed") {
  const auto seconds = [](const std::string& text) {
    return to_seconds(synthesise(text, voice_named("en-us"), 8000).duration());
  };
  CHECK(seconds("a <break time='20s'/> b") < 10);
  CHECK(seconds("a &lt;&lt;&lt; b") == Approx(seconds("a & lt; & lt; & lt; b")).margin(0.5));
  CHECK(seconds("--version") < 2);
}

TEST_CASE("An unknown voice and a text with no sound are refused") {
  CHECK_THROWS_WITH(synthesise("yes", {.name = "slit"}, 16'000), has("Did you mean 'slt'"));
  CHECK_THROWS_WITH(synthesise("yes", voice_named("nobody"), 16'000), has("voice"));
  CHECK_THROWS_WITH(synthesise_each({"yes", "..."}, voice_named("en-us")),
                    has("no sound for '...'"));
}

TEST_CASE("The pools of voices share no speaker") {
  Random random;
  const auto speaker = [&](VoicePool pool) {
    const std::string name = draw_voice(pool, random).name;
    return name.substr(name.find('+') + 1);
  };
  std::set<std::string> training;
  for (int i = 0; i < 2000; ++i) training.insert(speaker(VoicePool::training));
  for (int i = 0; i < 100; ++i) CHECK_FALSE(training.contains(speaker(VoicePool::held_out)));
}

}  // namespace
}  // namespace attune::test
