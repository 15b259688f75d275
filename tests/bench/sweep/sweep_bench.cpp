// What a sweep adds to tiny runs, in CPU time, and what a second core gains, in wall time.
// The latter means something only on a machine that is otherwise idle.

#include <chrono>

#include "attune/files.hpp"
#include "attune/scenario.hpp"
#include "attune/stock.hpp"
#include "attune/sweep.hpp"
#include "compare.hpp"
#include "worlds/worlds.hpp"

namespace attune::bench {
namespace {

namespace fs = std::filesystem;

/// Of this process and the workers that have ended.
double cpu_seconds() { return cpu_seconds_of(RUSAGE_SELF) + cpu_seconds_of(RUSAGE_CHILDREN); }

double wall_seconds() { return to_seconds(std::chrono::steady_clock::now().time_since_epoch()); }

/// The best of three timings of each of two jobs, taken in turns.
std::array<double, 2> time_both(double (*clock)(),
                                const std::array<std::function<void()>, 2>& jobs) {
  std::array best{HUGE_VAL, HUGE_VAL};
  for (std::size_t turn = 0; turn < 6; ++turn) {
    const double began = clock();
    jobs.at(turn % 2)();
    best.at(turn % 2) = std::min(best.at(turn % 2), clock() - began);
  }
  return best;
}

struct Bench {
  void sweep(const fs::path& file, unsigned seeds, unsigned threads) {
    const auto results = run_sweep(registry, {.file = file,
                                              .seeds = fmt::format("1-{}", seeds),
                                              .settings = {.work = {threads}},
                                              .folder = folder / std::to_string(++sweeps)});
    if (!std::ranges::all_of(results.runs, &SweepResults::Run::has_ended))
      throw std::runtime_error("runs of " + file.string() + " failed");
  }

  /// The peer is the cheapest way to do the same runs: a loop in one process that writes nothing.
  void overhead(const std::string& what, const fs::path& file, unsigned runs) {
    const auto loop = [&] {
      for (std::uint64_t seed = 1; seed <= runs; ++seed)
        run_scenario(registry, file, {.seed = seed});
    };
    const auto [bare, swept] = time_both(cpu_seconds, {loop, [&] { sweep(file, runs, 1); }});
    show(what + ": ms a run, in a bare loop", 1e3 * bare / runs);
    show_at_most(fmt::format("  a sweep of {} with all its files, over that", runs), swept / bare,
                 1.1);
  }

  void second_core(const std::string& what, const fs::path& file, unsigned seeds) {
    const auto [one, two] =
        time_both(wall_seconds, {[&] { sweep(file, seeds, 1); }, [&] { sweep(file, seeds, 2); }});
    show(fmt::format("{} runs of {}: seconds on one core", seeds, what), one);
    show_at_least("  speed on two, over that", one / two, 1.8);
  }

  Registry registry;
  test::Scratch folder;
  int sweeps = 0;
};

}  // namespace
}  // namespace attune::bench

int main(int argc, char** argv) {
  const std::string only = argc > 1 ? argv[1] : "";  // "overhead" or "cores".
  attune::bench::Bench bench;
  attune::add_stock_components(bench.registry);
  attune::add_worlds(bench.registry);
  if (only != "cores") {
    const std::string maps = std::filesystem::absolute("scenarios/planning/maps").string();
    const auto file = bench.folder / "path.yaml";
    attune::write_atomically(file, fmt::format(R"(
components:
  floor: {{type: io.map, file: {0}/s_maze.map}}
  asker: {{type: world.queries, file: {0}/across_41.csv}}
  planner: {{type: planner.wave}}
  score: {{type: score.paths}}
links:
  - floor.map -> asker.map, planner.map, score.map
  - asker.pose -> planner.pose
  - asker.goal -> planner.goal
  - asker.query -> score.query
  - planner.path -> asker.path, score.path
)",
                                               maps));
    bench.overhead("One path through a small maze", file, 10'000);
    bench.overhead("Word learning, with 626 points of curves", "scenarios/grounding/learner.yaml",
                   200);
  }
  if (only != "overhead") {
    bench.second_core("a robot in a crowd", "scenarios/planning/crowd.yaml", 40);
    bench.second_core("word learning, with curves", "scenarios/grounding/learner.yaml", 400);
  }
}
