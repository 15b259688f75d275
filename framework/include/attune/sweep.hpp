#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "attune/registry.hpp"
#include "attune/settings.hpp"

namespace attune {

/// How to hand a sweep to Slurm, as one job array.
struct SlurmRequest {
  std::vector<std::string> options;  ///< For sbatch, such as "--partition=short".
  std::size_t most_tasks = 100;      ///< More runs than this are grouped.
};

/// One of `count` equal shares of a sweep's runs, from 0.
struct SweepShare {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// A scenario to run for every seed and every combination of some settings.
struct Sweep {
  std::filesystem::path file;
  std::string seeds = "1";        ///< Such as "1-50" or "1,4,10-12".
  std::vector<std::string> vary;  ///< Each `KEY=A,B`, with the keys and values of `--set`.
  /// What all runs have in common. `work.threads` is how many run at once.
  Settings settings;
  std::filesystem::path folder;
  /// Whether to keep the files that components write, in runs/ROW. For tiny runs they cost much.
  bool keep_files = false;

  /// What to do with the runs that the folder already has.
  enum class Earlier : std::uint8_t { keep, retry_failed, discard } earlier = Earlier::keep;

  /// The program and arguments that start this sweep. It goes on record, and each Slurm task runs
  /// it with `--task INDEX/COUNT` added.
  std::vector<std::string> command;
  std::optional<SlurmRequest> slurm;
};

/// A mean with its 95% confidence interval, by Student's t. What too few values cannot tell is NaN.
struct ATTUNE_API Estimate {
  std::size_t count = 0;
  double mean = NAN;
  double deviation = NAN;
  double low = NAN;
  double high = NAN;

  /// Leaves out values that are not finite.
  static Estimate of(const std::vector<double>& values);
  /// Two-sided, against a true mean of zero.
  double p_value() const;
  /// Such as "19.1 [18.6, 19.6]", to the digits that the interval supports.
  std::string text() const;
};

struct ATTUNE_API SweepResults {
  /// One combination of the varied values.
  struct Condition {
    std::vector<std::string> values;  ///< One for each key.
    std::string label;                ///< "key=value, key=value".
  };

  struct Metric {
    std::string name;
    std::string help;
  };

  struct Run {
    enum class Status : std::uint8_t {
      passed,
      unmet,        ///< It ended, but missed an expectation.
      failed,       ///< A component threw, or crashed the process.
      interrupted,  ///< It was ended from outside, or never began. Resuming runs it.
    };
    Status status = Status::interrupted;
    std::vector<double> metrics;  ///< One for each of the sweep's; NaN where it has no value.
    std::string error;

    bool has_ended() const { return status == Status::passed || status == Status::unmet; }
  };

  /// One metric in one condition less the same in another, seed by seed.
  struct Difference {
    std::size_t metric = 0;
    std::size_t condition = 0;
    std::size_t baseline = 0;
    Estimate estimate;
  };

  /// How one of the scenario's expectations over a sweep came out.
  struct Verdict {
    std::string subject;
    std::string expected;
    Estimate estimate;
    std::optional<bool> met;  ///< Empty if the sweep lacks the conditions that it is about.
  };

  std::vector<std::string> keys;
  std::vector<Condition> conditions;  ///< The last key changes fastest.
  std::vector<std::uint64_t> seeds;
  std::vector<Metric> metrics;  ///< By name.
  std::vector<Run> runs;        ///< Each condition in turn, with each seed.
  std::vector<Difference> differences;
  std::vector<Verdict> verdicts;

  /// A metric for each seed. Throws InputError if there is none of that name.
  std::vector<double> values(const std::string& metric, std::size_t condition) const;
  /// Such as "seed 3, key=value".
  std::string name_of(std::size_t run) const;
  std::size_t count(Run::Status status) const;
};

/// Does the runs that the folder lacks, and writes its tables, figures and report. Runs take place
/// in forked processes, so call it while the program has one thread.
///
/// Throws InputError, before anything runs, for bad input or a folder that holds something else. A
/// run that fails throws nothing: it is among the results.
ATTUNE_API SweepResults run_sweep(const Registry& registry, const Sweep& sweep);

/// What a Slurm task does: its share of a sweep that `run_sweep` has begun.
ATTUNE_API void run_sweep_share(const Registry& registry, const Sweep& sweep, SweepShare share);

}  // namespace attune
