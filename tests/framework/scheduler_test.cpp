#include <unistd.h>

#include <algorithm>
#include <latch>
#include <set>
#include <thread>

#include "attune/crew.hpp"
#include "attune/random.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

Outcome run_text(const std::string& yaml, std::uint64_t seed = 1) {
  const Scratch scratch;
  return run_scenario(toys(), scratch.write("s.yaml", yaml), {.seed = seed});
}

TEST_CASE("Messages arrive by time then microstep then sender then sequence") {
  CHECK(run_text(R"(components:
  late: {type: toy.ticker, count: 1, first: 9, period: 2 s}
  z: {type: toy.ticker, count: 1, first: 2, period: 1 s}
  y: {type: toy.ticker, count: 1, first: 1, period: 1 s}
  b: {type: toy.relay, add: 4}
  a: {type: toy.relay, add: 1, copies: 2}
  t: {type: toy.tally}
links: [y.out -> b.in, z.out -> a.in, "b.out, a.out, late.out, z.out, y.out -> t.in"]
)")
            .metric("digits") == 123359);
}

TEST_CASE("A random network gives the same bytes in any order of its file") {
  Random random(GENERATE(1, 2, 3, 4, 5));
  std::vector<std::string> components{"  t: {type: toy.tally}"};
  std::vector<std::string> links;
  for (std::size_t i = 0; i < 12; ++i) {
    const std::string name = "c" + std::to_string(i);
    const std::string period = std::to_string(100 * (1 + random.index(2)));
    components.push_back("  " + name +
                         (i < 4 ? ": {type: toy.ticker, random: true, period: " + period + " ms}"
                                : ": {type: toy.relay, add: 1}"));
    if (i >= 4)
      links.push_back("  - c" + std::to_string(random.index(i)) + ".out -> " + name + ".in");
    links.push_back("  - " + name + ".out -> t.in");
  }
  const Scratch scratch;
  const auto results = [&](std::uint64_t seed) {
    random.shuffle(components);
    random.shuffle(links);
    scratch.write("s.yaml",
                  "components:\n" + join(components, "\n") + "\nlinks:\n" + join(links, "\n"));
    run_scenario(toys(), scratch / "s.yaml", {.seed = seed}, scratch / "out");
    return scratch.read("out/metrics.json") + scratch.read("out/recording.mcap");
  };
  const std::string first = results(1);
  CHECK(results(1) == first);
  CHECK(results(2) != first);
}

TEST_CASE("A random stream depends on the seed and the name within the agent") {
  const Scratch scratch;
  const std::string file = scratch.write("dice.yaml",
                                         "outputs: [out]\ncomponents: {die: {type: toy.ticker, "
                                         "random: true, count: 1}}\nlinks: [die.out -> out]");
  Agent alone = Agent::load(toys(), file);
  const Collected<Number> thrown(alone, "out");
  alone.run_until(1s);

  const auto in_scenario = [&](const std::string& more) {
    return run_text(
               "components: {other: {type: toy.ticker, random: true}, t: {type: toy.tally}, x: "
               "{type: " +
               file + more + "}}\nlinks: [x.out -> t.in]")
        .metric("sum");
  };
  CHECK(in_scenario("") == thrown.last().value);
  CHECK(in_scenario(", seed_offset: 1") != thrown.last().value);
}

TEST_CASE("A loop that never lets time advance is stopped and named") {
  const std::string copies = GENERATE("1", "2");
  CHECK_THROWS_WITH(
      run_text("components: {a: {type: toy.ticker}, ping: {type: toy.relay}, t: {type: toy.notes}, "
               "pong: {type: toy.relay, copies: " +
               copies + "}}\nlinks: [a.out -> ping.in, ping.out -> pong.in, pong.out -> ping.in]"),
      has("a loop never lets time advance past 0.1 s: ping.out -> pong, pong.out -> ping."));
  CHECK_THROWS_WITH(run_text("components: {top: {type: toy.spinner}}"),
                    has("past 0 s: a timer of top"));
}

