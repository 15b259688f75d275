#include <limits>

#include "attune/random.hpp"
#include "attune/recording.hpp"
#include "attune/value.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

struct Counting : Scratch {
  std::string file = write("count.yaml", R"(components:
  a: {type: toy.ticker, count: 3}
  r: {type: toy.relay, add: 0.5}
  t: {type: toy.tally}
links: [a.out -> r.in, r.out -> t.in]
expect: {count: {at_least: 3}}
)");
  std::string recording = *this / "out/recording.mcap";

  CliResult run(const std::vector<std::string>& set = {}) const {
    std::vector<std::string> words{"run", file, "--out", *this / "out", "--seed", "7"};
    for (const std::string& setting : set) words.insert(words.end(), {"--set", setting});
    return cli(words, toys());
  }
};

TEST_CASE("A run prints its metrics against expectations and writes its files") {
  const Counting counting;
  const CliResult result = counting.run();
  CHECK(result.status == 0);
  CHECK_THAT(result.out,
             has("count   3      at least 3  ok") && has("Passed") && has("out/report.html"));
  CHECK(to_json(parse_json(counting.read("out/metrics.json"), {})) ==
        R"({"metrics":{"count":3,"digits":178.5,"sum":7.5},"passed":true,"seed":7})");
  CHECK(parse_json(counting.read("out/timing.json"), {}).at("simulated_s").number() == 0.3);
  CHECK(counting.read("out/tally.txt") == "7.5\n");

  const CliResult short_of_it = counting.run({"a.count=2"});
  CHECK(short_of_it.status == 1);
  CHECK_THAT(short_of_it.out, has("FAILED"));
  CHECK_THAT(counting.read("out/metrics.json"), has("\"passed\": false"));
}

TEST_CASE("A component that throws ends the run with its name and time and a readable recording") {
  const Counting counting;
  const CliResult result = counting.run({"r.fail_at=2"});
  CHECK(result.status == 3);
  CHECK(result.err == "error: 'r' failed at 0.2 s: it met an unlucky number\n");
  CHECK(cli({"echo", counting.recording, "a.out"}).out ==
        "{\"time\":0.1,\"message\":{\"value\":1}}\n{\"time\":0.2,\"message\":{\"value\":2}}\n");
  CHECK(summarise_recording(counting.recording).complete);
  CHECK_THAT(counting.read("out/report.html"), has("unlucky number"));
}

TEST_CASE("A recording cut anywhere opens and has lost at most its last second") {
  const Counting counting;
  counting.run({"a.count=35", "record=[a]"});
  const std::string bytes = counting.read("out/recording.mcap");
  Time reached{};
  for (std::size_t length = 8; length <= bytes.size(); length += 7) {
    const RecordingSummary summary =
        summarise_recording(counting.write("cut.mcap", bytes.substr(0, length)));
    REQUIRE(summary.end >= reached);
    REQUIRE(summary.end - reached <= 1s);
    reached = summary.end;
  }
  CHECK(reached == 3500ms);
  CHECK(summarise_recording(counting.recording).topics.size() == 1);
}

TEST_CASE("A damaged or later recording is refused by name") {
  const Counting counting;
  counting.run();
  const std::string bytes = counting.read("out/recording.mcap");
  Random random;
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = bytes;
    damaged[random.index(damaged.size())] = static_cast<char>(random.index(256));
    const int status = cli({"echo", counting.write("damaged.mcap", damaged), "/a/out"}).status;
    REQUIRE((status == 0 || status == 2));
  }
  std::string later = bytes;
  later[later.find("format_version") + 18] = '2';
  CHECK_THAT(cli({"inspect", counting.write("later.mcap", later)}).err,
             has("format 2, and this release reads up to 1"));
  CHECK_THAT(cli({"echo", counting.recording, "a.oot"}).err, has("Did you mean '/a/out'?"));
  CHECK_THAT(cli({"echo", counting.file, "a.out"}).err, has("not an MCAP recording"));
  CHECK_THAT(cli({"inspect", counting.recording}).out, has("/r/out    attune_msgs/msg/Number  3"));
}

ATTUNE_CHOICE(Mood, calm, hurried);

struct Everything {
  bool flag = true;
  std::int8_t small = -3;
  std::uint64_t large = UINT64_MAX;
  Time when = -1500ms;
  Mood mood = Mood::hurried;
  std::vector<double> none;
  std::vector<float> samples{0.1F, std::numeric_limits<float>::quiet_NaN()};
  std::vector<Note> notes{{"é\"\n"}, {""}};
  ATTUNE_MESSAGE(Everything, flag, small, large, when, mood, none, samples, notes)
};

