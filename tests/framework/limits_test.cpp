// Small files that ask for far more than their size.

#include <fmt/core.h>

#include "attune/model.hpp"
#include "attune/recording.hpp"
#include "attune/wire.hpp"
#include "support/support.hpp"
#include "support/wave.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

std::string repeated(const std::string& text, std::size_t count, std::string_view separator = ",") {
  return join(std::vector(count, text), separator);
}

std::string refusal_of_yaml(const std::string& yaml, const Scratch& scratch = {}) {
  const CliResult result = cli({"check", scratch.write("s.yaml", yaml)}, toys());
  CHECK(result.status == 2);
  return result.err.substr(0, 1000);
}

TEST_CASE("Parameters and agents and links that multiply are stopped") {
  const std::string text = "parameters: {p: " + std::string(100'000, 'x') + "}\n";
  const std::string ten_uses =
      "components: {a: {type: toy.notes, x: [" + repeated("$p", 10) + "]}}";
  const auto including = [](const std::string& file) {
    std::string yaml = "components:\n";
    for (int i = 0; i < 100; ++i) yaml += fmt::format("  a{}: {{type: {}}}\n", i, file);
    return yaml;
  };
  const Scratch scratch;
  scratch.write("text.yaml", text + ten_uses);
  CHECK_THAT(refusal_of_yaml(including("text.yaml"), scratch),
             has("expand to more than 1000000 values"));

  scratch.write("a.yaml", including("b.yaml"));
  scratch.write("b.yaml", including("toy.notes"));
  CHECK_THAT(refusal_of_yaml(including("a.yaml"), scratch), has("more than 20000 components"));

  const std::string ends = repeated("a.x", 1000);
  CHECK_THAT(refusal_of_yaml("components: {}\nlinks:\n- " + ends + " -> " + ends),
             has("more than 200000 links"));
  CHECK_THAT(
      cli({"check", scratch / "b.yaml", "--set", repeated("a0", 100, ".") + "=1"}, toys()).err,
      has("the key has more than 64 parts"));
}

TEST_CASE("Endless brackets in YAML are refused unscanned") {
  CHECK_THAT(refusal_of_yaml(std::string(5'000'000, '[')), has("more than 500000 values"));
}

TEST_CASE("JSON past its limits is refused and a long list of objects is read") {
  CHECK_THROWS_WITH(parse_json(std::string(65, '['), {}), has("more than 64 levels"));
  CHECK_THROWS_WITH(parse_json("[" + repeated("0", 4'000'001), {}), has("4 million values"));
  CHECK(parse_json("[" + repeated("{}", 300'000) + "]", {}).items().size() == 300'000);
}

TEST_CASE("A model whose header claims too much is refused") {
  Model model;
  model.put("t", std::vector<float>(2));
  const auto with = [bytes = model.to_bytes()](const std::string& old, const std::string& claim) {
    std::string header = bytes.substr(8, bytes.size() - 16);
    header.replace(header.find(old), old.size(), claim);
    return Model::from_bytes(bytes_of(header.size()) + header + std::string(8, 0), "m");
  };
  CHECK_THROWS_WITH(with("[2]", "[2000000000,2000000000]"), has("does not fit its bytes"));
  CHECK_THROWS_WITH(with("[0,8]", "[0,4000000000]"), has("cut short"));
  CHECK_THROWS_WITH(with("[0,8]", "[0,1e300]"), has("out of range"));
  CHECK_THROWS_WITH(with("F32", "F1e300"), has("unknown type"));
}

TEST_CASE("A recording whose record claims too much is damaged and not cut short") {
  const Scratch scratch;
  Agent agent = rig("toy.relay", "", toys());
  agent.record(scratch / "r.mcap");
  agent.stop();
  const auto claiming = [&](std::uint64_t length) {
    const std::string bytes = scratch.read("r.mcap").replace(9, 8, bytes_of(length));
    return summarise_recording(scratch.write("claim.mcap", bytes));
  };
  CHECK_THROWS_WITH(claiming(1'000'000), has("the length of a record is wrong"));
  CHECK_THROWS_WITH(claiming(UINT64_MAX), has("larger than 1 GB"));
}

struct NoteList {
  std::vector<Note> notes;
  ATTUNE_MESSAGE(NoteList, notes)
};

TEST_CASE("A message cannot claim more items than its bytes could hold") {
  const std::string cdr = std::string("\0\1\0\0", 4) + bytes_of(900U) + std::string(1000, 0);
  NoteList message;
  CHECK_THROWS_WITH(read_cdr(message_type<NoteList>(), cdr, &message), has("claims 900 items"));
}

}  // namespace
}  // namespace attune::test
