// What the scheduler costs: a hop beside a bare Asio post, and growth with size and with time.

// clang-format off: Asio 1.74 needs <utility> first.
#include <utility>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
// clang-format on

#include <malloc.h>

#include <fstream>

#include "attune/agent.hpp"
#include "attune/component.hpp"
#include "attune/scenario.hpp"
#include "compare.hpp"

namespace attune::bench {
namespace {

struct Payload {
  std::vector<std::uint8_t> bytes;
  ATTUNE_MESSAGE(Payload, bytes)
};

std::size_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/// Sends one ready-made message each millisecond.
class Source : public Component {
 public:
  void declare(Declaration& self) override {
    self.option("bytes", size_, "Of the message");
    self.output("out", out_, "The message");
    self.timer(timer_, &Source::send);
    self.metric("heap", heap_, "Bytes in use at the end");
    self.view("Time", view_);
  }
  void start() override {
    message_ = std::make_shared<const Payload>(Payload{std::vector<std::uint8_t>(size_)});
    timer_.every(1ms);
  }
  void stop() override { heap_ = static_cast<double>(heap_in_use()); }

 private:
  void send() {
    out_.share(message_);
    if (view_.due()) view_.add({to_seconds(now())});
  }

  std::size_t size_ = 8;
  std::shared_ptr<const Payload> message_;
  Output<Payload> out_;
  Timer timer_;
  Curves view_;
  double heap_ = 0;
};

class Relay : public Component {
 public:
  void declare(Declaration& self) override {
    self.input("in", &Relay::pass, "The message");
    self.output("out", out_, "The same one");
  }

 private:
  void pass(const Stamped<Payload>& payload) { out_.share(payload.message); }
  Output<Payload> out_;
};

Registry registry() {
  Registry types;
  types.add<Source>("source");
  types.add<Relay>("relay");
  return types;
}

std::string chain(int hops, std::size_t bytes = 8) {
  std::string components = fmt::format("components:\n  c0: {{type: source, bytes: {}}}\n", bytes);
  std::string links = "links:\n";
  for (int i = 1; i <= hops; ++i) {
    components += fmt::format("  c{}: {{type: relay}}\n", i);
    links += fmt::format("  - c{}.out -> c{}.in\n", i - 1, i);
  }
  return components + links;
}

double seconds_per_hop(int hops, std::size_t bytes = 8) {
  const Registry types = registry();
  Agent agent = Agent::parse(types, chain(hops, bytes));
  return seconds_per_call([&] { agent.run_until(agent.now() + 100ms); }) / (100.0 * hops);
}

double seconds_per_post() {
  struct Repost {
    boost::asio::io_context& context;
    int left;
    void operator()() const {
      if (left > 1) boost::asio::post(context, Repost{context, left - 1});
    }
  };
  constexpr int posts = 10'000;
  boost::asio::io_context context(1);  // Its fastest setting: one thread.
  return seconds_per_call([&] {
           context.restart();
           boost::asio::post(context, Repost{context, posts});
           context.run();
         }) /
         posts;
}

void compare_hops() {
  const double post = seconds_per_post();
  show("bare Asio post, ns", 1e9 * post);
  for (const std::size_t bytes : {8, 1 << 10, 1 << 24}) {
    const double hop = seconds_per_hop(20, bytes);
    show(fmt::format("hop with {} bytes, ns", bytes), 1e9 * hop);
    show_at_most("  over the post", hop / post, 3);
  }
}

void compare_sizes() {
  const Registry types = registry();
  for (const int size : {10, 100, 1000}) {
    const std::string yaml = chain(size);
    const std::size_t before = heap_in_use();
    const Agent agent = Agent::parse(types, yaml);
    const auto memory = static_cast<double>(heap_in_use() - before);
    show(fmt::format("{} components: hop, ns", size), 1e9 * seconds_per_hop(size));
    show("  loading, microseconds each",
         1e6 * seconds_per_call([&] { Agent::parse(types, yaml); }) / size);
    show("  memory, kB each", memory / 1000 / size);
  }
}

void compare_lengths() {
  const test::Scratch scratch;
  const std::string file = scratch.write("chain.yaml", chain(1));
  for (const int seconds : {100, 400, 1600}) {
    const Outcome outcome = run_scenario(
        registry(), file, {.set = {fmt::format("duration={}", seconds)}}, scratch.folder());
    show(fmt::format("heap after {} s at 1 kHz, with recording and report, MB", seconds),
         outcome.metric("heap") / 1e6);
  }
}

}  // namespace
}  // namespace attune::bench

int main() {
  attune::bench::compare_hops();
  attune::bench::compare_sizes();
  attune::bench::compare_lengths();
}