TEST_CASE("A message's JSON derives from its list of fields") {
  CHECK(to_json(Everything{}) ==
        R"({"flag":true,"small":-3,"large":18446744073709551615,"when":-1.5,"mood":"hurried",)"
        R"("none":[],"samples":[0.1,null],"notes":[{"text":"é\"\n"},{"text":""}]})");
}

TEST_CASE("The report is self-contained and keeps users' text as text") {
  const Counting counting;
  counting.run({"t.label=</script><img src=x>"});
  const std::string page = counting.read("out/report.html");
  CHECK_THAT(page,
             !has("<img") && has(R"(\u003c/script>)") && has("default-src 'none'") && !has("{{"));
}

TEST_CASE("The report does not grow with the run") {
  const Counting counting;
  const auto size_after = [&](const std::string& count) {
    counting.run({"a.count=" + count, "a.period=1 ms", "record=[]"});
    return counting.read("out/report.html").size();
  };
  CHECK(size_after("100000") < 1'000'000);
  CHECK(size_after("400000") < 1'000'000);
  CHECK_THAT(counting.read("out/report.html"), has("\"thinned\":true") && has("[400,["));
}

TEST_CASE("A run does not overwrite files that no run wrote") {
  const Counting counting;
  counting.write("out/report.html", "my thesis");
  CHECK(counting.run().status == 2);
  CHECK(counting.read("out/report.html") == "my thesis");
}

TEST_CASE("A component's result file replaces only what a run wrote") {
  const Counting counting;
  const std::string name = GENERATE("out/tally.txt", "out/unfinished/notes.txt");
  counting.write(name, "mine");
  CHECK_THAT(counting.run().err, has("no run wrote the"));
  CHECK(counting.read(name) == "mine");
}

TEST_CASE("A run clears the earlier results that it has none of and nothing else") {
  const Counting counting;
  counting.run();
  counting.write("out/notes.txt", "mine");
  const std::string other = counting.write("other.yaml", "components: {a: {type: toy.ticker}}");
  REQUIRE(cli({"run", other, "--out", counting / "out", "--set", "a.count=1"}, toys()).status == 0);
  CHECK(!std::filesystem::exists(counting / "out/tally.txt"));
  CHECK(!std::filesystem::exists(counting / "out/unfinished"));
  CHECK(counting.read("out/notes.txt") == "mine");
  counting.write("out/tally.txt", "mine too");
  CHECK(counting.run().status == 2);
  CHECK(counting.read("out/tally.txt") == "mine too");
}

TEST_CASE("The graph and the component pages derive from the declarations") {
  const Counting counting;
  CHECK_THAT(cli({"graph", counting.file}, toys()).out,
             has(R"(n0 [label="a\ntoy.ticker"])") && has(R"(n0 -> n1 [label="out to in")"));
  CHECK_THAT(cli({"components"}, toys()).out, has("toy.ticker   Counts."));
  CHECK_THAT(cli({"components", "toy.ticker"}, toys()).out,
             has("period  duration  0.1 s  Between numbers (above 0)"));
  const Value about = parse_json(cli({"components", "toy.ticker", "--json"}, toys()).out, {});
  CHECK(about.at("options").items().at(2).at("unit").text() == "m");
  CHECK(about.at("outputs").items().at(0).at("type").text() == "Number");
}

TEST_CASE("The command line refuses slips and offers help") {
  const auto refusal = [](const std::vector<std::string>& words) {
    const CliResult result = cli(words, toys());
    CHECK(result.status == 2);
    return result.err;
  };
  CHECK_THAT(refusal({}), has("Usage"));
  CHECK_THAT(refusal({"rum"}), has("Did you mean 'run'?"));
  CHECK_THAT(refusal({"run"}), has("FILE is missing"));
  CHECK_THAT(refusal({"run", "a", "b"}), has("one word too many"));
  CHECK_THAT(refusal({"run", "a", "--see", "1"}), has("no flag --see. Did you mean '--seed'?"));
  CHECK_THAT(refusal({"run", "a", "--seed", "-1"}), has("not a whole number"));
  CHECK_THAT(refusal({"run", "a", "--seed", "1", "--seed", "2"}), has("given twice"));
  CHECK_THAT(refusal({"run", "no-such.yaml"}), has("no-such.yaml: cannot read the file"));
  CHECK_THAT(refusal({"predict", "m"}), has("--data is missing"));
  CHECK_THAT(cli({"run", "--help"}).out, has("--set KEY=VALUE"));
  CHECK(cli({"--version"}).out == std::string("attune ") + version() + "\n");
}

}  // namespace
}  // namespace attune::test
