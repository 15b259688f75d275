#include <array>
#include <cmath>

#include "attune/model.hpp"
#include "attune/random.hpp"
#include "attune/recording.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

std::string draw_text(Random& random) {
  constexpr std::array pieces{"\"", "\\", "\n", "\t", " ", "é", "語", "1", "null", "#", ": ", "\1"};
  std::string text;
  for (std::size_t i = random.index(6); i > 0; --i) text += pieces[random.index(pieces.size())];
  return text;
}

Value draw_value(Random& random, int depth = 0) {
  const std::size_t kind = random.index(depth < 4 ? 7 : 5);
  if (kind < 5) {
    return std::array<Value, 5>{Value(), random.chance(0.5), random(),
                                -std::exp(random.normal(0, 50)), draw_text(random)}[kind];
  }
  Value tree = kind == 5 ? Value::list() : Value::map();
  for (char key = 'a'; random.chance(0.7); ++key) {
    Value inner = draw_value(random, depth + 1);
    if (tree.is_list()) tree.push_back(inner);
    if (tree.is_map()) tree[key + draw_text(random)] = inner;
  }
  return tree;
}

TEST_CASE("Any value comes back from JSON read as JSON or as YAML") {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Value value = Value::list({draw_value(random)});
    const std::string text = to_json(value, JsonLayout::indented);
    REQUIRE(to_json(parse_json(text, {})) == to_json(value));
    REQUIRE(to_json(parse_yaml(text, "text")) == to_json(value));
  }
}

TEST_CASE("Any model comes back whole") {
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    const std::vector<std::string> texts{draw_text(random), draw_text(random)};
    const std::vector<double> reals(random.index(5), random.normal());
    const std::vector<std::int16_t> wholes(random.index(5), static_cast<std::int16_t>(random()));
    const std::string name = draw_text(random);
    Model model;
    model.facts["any"] = draw_value(random);
    model.put_texts(name + "t", texts);
    model.put(name + "r", reals);
    model.put(name + "w", wholes);
    const Model again = Model::from_bytes(model.to_bytes(), "m");
    REQUIRE(again.get_texts(name + "t") == texts);
    REQUIRE(again.get<double>(name + "r") == reals);
    REQUIRE(again.get<std::int16_t>(name + "w") == wholes);
    REQUIRE(again.to_bytes() == model.to_bytes());
  }
}

TEST_CASE("Any messages come back from a recording at their times") {
  const Scratch scratch;
  Random random(3);
  std::vector<std::pair<Time, std::string>> sent;
  Agent agent = rig("toy.notes", "", toys());
  agent.record(scratch / "r.mcap");
  for (int i = 0; i < 500; ++i) {
    const Note note{draw_text(random)};
    sent.emplace_back(agent.now(), to_json(note));
    agent.push("in", note);
    agent.run_until(agent.now() + from_seconds(random.chance(0.3) ? 0 : random.uniform(0, 1.5)));
  }
  agent.stop();
  std::vector<std::pair<Time, std::string>> read;
  read_topic(scratch / "r.mcap", "in",
             [&](Time time, const std::string& json) { read.emplace_back(time, json); });
  CHECK((read == sent));
}

}  // namespace
}  // namespace attune::test
