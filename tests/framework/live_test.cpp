#include <future>
#include <thread>

#include "attune/transport.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

/// `slow` and `quick` each relay the input.
std::string two_relays(const std::string& slow_options) {
  return R"(inputs: [in]
outputs: [slowly, quickly]
components:
  quick: {type: toy.relay}
  t: {type: toy.tally}
  slow: {type: toy.relay, )" +
         slow_options + R"(}
links: ["in -> slow.in, quick.in", "slow.out -> slowly, t.in", quick.out -> quickly]
)";
}

Registry with_transport() {
  Registry registry = toys();
  add_transport(registry);
  return registry;
}

/// Waits for the next message. Empty after ten seconds.
Stamped<Number> next(const Mailbox<Number>& mailbox) {
  for (int i = 0; i < 10'000; ++i) {
    if (auto message = mailbox.take()) return message;
    std::this_thread::sleep_for(1ms);
  }
  return {std::make_shared<Number>(Number{-1})};
}

/// Runs an agent on the wall clock while it exists.
struct Running {
  explicit Running(Agent& running)
      : agent(running), done(std::async(std::launch::async, [this] { agent.run_live(); })) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { agent.interrupt(); }

  Agent& agent;
  std::future<void> done;
};

std::future<void> host(const std::string& endpoint, const Keys& keys = {}) {
  return std::async(std::launch::async, [=] { host_component(toys(), endpoint, keys); });
}

TEST_CASE("Live: a step keeps to its budget and later steps finish the work in order") {
  Agent agent = Agent::parse(toys(), two_relays("takes: 2 ms"));
  for (const double digit : {1, 2, 3, 4}) agent.push("in", Number{digit});
  CHECK_FALSE(agent.step(1s, 1ms));
  CHECK(agent.metrics().at("count") < 2);
  while (!agent.step(1s, 0s)) continue;
  CHECK(agent.metrics().at("digits") == 1234);
  CHECK(agent.now() == 1s);
  const Load slow = agent.loads().at(1);
  CHECK(slow.calls == 4);
  CHECK(slow.busy >= 8ms);
}

TEST_CASE("Live: a component with a thread delays no other and its drops are counted") {
  Agent agent =
      Agent::parse(toys(), two_relays("takes: 300 ms, thread: true"), {.queue_capacity = 2});
  const auto slowly = agent.mailbox<Number>("slowly");
  const auto quickly = agent.mailbox<Number>("quickly");
  const Running running(agent);
  for (int i = 1; i <= 6; ++i) {
    agent.push("in", Number{1.0 * i});
    CHECK(next(quickly)->value == i);
  }
  int passed = 1;
  for (double last = 0; (last = next(slowly)->value) != 6 && last > 0;) ++passed;
  CHECK(passed < 6);
  CHECK(agent.loads().at(1).dropped == static_cast<std::size_t>(6 - passed));
}

TEST_CASE("Live: a failure on a component's thread stops the agent and names it") {
  Agent agent = Agent::parse(toys(), two_relays("fail_at: 1, thread: true"));
  agent.push("in", Number{1});
  CHECK_THROWS_WITH(agent.run_live(), Catch::Matchers::StartsWith("'slow' failed at"));
}

TEST_CASE("Live: two agents on two threads do not affect each other") {
  const auto sum_of = [](std::uint64_t seed) {
    Agent agent = Agent::parse(toys(), R"(components:
  dice: {type: toy.ticker, random: true, count: 2000, period: 1 ms}
  t: {type: toy.tally}
links: [dice.out -> t.in]
)",
                               {.seed = seed});
    agent.run_until(10s);
    return agent.metrics().at("sum");
  };
  auto first = std::async(std::launch::async, sum_of, 1);
  auto second = std::async(std::launch::async, sum_of, 2);
  CHECK(first.get() == sum_of(1));
  CHECK(second.get() == sum_of(2));
}

