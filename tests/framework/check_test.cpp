#include <locale>

#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

/// What `attune check` says of a file that must be refused, with the folder left out.
std::string refusal(const std::string& yaml, const std::vector<std::string>& flags = {},
                    const Scratch& scratch = {}) {
  std::vector<std::string> words{"check", scratch.write("s.yaml", yaml)};
  words.append_range(flags);
  auto [status, out, err] = cli(words, toys());
  CHECK(status == 2);
  const std::string folder = scratch / "";
  for (std::size_t at = 0; (at = err.find(folder)) != std::string::npos;)
    err.erase(at, folder.size());
  return err;
}

double sum_of(const std::string& yaml, std::vector<std::string> set = {},
              const Scratch& scratch = {}) {
  return run_scenario(toys(), scratch.write("s.yaml", yaml), {.set = std::move(set)}).metric("sum");
}

std::string ticking(const std::string& options) {
  return "components:\n  a: {type: toy.ticker, " + options +
         "}\n  t: {type: toy.tally}\nlinks: [a.out -> t.in]\n";
}

TEST_CASE("Every problem is reported at once with its line and remedy") {
  CHECK(refusal(R"(components:
  a: {type: toy.ticker, perod: 1 s, count: 0}
  b: {type: toy.relai}
  c: {type: toy.relay, add: lots}
  m: {type: toy.mean, model: none.model}
  n: {type: toy.notes}
links:
  - a.out -> n.in
  - a.ouy -> b.in
  - z.out -> n.in
expected: {}
)") == R"(error: s.yaml:2: 'a' (toy.ticker) has no option 'perod'. Did you mean 'period'?
error: s.yaml:2: 'count' must be at least 1, but is '0'. Give a larger value.
error: s.yaml:3: there is no component type 'toy.relai'. Did you mean 'toy.relay'?
error: s.yaml:4: 'add' must be a number, but is 'lots'. Write it like 1.5, with a decimal point and no unit.
error: s.yaml:4: nothing is linked to the input 'c.in'. Link an output of Number to it, such as 'a.out'.
error: s.yaml:5: 'model' names 'none.model', which does not exist. A path is relative to the file that it is written in; on the command line, to the working directory.
error: s.yaml:8: 'a.out' sends Number, but 'n.in' takes Note. Add a component that sends Note.
error: s.yaml:9: 'a' has no output 'ouy'. Did you mean 'out'?
error: s.yaml:10: there is no component 'z'. Choose from: a, c, n.
error: s.yaml:11: a file has no key 'expected'. Did you mean 'expect'?
10 problems.
)");
}

TEST_CASE("Numbers are decimal and take units") {
  CHECK(sum_of(ticking("count: 1, first: 010")) == 10);
  CHECK(sum_of(ticking("count: 1, first: 35 cm")) == 0.35);
  CHECK(sum_of(ticking("count: 1, first: +2.5m")) == 2.5);
  CHECK_THAT(refusal(ticking("first: 3 s")), has("Its units are m, mm, cm, km"));
  CHECK_THAT(refusal(ticking("first: '1,5'")), has("must be a number, but is '1,5'"));
  CHECK_THAT(refusal(ticking("first: .nan")), has("must be a number"));
  CHECK_THAT(refusal(ticking("first: ")), has("must be a number, but is nothing"));
  CHECK_THAT(refusal(ticking("count: 1.5")), has("must be a whole number"));
  CHECK_THAT(refusal(ticking("count: 1e30")), has("must be at most 2147483647"));
  CHECK_THAT(refusal(ticking("period: 0 ms")), has("must be above 0 s"));
  CHECK_THAT(refusal(ticking("period: 1e-12")), has("at least a nanosecond"));
  CHECK_THAT(refusal(ticking("random: maybe")), has("must be true or false"));
}

TEST_CASE("Numbers read and print alike under a locale with decimal commas") {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const Scratch scratch;
  const std::locale before = std::locale::global({std::locale::classic(), new German});
  const auto result = cli(
      {"run", scratch.write("s.yaml", ticking("count: 1, first: 1.250")), "--out", scratch / "out"},
      toys());
  std::locale::global(before);
  CHECK_THAT(result.out, has("1.25"));
  CHECK_THAT(scratch.read("out/metrics.json"), has("\"sum\": 1.25"));
  CHECK(scratch.read("out/tally.txt") == "1.25\n");
}

TEST_CASE("Anchors merge keys and Windows line ends work") {
  CHECK(
      sum_of(
          "\xEF\xBB\xBF---\r\ncomponents:\r\n  a: &base {type: toy.ticker, count: 1, first: 5}\r\n"
          "  b: {first: 7, <<: *base}\r\n  t: {type: toy.tally}\r\nlinks:\r\n  - a.out, b.out -> "
          "t.in\r\n") == 12);
}

TEST_CASE("YAML that would mislead is refused") {
  CHECK_THAT(refusal(ticking("count: 1,\n    count: 2")),
             has("s.yaml:3: 'count' is given twice, first on line 2"));
  CHECK_THAT(refusal("components: &a [*a]"), has("inside its own anchor"));
  CHECK_THAT(refusal("about: a\rcomponents:\u00A0{}"),
             has("s.yaml:2: the line has a no-break space"));
  CHECK_THAT(refusal(""), has("s.yaml:1: the file is empty"));
  CHECK_THAT(refusal("components:\n\ta: {}"), has("s.yaml:2: the line is indented with a tab"));
  CHECK_THAT(refusal(ticking("") + "about: \"never closed\nduration: 1 s\n"),
             has("a quote is never closed"));
  CHECK_THAT(refusal(ticking("") + "---\nduration: 1"), has("a second YAML document"));
  CHECK_THAT(refusal("components: {a: {type: toy.notes}"), has("not valid YAML"));
  CHECK_THAT(refusal(ticking("") + "about: caf\xE9"), has("s.yaml:5: the file is not UTF-8"));
  CHECK_THAT(refusal(ticking("") + "about: !include x"), has("the tag '!include'"));
  CHECK_THAT(refusal(std::string(5000, '[') + std::string(5000, ']')), has("nested more than 64"));
  CHECK_THAT(refusal(ticking("") + ","), has("not valid YAML"));
  CHECK_THAT(refusal(", a"), has("not valid YAML"));

  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    const std::string alias = "*a" + std::to_string(i - 1);
    bomb += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [" +
            join(std::vector(9, alias), ", ") + "]\n";
  }
  CHECK_THAT(refusal(bomb), has("expands to more than 500000 values"));
}

const std::string adder = R"(parameters: {amount: 10}
inputs: [in]
outputs: [out]
components:
  step: {type: toy.relay, add: $amount}
links:
  - in -> step.in
  - step.out -> out
)";

