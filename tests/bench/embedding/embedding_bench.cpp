// The cafe's agent in a control loop of 100 Hz, fed what it got in a run of its scenario.

#include <unistd.h>

#include <thread>
#include <utility>

#include "attune/agent.hpp"
#include "attune/formats/series.hpp"
#include "attune/intention.hpp"
#include "attune/recording.hpp"
#include "attune/scenario.hpp"
#include "attune/speech.hpp"
#include "attune/stock.hpp"
#include "attune/wire.hpp"
#include "compare.hpp"
#include "worlds/worlds.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

// Eigen calls malloc itself, so counting at operator new would miss it.
extern "C" void* __libc_malloc(std::size_t size);  // NOLINT(bugprone-reserved-identifier)
extern "C" void* malloc(std::size_t size) noexcept {
  ++allocations;
  return __libc_malloc(size);
}

namespace attune::bench {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr Duration period = 10ms;
constexpr Duration budget = 1ms;
constexpr const char* agent_file = "agents/cafe.yaml";

struct Input {
  Time time;
  std::string name;
  const MessageType* type;
  std::shared_ptr<const void> message;
};

std::vector<Input> inputs_in(const fs::path& recording, const Agent& agent) {
  const RecordingSummary summary = summarise_recording(recording);
  const Value feeds = parse_json(summary.metadata.at("inputs"), {});
  std::multimap<std::string, Input> by_topic;
  for (const auto& [name, type] : agent.inputs()) {
    for (std::string source : feeds.at("robot." + name).texts()) {
      std::ranges::replace(source, '.', '/');
      by_topic.insert({"/" + source, {{}, name, type}});
    }
  }
  std::vector<Input> inputs;
  read_recording(recording, [&](std::size_t topic, Time time, std::string_view cdr) {
    for (auto [use, end] = by_topic.equal_range(summary.topics[topic].name); use != end; ++use) {
      const auto message = use->second.type->create();
      read_cdr(*use->second.type, cdr, message.get());
      inputs.push_back({time, use->second.name, use->second.type, message});
    }
  });
  return inputs;
}

/// Wall time, with the loop sleeping between steps as a robot's does.
void time_steps(Agent& agent, const std::vector<Input>& inputs, Duration length) {
  std::vector<double> steps;
  std::size_t behind = 0;
  auto next = inputs.begin();
  const auto origin = Clock::now();
  for (Time time{}; time < length; time += period) {
    std::this_thread::sleep_until(origin + time);
    const auto began = Clock::now();
    for (; next != inputs.end() && next->time <= time; ++next) {
      agent.push(next->name, *next->type, next->message);
    }
    behind += agent.step(time, budget) ? 0 : 1;
    steps.push_back(1000 * to_seconds(Clock::now() - began));
  }
  std::ranges::sort(steps);
  show("A step, median, ms", steps[steps.size() / 2]);
  show("A step, 99th percentile, ms", steps[steps.size() * 99 / 100]);
  show_at_most("A step, 99.9th percentile, ms", steps[steps.size() * 999 / 1000], 2);
  show("A step, longest, ms", steps.back());
  show(fmt::format("Of {} steps, those that left work for the next", steps.size()),
       static_cast<double>(behind));
  const Load busiest = std::ranges::max(agent.loads(), {}, &Load::worst_latency);
  show("Longest latency, ms", 1000 * to_seconds(busiest.worst_latency), busiest.component);
}

Model cached(const fs::path& cache, const std::string& type) {
  for (const fs::path& file : fs::directory_iterator(cache)) {
    if (file.filename().string().starts_with(type) && file.extension() == ".model")
      return Model::read(file);
  }
  throw RunError("the cafe has no " + type);
}

/// A step that reports a word allocates that report, and is not counted.
void count_in_recogniser(const std::vector<Input>& inputs, const Model& model) {
  Listener listener(SpeechModel::load(model));
  std::size_t made = 0;
  for (const Input& input : inputs) {
    if (input.name != "microphone") continue;
    const std::size_t before = allocations;
    const bool is_steady = listener.hear(*static_cast<const Audio*>(input.message.get())).empty();
    if (is_steady && input.time > 10s) made += allocations - before;
  }
  show_at_most("Allocations in the recogniser's steady steps", static_cast<double>(made), 0);
}

void count_in_forks() {
  const std::vector<Series> walks = read_series("agents/cafe-walks.csv");
  Forks forks({.bank = 256});
  forks.train(walks);
  double time = 0;
  forks.step(time, walks.front().sample(0));
  const std::size_t before = allocations;
  for (const Series& walk : walks) {
    forks.begin();
    for (std::size_t i = 0; i < walk.size(); ++i) forks.step(time += 0.1, walk.sample(i));
  }
  show_at_most("Allocations in the forks' steps", static_cast<double>(allocations - before), 0);
}

void measure() {
  constexpr Duration length = 180s;
  Registry registry;
  add_stock_components(registry);
  add_worlds(registry);
  const fs::path folder = "build/bench/embedding";
  const char* shared_cache = std::getenv("ATTUNE_CACHE");
  const fs::path cache = shared_cache != nullptr ? shared_cache : folder / "cache";
  // It learns its words on one day, and is timed on the errands of the next.
  Settings settings{
      .set = {"errands=1"}, .cache = cache, .train = true, .state_out = folder / "state"};
  run_scenario(registry, "scenarios/cafe.yaml", settings);
  settings.set = {"visits=0", fmt::format("duration={}", to_seconds(length))};
  settings.state = std::exchange(settings.state_out, {});
  run_scenario(registry, "scenarios/cafe.yaml", settings, folder);

  Agent agent = Agent::load(registry, agent_file, {.cache = cache, .state = settings.state});
  const std::vector<Input> inputs = inputs_in(folder / "recording.mcap", agent);
  count_in_recogniser(inputs, cached(cache, "speech.lsm"));
  count_in_forks();
  time_steps(agent, inputs, length);
}

}  // namespace
}  // namespace attune::bench

int main() { attune::bench::measure(); }