TEST_CASE("Live: placed components give the recording of one thread byte for byte") {
  const Scratch scratch;
  const std::string file = scratch.write("s.yaml", R"(components:
  dice: {type: toy.ticker, random: true, count: 20}
  m: {type: toy.ticker, count: 20}
  relay: {type: toy.relay, copies: 2}
  t: {type: toy.tally}
links: ["dice.out, m.out -> relay.in", "relay.out, m.out, dice.out -> t.in"]
)");
  const std::string at = "ipc://" + scratch / "";
  const Registry registry = with_transport();
  run_scenario(registry, file, {.state_out = scratch / "one/state"}, scratch / "one");
  auto dice = host(at + "dice");
  auto tally = host(at + "t");
  run_scenario(registry, file,
               {.set = {"dice.at=" + at + "dice", "t.at=" + at + "t", "relay.thread=true"},
                .state_out = scratch / "many/state"},
               scratch / "many");
  dice.get();
  tally.get();
  for (const std::string name : {"metrics.json", "recording.mcap", "state"}) {
    CHECK(scratch.read("one/" + name) == scratch.read("many/" + name));
  }
}

TEST_CASE("Live: a placed component has this run's options and not those of its cached model") {
  const Scratch scratch;
  scratch.write("numbers.yaml", "[1, 2, 6]");
  const std::string file =
      scratch.write("s.yaml", "components: {m: {type: toy.mean, model: {data: numbers.yaml}}}");
  const Registry registry = with_transport();
  Settings cached{.set = {"m.margin=2"}, .cache = scratch / "cache", .train = true};
  REQUIRE(run_scenario(registry, file, cached).metric("margin") == 2);
  const std::string at = "ipc://" + scratch / "socket";
  auto peer = host(at);
  cached.set = {"m.margin=5", "m.at=" + at};
  const Outcome placed = run_scenario(registry, file, cached);
  CHECK(placed.metric("margin") == 5);
  CHECK(placed.metric("mean") == Approx(3));
}

TEST_CASE("Live: the agent is held until a trusted process joins and loses no first message") {
  const Scratch scratch;
  for (const char* name : {"agent", "friend", "stranger"}) make_keys(scratch / name);
  const std::string at = "ipc://" + scratch / "socket";
  Agent agent = Agent::parse(with_transport(), two_relays("at: '" + at + "'"),
                             {.keys = {scratch / "agent.key", {scratch / "friend.pub"}}});
  const auto slowly = agent.mailbox<Number>("slowly");
  const auto held = agent.mailbox<Number>("t.held");
  agent.push("in", Number{5});
  std::future<void> peer;
  {
    const Running running(agent);
    CHECK(next(held)->value == 1);
    CHECK_THROWS_AS(host(at).get(), RunError);
    CHECK_THROWS_AS(host(at, {scratch / "stranger.key", {scratch / "agent.pub"}}).get(), RunError);
    CHECK_FALSE(slowly.take());
    peer = host(at, {scratch / "friend.key", {scratch / "agent.pub"}});
    CHECK(next(slowly)->value == 5);
    CHECK(next(held)->value == 0);
  }
  agent = Agent::parse(toys(), "components: {}");
  CHECK_NOTHROW(peer.get());
}

TEST_CASE("An endpoint is checked without being opened") {
  const Scratch scratch;
  const std::string file = scratch.write("a.yaml", two_relays("add: 1"));
  const auto check = [&](const std::string& at) {
    check_file(with_transport(), file, {.set = {"slow.at=" + at}});
  };
  CHECK_NOTHROW(check("tcp://127.0.0.1:5601"));
  for (const char* wide : {"tcp://*:5601", "tcp://0.0.0.0:5601", "tcp://127.0.0.1.example:5601"}) {
    CHECK_THROWS_WITH(check(wide), Catch::Matchers::EndsWith("give --key and --trust."));
  }
  CHECK_THROWS_WITH(check("ipc://" + file), Catch::Matchers::EndsWith("Use another path."));
  CHECK_THROWS_AS(check("5601"), InputError);
  CHECK_THROWS_AS(check("process"), InputError);
  CHECK_THROWS_AS(check_file(toys(), file, {.set = {"slow.at=process"}}), InputError);
}

}  // namespace
}  // namespace attune::test