const std::string nesting = R"(parameters: {more: 100}
components:
  a: {type: toy.ticker, count: 1}
  one: {type: parts/adder.yaml}
  two: {type: parts/adder.yaml, amount: $more}
  t: {type: toy.tally}
links: [a.out -> one.in, one.out -> two.in, two.out -> t.in]
)";

TEST_CASE("Agents nest and take parameters and dotted settings") {
  const Scratch scratch;
  scratch.write("parts/adder.yaml", adder);
  CHECK(sum_of(nesting, {}, scratch) == 111);
  CHECK(sum_of(nesting, {"more=200"}, scratch) == 211);
  CHECK(sum_of(nesting, {"one.amount=20"}, scratch) == 121);
  CHECK(sum_of(nesting, {"two.step.add=0", "one.step.copies=2"}, scratch) == 22);
  CHECK(sum_of(nesting, {"one.type=toy.relay", "one.add=3"}, scratch) == 104);
  CHECK(sum_of(nesting, {"two={type: toy.relay}"}, scratch) == 11);

  CHECK_THAT(refusal(nesting, {"--set", "mroe=1"}, scratch),
             has("--set mroe: s.yaml has no parameter or component 'mroe'. Did you mean 'more'?"));
  CHECK_THAT(refusal(nesting, {"--set", "one.step.ad=1"}, scratch),
             has("--set one.step.ad: 'one.step' (toy.relay) has no option 'ad'"));
  CHECK_THAT(refusal(nesting, {"--set", "more=x"}, scratch),
             has("--set more: 'add' must be a number"));
  CHECK_THAT(refusal(nesting, {"--set", "more"}, scratch), has("is not KEY=VALUE"));
  CHECK(cli({"check", scratch / "parts/adder.yaml"}, toys()).status == 0);
  CHECK_THAT(cli({"run", scratch / "parts/adder.yaml"}, toys()).err, has("this is an agent"));
}

