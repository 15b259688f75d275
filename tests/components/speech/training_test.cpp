#include "sounds.hpp"

namespace attune::test {
namespace {

CliResult train(const std::string& data, const std::string& out, const Words& more = {}) {
  Words arguments{"train", "speech.lsm", "--data",      data,    "--out",
                  out,     "--set",      "effort=0.02", "--set", "voices=2"};
  arguments.append_range(more);
  return cli(arguments);
}

TEST_CASE("Training gives the same model on any number of threads") {
  const Scratch folder;
  const std::string words = folder.write("words.txt", "left\nright\n");
  REQUIRE(train(words, folder / "one", {"--threads", "1"}).status == 0);
  REQUIRE(train(words, folder / "two", {"--threads", "2"}).status == 0);
  CHECK((folder.read("one") == folder.read("two")));
}

TEST_CASE("Data that cannot be learned from is refused with its cause") {
  const Scratch folder;
  const auto refusal = [&](const std::string& data, const Words& more = {}) {
    const CliResult result = train(data, folder / "model", more);
    CHECK(result.status == 2);
    return result.err;
  };
  folder.write("empty.wav", "");
  const std::string words = folder.write("words.txt", "left\n");
  CHECK_THAT(refusal(folder.write("a.csv", "path,label\nempty.wav,go\n")),
             has("empty.wav") && has("not audio"));
  CHECK_THAT(refusal(words, {"--set", "liquid=[1,2,3]"}), has("6 neurons"));
  CHECK_THAT(refusal(words, {"--set", "extends=" + words}), has("words.txt"));
  CHECK_THAT(refusal(folder.write("dots.txt", "...\n")), has("no sound"));
  REQUIRE(train(words, folder / "old").status == 0);
  CHECK_THAT(refusal(words, {"--set", "extends=" + folder / "old"}), has("no new word"));
}

TEST_CASE("Recordings may be labelled in any script") {
  SKIP_WITHOUT_DATA();
  const Scratch folder;
  const std::string list = list_of({{.file = data("speech/digits/theo/0_5.flac"), .label = "ноль"},
                                    {.file = data("speech/digits/theo/1_5.flac"), .label = "一"}},
                                   folder);
  REQUIRE(train(list, folder / "model").status == 0);
  CHECK(SpeechModel::load(Model::read(folder / "model")).words() == Words{"ноль", "一"});
}

TEST_CASE("A typed word can be added to a model") {
  const SpeechModel model = typed_model().extended(Scratch().write("more.txt", "library\nyes\n"),
                                                   {.voices = 12, .effort = 0.5});
  CHECK(model.words().size() == typed_model().words().size() + 1);
  CHECK(words_in(Listener(model).hear(stream_of({said("library"), said("kitchen")}))) ==
        Words{"library", "kitchen"});
}

TEST_CASE("A vocabulary of fifty is heard in a stream") {
  const std::string text =
      "kitchen,office,garden,library,workshop,entrance,elevator,corridor,balcony,basement,yes,no,"
      "stop,wait,faster,"
      "slower,follow me,come here,go home,turn around,left,right,forward,back,open,close,pick "
      "up,put down,coffee,"
      "water,bottle,mug,book,letter,parcel,keys,phone,glasses,red,green,blue,yellow,hello,goodbye,"
      "thank you,help,"
      "morning,tomorrow,music,quiet";
  const Words words = split(text, ",");
  const SpeechModel model = SpeechModel::train(Scratch().write("words.txt", join(words, "\n")),
                                               {.voices = 12, .effort = 0.3}, 1, {2});
  Listener listener(model);
  std::size_t right = 0;
  for (std::size_t i = 0; i < words.size(); ++i)
    right += words_in(listener.hear(stream_of({said(words[i], i)}))) == Words{words[i]} ? 1 : 0;
  CHECK(words.size() == 50);
  CHECK(right >= 45);
}

TEST_CASE("The paper's experiment shows its effect") {
  const Outcome outcome = run("scenarios/speech/paper.yaml");
  CHECK(outcome.passed());
}

}  // namespace
}  // namespace attune::test
