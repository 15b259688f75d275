#pragma once

// What the benchmarks share: timing with Google Benchmark, and one way to print a ratio.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>

#include "../support/folders.hpp"
#include "attune/text.hpp"

namespace attune::bench {

using test::data_folder;

/// The CPU seconds that one call takes on this thread: the best of three timings, each over as
/// many calls as fill `at_least` seconds.
inline double seconds_per_call(const std::function<void()>& call, double at_least = 0.2) {
  struct Best : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
      for (const Run& run : runs) {
        if (run.run_type != Run::RT_Iteration) continue;
        seconds = std::min(seconds, run.cpu_accumulated_time / static_cast<double>(run.iterations));
      }
    }
    double seconds = HUGE_VAL;
  } best;
  benchmark::RegisterBenchmark("call",
                               [&](benchmark::State& state) {
                                 for (auto _ : state) call();
                               })
      ->MinTime(at_least)
      ->Repetitions(3);
  benchmark::RunSpecifiedBenchmarks(&best, "call");
  benchmark::ClearRegisteredBenchmarks();
  return best.seconds;
}

/// So far, of RUSAGE_SELF or of the RUSAGE_CHILDREN that have ended.
inline double cpu_seconds_of(int who) {
  rusage usage{};
  getrusage(who, &usage);
  double seconds = 0;
  for (const timeval& time : {usage.ru_utime, usage.ru_stime})
    seconds += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  return seconds;
}

/// Runs a peer's command, and returns the numbers that it prints, one to a line.
inline std::vector<double> numbers_from(const std::string& command) {
  std::FILE* pipe = popen(command.c_str(), "r");
  std::string output;
  for (int letter = 0; pipe != nullptr && (letter = std::fgetc(pipe)) != EOF;)
    output += static_cast<char>(letter);
  if (pipe == nullptr || pclose(pipe) != 0) throw std::runtime_error("this failed: " + command);
  std::vector<double> numbers;
  for (const std::string& line : split(output, "\n")) {
    if (const auto number = parse_number(line)) numbers.push_back(*number);
  }
  return numbers;
}

inline void show(const std::string& what, double value, const std::string& note = {}) {
  fmt::print("  {:<64}{:>10.4g}  {}\n", what, value, note);
  std::fflush(stdout);
}

inline void show_at_most(const std::string& what, double value, double target) {
  show(what, value,
       fmt::format("target at most {}: {}", target, value <= target ? "met" : "SHORT"));
}

inline void show_at_least(const std::string& what, double value, double target) {
  show(what, value,
       fmt::format("target at least {}: {}", target, value >= target ? "met" : "SHORT"));
}

}  // namespace attune::bench