TEST_CASE("A path stays relative to the file that wrote it") {
  const Scratch scratch;
  scratch.write("parts/own.yaml", "[1]");
  scratch.write("given.yaml", "[2]");
  scratch.write(
      "parts/learner.yaml",
      "parameters: {data: own.yaml}\ncomponents: {m: {type: toy.mean, model: {data: $data}}}");
  const std::string file = scratch.write("s.yaml",
                                         "components: {a: {type: parts/learner.yaml}, b: {type: "
                                         "parts/learner.yaml, data: given.yaml}}");
  const Outcome outcome = run_scenario(toys(), file, {.train = true});
  CHECK(outcome.metric("a.m.mean") == 1);
  CHECK(outcome.metric("b.m.mean") == 2);
  CHECK(run_scenario(toys(), file, {.set = {"expect.a.m.mean.at_least=5"}, .train = true})
            .scores.front()
            .expected == "at least 5");
}

TEST_CASE("Faults of parameters and nesting are named") {
  const Scratch scratch;
  scratch.write("adder.yaml", adder);
  const auto with = [&](const std::string& others, const std::string& links) {
    return refusal("components: {x: {type: adder.yaml}, " + others + "}\nlinks: [" + links + "]",
                   {}, scratch);
  };
  CHECK_THAT(with("", ""), has("s.yaml:1: nothing is linked to the input 'x.in'"));
  CHECK_THAT(with("o: {type: toy.oracle}", "o.out -> x.in"),
             has("s.yaml:2: 'o.out' is the world's truth, which the agent 'x' may not see"));
  CHECK_THAT(with("o: {type: toy.oracle}", "o.out -> x.step.in"), has("is inside another agent"));
  CHECK_THAT(with("a: {type: toy.ticker}", "a.out -> x.in, a.out -> x.in"), has("twice"));
  CHECK_THAT(with("a: {type: toy.ticker}", "x.in -> a.out"),
             has("It is an input: turn the link round"));
  CHECK_THAT(with("", "x.out to x.in"), has("is not a link"));
  CHECK_THAT(with("me: {type: s.yaml}", ""), has("s.yaml includes itself"));
  scratch.write("wire.yaml", "inputs: [in]\noutputs: [out]\ncomponents: {}\nlinks: [in -> out]");
  CHECK_THAT(with("w: {type: wire.yaml}", "w.out -> w.in"),
             has("go round with no component between"));

  CHECK_THAT(refusal(ticking("count: $n")), has("there is no parameter 'n'"));
  CHECK_THAT(refusal(ticking("count: $n") + "parameters: {n: }"), has("pass --set n=VALUE"));
  CHECK_THAT(refusal(ticking("count: $n") + "parameters: {n: $n}"), has("stands for itself"));
  CHECK_THAT(refusal(ticking("") + "parameters: {n: 1}"), has("nothing uses the parameter 'n'"));
  CHECK_THAT(refusal(ticking("") + "expect: {summ: {at_least: 1}}"), has("Did you mean 'sum'?"));
  CHECK_THAT(refusal(ticking("") + "record: [b]"), has("no output 'b' to record"));
}

}  // namespace
}  // namespace attune::test
