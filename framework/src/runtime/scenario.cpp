#include "attune/scenario.hpp"

#include <algorithm>
#include <optional>

#include "attune/files.hpp"
#include "report/diagram.hpp"
#include "report/report.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/saved_state.hpp"
#include "runtime/simulation.hpp"
#include "runtime/taping.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// Where a scenario with no `duration` is cut off, so that a forgotten timer cannot fill the disk.
constexpr Duration longest_by_default = 24 * 3600s;

}  // namespace

void require_scenario(const Assembly& assembly, const fs::path& file) {
  if (assembly.blueprint.is_scenario) return;
  throw InputError({file.string()}, "this is an agent, with ports that nothing feeds",
                   "Run a scenario that has it as a component.");
}

Outcome score(const System& system) {
  Outcome outcome{.simulated = system.scheduler.now()};
  const auto& expect = system.assembly.scenario.expect;
  for (const auto& [name, metric] : system.assembly.metrics) {
    Score& score = outcome.scores.emplace_back(Score{name, metric->help, *metric->value});
    if (const auto found = expect.find(name); found != expect.end()) {
      score.expected = found->second.describe();
      score.met = found->second.is_met_by(score.value);
    }
  }
  std::ranges::stable_partition(outcome.scores, [](const Score& s) { return !s.expected.empty(); });
  return outcome;
}

void simulate(System& system, const Settings& settings) {
  const Work& work = settings.work;
  Scheduler& scheduler = system.scheduler;
  const Duration limit = system.assembly.scenario.duration.value_or(longest_by_default);
  constexpr int strides = 1000;
  for (int stride = 0; stride <= strides; ++stride) {
    scheduler.run_until(stride == strides ? limit : limit / strides * stride);
    if (scheduler.is_finished() || !scheduler.next_alarm()) break;
    work.progress("Running", static_cast<double>(stride) / strides);
    if (stride == strides) scheduler.idle_until(limit);
  }
  work.progress("Running", 1);
  scheduler.stop();
  system.files.close();
  if (!settings.state_out.empty()) gather_state(system).write(settings.state_out);
}

namespace {

void write_metrics(const fs::path& file, std::uint64_t seed, const Outcome& outcome, bool failed) {
  std::map<std::string, double> by_name;
  for (const Score& score : outcome.scores) by_name[score.name] = score.value;
  Value metrics = Value::map();
  for (const auto& [name, value] : by_name) metrics.entries().push_back({name, value});
  const Value all =
      Value::map({{"seed", seed}, {"passed", !failed && outcome.passed()}, {"metrics", metrics}});
  write_atomically(file, to_json(all, JsonLayout::indented) + "\n");
}

}  // namespace

bool Outcome::passed() const { return std::ranges::all_of(scores, &Score::met); }

double Outcome::metric(const std::string& name) const {
  const auto found = std::ranges::find(scores, name, &Score::name);
  if (found == scores.end()) throw std::out_of_range("there is no metric '" + name + "'");
  return found->value;
}

Outcome run_scenario(const Registry& registry, const fs::path& file, const Settings& settings,
                     const fs::path& folder) {
  const auto began = Clock::now();
  Assembly assembly(registry, read_yaml(file), settings);
  require_scenario(assembly, file);
  if (!settings.state_out.empty()) prepare_to_write(settings.state_out);
  const fs::path fresh = folder.empty() ? folder : RunFolder::unfinished(folder);
  System system(registry, std::move(assembly), settings, fresh);
  if (folder.empty()) {
    simulate(system, settings);
    return score(system);
  }

  RunFolder results(folder);
  Taping taping(system, results.blank_recording());
  results.show_recording();
  Report report(system.assembly, system.scheduler.clock());
  const auto loaded = Clock::now();
  std::exception_ptr failure;
  RunHeading heading{file.stem().string(), settings.seed, settings.set};
  try {
    simulate(system, settings);
  } catch (const std::exception& error) {
    failure = std::current_exception();
    heading.failure = error.what();
  }
  const auto ran = Clock::now();

  Outcome outcome = score(system);
  // After a failed write these throw again, so the earlier results stay.
  taping.close();
  system.files.close();
  write_metrics(fresh / "metrics.json", settings.seed, outcome, failure != nullptr);
  write_atomically(fresh / "report.html", report.page(heading, outcome));
  const Value timing = Value::map({{"loading_s", to_seconds(loaded - began)},
                                   {"running_s", to_seconds(ran - loaded)},
                                   {"writing_s", to_seconds(Clock::now() - ran)},
                                   {"simulated_s", to_seconds(outcome.simulated)}});
  write_atomically(fresh / "timing.json", to_json(timing, JsonLayout::indented) + "\n");
  results.finish();
  if (failure) std::rethrow_exception(failure);
  return outcome;
}

void check_file(const Registry& registry, const fs::path& file, const Settings& settings) {
  const Assembly assembly(registry, read_yaml(file), settings);
}

std::string wiring_graph(const Registry& registry, const fs::path& file, const Settings& settings) {
  return to_graphviz(Diagram(Assembly(registry, read_yaml(file), settings)));
}

}  // namespace attune
