#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "attune/sweep.hpp"
#include "runtime/assembly.hpp"

namespace attune::sweep {

/// A key of `--vary`, with its values as they were typed.
struct Factor {
  std::string key;
  std::vector<std::string> values;
};

/// What checking one condition showed.
struct Checked {
  std::vector<std::string> set;            ///< All of its settings.
  std::set<std::filesystem::path> inputs;  ///< The files that it reads, as absolute paths.
  std::map<std::string, Expectation> expect;
  std::string resolved;  ///< JSON: every component with all of its options, and the links.
};

/// A model that some condition needs from the cache.
struct Recipient {
  std::size_t condition = 0;
  std::size_t part = 0;
};

/// A sweep in which every condition has passed every check.
struct Plan {
  /// Throws InputError with every problem found.
  Plan(const Registry& registry, const Sweep& sweep);

  std::size_t run_count() const { return blank.conditions.size() * blank.seeds.size(); }
  std::size_t condition_of(std::size_t run) const { return run / blank.seeds.size(); }
  std::uint64_t seed_of(std::size_t run) const { return blank.seeds[run % blank.seeds.size()]; }
  Settings settings_of(std::size_t condition) const;
  Assembly assemble(const Settings& settings) const { return {registry, root, settings}; }
  void show_progress(std::size_t runs_done) const;
  void note(const std::string& sentence) const;

  const Registry& registry;
  const Sweep& sweep;
  std::vector<Factor> factors;
  Value root;  ///< The scenario's file.
  std::string about;
  std::set<std::filesystem::path> inputs;   ///< Of all the conditions.
  std::vector<Checked> checked;             ///< One for each condition.
  std::map<std::string, Recipient> models;  ///< By their names in the cache.
  SweepResults blank;                       ///< With the keys, conditions, seeds and metrics.

 private:
  void check(const SweepResults::Condition& condition, std::map<std::string, std::string>& metrics);
};

}  // namespace attune::sweep
