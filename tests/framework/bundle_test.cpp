#include "attune/bundle.hpp"

#include "attune/files.hpp"
#include "attune/model.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("A bundle behaves as its agent did with no originals or cache or training") {
  const Scratch robot;
  const std::string scenario = robot.write("s.yaml", R"(
parameters: {agent: }
components: {robot: {type: $agent}, tally: {type: toy.tally}}
links: [robot.out -> tally.in]
)");
  Outcome before;
  {
    const Scratch desk;
    desk.write("numbers.yaml", "[1, 2, 6]");
    desk.write("dice.yaml", R"(
parameters: {count: 2}
outputs: [out]
components: {die: {type: toy.ticker, random: true, count: $count}}
links: [die.out -> out]
)");
    const std::string agent = desk.write("a.yaml", R"(
outputs: [out]
components:
  left: {type: dice.yaml, count: 5}
  right: {type: dice.yaml, seed_offset: 3}
  relay: {type: toy.relay, thread: true}
  m: {type: toy.mean, preset: double, margin: 4, model: {data: numbers.yaml}}
links: ["left.out, right.die.out -> relay.in", relay.out -> out]
)");
    before = run_scenario(
        toys(), scenario,
        {.set = {"agent=" + agent, "robot.relay.add=7"}, .cache = desk / "cache", .train = true});
    bundle(toys(), agent, robot / "made/", {.set = {"relay.add=7"}, .cache = desk / "cache"});
  }
  fs::rename(robot / "made", robot / "moved");
  const Outcome after =
      run_scenario(toys(), scenario, {.set = {"agent=" + robot / "moved/agent.yaml"}});
  CHECK(after.metric("mean") == Approx(6));
  CHECK(after.metric("count") == 7);
  CHECK(after.metric("digits") == before.metric("digits"));
  CHECK(robot.read("moved/agent.yaml").contains("thread: true"));
}

TEST_CASE("A bundle takes no run-time option from whoever filled the cache") {
  const Scratch here;
  here.write("n.yaml", "[1]");
  const auto file =
      here.write("s.yaml", "components: {m: {type: toy.mean, model: {data: n.yaml}}}");
  run_scenario(toys(), file, {.set = {"m.margin=9"}, .cache = here / "cache", .train = true});
  bundle(toys(), file, here / "b", {.cache = here / "cache"});
  CHECK(Model::read(here / "b/models/m.model").options.at("margin").number() == 1);
}

TEST_CASE("Text stays text in a bundle") {
  const Scratch here;
  const auto file = here.write("s.yaml", R"(
components: {t: {type: toy.tally}, n: {type: toy.ticker}}
links: [n.out -> t.in]
)");
  int count = 0;
  for (const std::string text :
       {"$5", "a: b # c", "~", "", "010", "- x", "café", "*a", "a\tb\nc"}) {
    const auto packed =
        bundle(toys(), file, here / std::to_string(++count), {.set = {"t.label=" + text}});
    CHECK(read_yaml(packed).at("components").at("t").at("label").text() == text);
  }
}

TEST_CASE("A bundle does not take two files for one") {
  const Scratch here;
  fs::create_directories(here / "deep/inner");
  fs::create_directory_symlink(here / "deep/inner", here / "link");
  here.write("m.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
  here.write("deep/m.map", "type octile\nheight 1\nwidth 1\nmap\n@\n");
  const auto file = here.write(
      "a.yaml",
      "components: {a: {type: io.map, file: m.map}, b: {type: io.map, file: link/../m.map}}");
  CHECK(cli({"bundle", file, "--out", here / "b"}).err.contains("cannot tell"));
}

TEST_CASE("A bundle has the files that its files name or is refused") {
  const Scratch here;
  const std::string map = read_text(source("scenarios/maps/office.yaml"), megabyte);
  const auto write_map = [&](const std::string& image) {
    here.write("map.yaml", std::string(map).replace(map.find("office.png"), 10, image));
  };
  fs::create_directory(here / "images");
  fs::copy(source("scenarios/maps/office.png"), here / "images/o.png");
  const auto file = here.write("a.yaml", "components: {floor: {type: io.map, file: map.yaml}}");

  write_map(here / "images/o.png");
  const CliResult refused = cli({"bundle", file, "--out", here / "out/b"});
  CHECK(refused.status == 2);
  CHECK(refused.err.contains("o.png: the bundle would still read"));
  CHECK(fs::is_empty(here / "out"));

  write_map("images/o.png");
  REQUIRE(cli({"bundle", file, "--out", here / "out/b"}).status == 0);
  CHECK(cli({"bundle", file, "--out", here / "out/b"}).status == 2);
  fs::remove_all(here / "images");
  fs::remove(here / "map.yaml");
  CHECK(cli({"check", here / "out/b/agent.yaml"}).status == 0);
}

}  // namespace
}  // namespace attune::test
