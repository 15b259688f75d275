#include "attune/plugin.hpp"

#include "attune/files.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

const std::string parrot =
    fs::canonical("/proc/self/exe").parent_path() / "lib/libparrot_plugin.so";

/// The example plugin, with the start of some text in it overwritten.
std::string patched(const std::string& text, const std::string& other) {
  std::string bytes = read_bytes(parrot, 100 * megabyte);
  return bytes.replace(bytes.find(text), other.size(), other);
}

struct Aviary : Scratch {
  std::string copy = write("p.so", read_bytes(parrot, 100 * megabyte));
  std::string body = R"(
components:
  bird: {type: my.parrot}
  visitor: {type: world.script, lines: [{at: 1, say: a}, {at: 2, say: b}, {at: 9, say: c}]}
links: [visitor.speech -> bird.heard]
expect: {remarks: {equals: 2}}
)";
  std::string bare = write("bare.yaml", body);
  std::string naming = write("naming.yaml", "plugins: [p.so]" + body);
};

TEST_CASE("A plugin is named in a file or on the command line or both") {
  const Aviary here;
  CHECK_THAT(cli({"check", here.bare}).err, has("there is no component type 'my.parrot'"));
  CHECK(cli({"check", here.bare, "--plugin", parrot}).status == 0);
  CHECK(cli({"check", here.naming, "--plugin", parrot, "--plugin", parrot}).status == 0);
  CHECK(cli({"sweep", here.bare, "--plugin", parrot, "--out", here / "a"}).status == 0);
  CHECK(cli({"sweep", here.naming, "--out", here / "b"}).status == 0);
  CHECK_THAT(cli({"components", "my.parrot", "--plugin", parrot}).out, has("ParrotRemark"));
  CHECK_THAT(cli({"schema", "--plugin", parrot}).out, has("my.parrot"));

  REQUIRE(cli({"run", here.naming, "--out", here / "run"}).status == 0);
  CHECK_THAT(cli({"echo", here / "run/recording.mcap", "/bird/remarks"}).out, has(R"("number":2)"));
  CHECK(!std::ranges::contains(stock().types(), "my.parrot"));
}

TEST_CASE("The command that repeats a reproduced experiment names its plugins") {
  const Aviary here;
  const std::string papers = here.write("papers.yaml", R"(papers:
  - title: Birds
    experiments:
      - {name: talk, scenario: bare.yaml, figures: [{what: Remarks, published: 2, reproduced: remarks}]}
)");
  REQUIRE(cli({"reproduce", papers, "--plugin", parrot, "--out", here / "out"}).status == 0);
  auto command = parse_json(here.read("out/talk/sweep.json"), {}).at("command").texts();
  command.erase(command.begin());
  fs::remove_all(here / "out");
  CHECK(cli(command).status == 0);
}

TEST_CASE("A plugin of another version or ABI is refused with both") {
  const Scratch here;
  const auto refusal = [&](const std::string& bytes) {
    const CliResult result = cli({"components", "--plugin", here.write("p.so", bytes)});
    CHECK(result.status == 2);
    return result.err;
  };
  const std::string ours = ATTUNE_BUILD;
  CHECK_THAT(refusal(patched(ours, "Attune 9")),
             has("built for Attune 9" + ours.substr(8) + ", and this is " + ours));
  CHECK_THAT(refusal(patched("(" ATTUNE_ABI ")", std::string("(other)") + '\0')),
             has("(other), and this is " + ours));
  CHECK_THAT(refusal(patched(ours, ours).substr(0, 20000)), has("cut short"));
  CHECK_THAT(refusal("text"), has("not an Attune plugin"));
  CHECK_THAT(refusal(patched(ATTUNE_PLUGIN_MARK, "unmarked")), has("not an Attune plugin"));
}

TEST_CASE("Two plugins cannot add one type") {
  const Scratch here;
  const std::string other = here.write("other.so", patched("Repeats", "Mumbles"));
  CHECK_THAT(cli({"components", "--plugin", parrot, "--plugin", other}).err,
             has("other.so: the component type 'my.parrot' is taken"));
}

TEST_CASE("A bundle has its plugins in it") {
  const Aviary here;
  const Scratch robot;
  REQUIRE(cli({"bundle", here.naming, "--out", robot / "a"}).status == 0);
  REQUIRE(cli({"bundle", here.bare, "--plugin", here.copy, "--out", robot / "b"}).status == 0);
  fs::remove(here.copy);
  CHECK(run_scenario(stock(), robot / "a/agent.yaml").passed());
  CHECK(run_scenario(stock(), robot / "b/agent.yaml").passed());
}

TEST_CASE("The command new renames the example and replaces nothing") {
  const Scratch here;
  REQUIRE(cli({"new", "lab.grey_parrot", "--out", here / "it"}).status == 0);
  CHECK_THAT(here.read("it/grey_parrot.cpp"),
             has(R"(registry.add<GreyParrot>("lab.grey_parrot"))"));
  CHECK_THAT(cli({"new", "other", "--out", here / "it"}).err, has("exists already"));
  for (const char* name : {"Door", "a/b", "a.b.c", "2x", "", "a b", "planner.wave"})
    CHECK(cli({"new", name, "--out", here / "no"}).status == 2);
  CHECK(!fs::exists(here / "no"));
}

}  // namespace
}  // namespace attune::test