TEST_CASE("A run ends at its duration or when nothing is left to happen") {
  const std::string ticks =
      "components: {a: {type: toy.ticker, count: 30}, t: {type: toy.tally}}\nlinks: [a.out -> "
      "t.in]\n";
  CHECK(run_text(ticks).simulated == 3s);
  const Outcome cut = run_text(ticks + "duration: 1050 ms");
  CHECK(cut.simulated == 1050ms);
  CHECK(cut.metric("count") == 10);
}

TEST_CASE("An embedded agent runs on the host's time") {
  Agent agent = rig("toy.relay", "add: 1, fail_at: 13", toys());
  const Collected<Number> out(agent, "out");
  agent.push("in", Number{1});
  agent.run_until(5s);
  CHECK(out.last().value == 2);
  CHECK(agent.now() == 5s);

  CHECK_THROWS_WITH(agent.push("inn", Number{}), has("Did you mean 'in'?"));
  CHECK_THROWS_WITH(agent.push("in", Note{}), has("'in' carries Number, not Note"));
  agent.push("in", Number{13});
  CHECK_THROWS_WITH(agent.run_until(6s), "'it' failed at 5 s: it met an unlucky number");
  CHECK_THROWS_WITH(agent.run_until(7s), has("has stopped"));
}

TEST_CASE("A full queue drops its oldest messages and counts them") {
  Agent agent =
      Agent::parse(toys(), "inputs: [in]\ncomponents: {t: {type: toy.tally}}\nlinks: [in -> t.in]",
                   {.queue_capacity = 3});
  for (int i = 1; i <= 5; ++i) agent.push("in", Number{1.0 * i});
  agent.run_until(0s);
  CHECK(agent.metrics().at("digits") == 345);
  CHECK(agent.dropped().at("in") == 2);
}

TEST_CASE("A live agent follows the wall clock and wakes for a push") {
  Agent agent = Agent::parse(toys(), R"(inputs: [in]
outputs: [out]
components: {a: {type: toy.ticker, period: 10 ms}, r: {type: toy.relay}}
links: ["in, a.out -> r.in", r.out -> out])");
  std::vector<Time> times;
  std::jthread sensor;
  const auto began = std::chrono::steady_clock::now();
  agent.subscribe<Number>("out", [&](const Number& number) {
    times.push_back(agent.now());
    CHECK(std::chrono::steady_clock::now() - began >= agent.now());
    if (number.value == 3) sensor = std::jthread([&] { agent.push("in", Number{99}); });
    if (number.value == 99) agent.interrupt();
  });
  agent.run_live();
  REQUIRE(times.size() == 4);
  CHECK(std::vector(times.begin(), times.end() - 1) == std::vector<Time>{10ms, 20ms, 30ms});
}

TEST_CASE("Parallel work covers every piece and passes on the first failure") {
  std::vector<int> visits(1000);
  const Work work{4};
  work.for_each(visits.size(), [&](std::size_t i) { ++visits[i]; });
  CHECK(std::ranges::count(visits, 1) == 1000);
  CHECK_THROWS_WITH(work.for_each(1000,
                                  [](std::size_t i) {
                                    if (i >= 7) throw RunError(std::to_string(i));
                                  }),
                    "7");
}

TEST_CASE("A crew keeps its threads from step to step and goes on after a failure") {
  const Work work{4};
  Crew crew(work, 3);
  CHECK(crew.size() == 3);
  CHECK_THROWS_WITH(crew.for_each(3, [](std::size_t) { throw RunError("no"); }), "no");
  std::set<pid_t> threads;
  for (int step = 0; step < 200; ++step) {
    std::latch all_started(3);
    std::array<pid_t, 3> own{};
    crew.for_each(own.size(), [&](std::size_t i) {
      own.at(i) = gettid();
      all_started.arrive_and_wait();
    });
    threads.insert_range(own);
  }
  CHECK(threads.size() == 3);
}

}  // namespace
}  // namespace attune::test
