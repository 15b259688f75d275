#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attune/settings.hpp"
#include "config/blueprint.hpp"
#include "runtime/part.hpp"
#include "runtime/wiring.hpp"

namespace attune {

/// The values that pass.
struct Limits {
  std::optional<double> at_least;
  std::optional<double> at_most;
  std::optional<double> equals;

  void declare(Options& options);
  bool is_met_by(double value) const;
  /// Such as "at least 95". Empty if there are none.
  std::string describe() const;
};

/// What a scenario expects of a metric's mean over the seeds of a sweep.
struct SweepExpectation : Limits {
  std::map<std::string, std::string> where;
  std::map<std::string, std::string> minus;
  std::string minus_metric;
  bool interval = false;

  void declare(Options& options);
};

/// What a scenario expects of one metric: in each run, and over a sweep.
struct Expectation : Limits {
  std::vector<SweepExpectation> sweep;

  void declare(Options& options);
};

/// The keys that only a scenario has.
struct ScenarioOptions {
  std::optional<Duration> duration;
  std::map<std::string, Expectation> expect;
  std::optional<std::vector<std::string>> record;
  std::string without;

  void declare(Options& options);
  /// Whether the recording takes this output.
  bool records(const std::string& output) const;
  /// Whether this output's messages go nowhere.
  bool silences(const std::string& output) const;
};

/// A file that has passed every check: its components are configured and its wiring is sound.
/// Nothing has been trained or started.
struct Assembly {
  /// Throws InputError with every problem found. `root` is the parsed file.
  Assembly(const Registry& registry, Value root, const Settings& settings);

  Blueprint blueprint;
  /// The registry and what the file's plugins add to it. Null if it names none.
  std::unique_ptr<Registry> with_plugins;
  std::vector<std::unique_ptr<Part>> parts;  ///< One for each of the blueprint's.
  Wiring wiring;
  ScenarioOptions scenario;
  std::map<std::string, const Declaration::MetricEntry*> metrics;

 private:
  void name_metrics();
  void check_scenario(Problems& problems);
  void check_expectation(const Value::Entry& entry, Problems& problems) const;
  void check_outputs(const std::string& key, const std::vector<std::string>& owners,
                     Problems& problems) const;
};

}  // namespace attune
