#include "sweep/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace attune {

std::vector<double> SweepResults::values(const std::string& metric, std::size_t condition) const {
  const auto found = std::ranges::find(metrics, metric, &Metric::name);
  if (found == metrics.end()) {
    throw InputError({}, fmt::format("no component has a metric '{}'", metric),
                     suggest(metric, names_of(metrics)));
  }
  const auto column = static_cast<std::size_t>(found - metrics.begin());
  std::vector<double> by_seed;
  for (std::size_t i = 0; i < seeds.size(); ++i)
    by_seed.push_back(runs.at(condition * seeds.size() + i).metrics[column]);
  return by_seed;
}

std::string SweepResults::name_of(std::size_t run) const {
  return fmt::format("seed {}{}{}", seeds[run % seeds.size()], keys.empty() ? "" : ", ",
                     conditions[run / seeds.size()].label);
}

std::size_t SweepResults::count(Run::Status status) const {
  return static_cast<std::size_t>(std::ranges::count(runs, status, &Run::status));
}

namespace sweep {
namespace {

using Assignments = std::map<std::string, std::string>;

/// With more values than this, each is compared only with the first.
constexpr std::size_t most_values_for_all_pairs = 5;

Estimate paired(std::vector<double> values, const std::vector<double>& subtracted) {
  std::ranges::transform(values, subtracted, values.begin(), std::minus());
  return Estimate::of(values);
}

/// The earlier conditions that differ from this one in a single key.
std::vector<std::size_t> baselines_of(const Plan& plan, std::size_t condition) {
  std::vector<std::size_t> baselines;
  std::size_t stride = plan.blank.conditions.size();
  for (const Factor& factor : plan.factors) {
    const std::size_t count = factor.values.size();
    stride /= count;
    const std::size_t own = condition / stride % count;
    for (std::size_t other = 0; other < own; ++other) {
      baselines.push_back(condition - (own - other) * stride);
      if (count > most_values_for_all_pairs) break;
    }
  }
  return baselines;
}

void add_differences(const Plan& plan, SweepResults& results) {
  for (std::size_t metric = 0; metric < results.metrics.size(); ++metric) {
    const std::string& name = results.metrics[metric].name;
    for (std::size_t condition = 0; condition < results.conditions.size(); ++condition) {
      for (const std::size_t baseline : baselines_of(plan, condition)) {
        results.differences.push_back(
            {metric, condition, baseline,
             paired(results.values(name, condition), results.values(name, baseline))});
      }
    }
  }
}

bool is_same_value(const std::string& a, const std::string& b) {
  return a == b || (parse_number(a) && parse_number(a) == parse_number(b));
}

/// The condition that has these values and is otherwise like the given one, if the sweep has it.
std::optional<std::size_t> moved(const Plan& plan, std::size_t condition, const Assignments& to) {
  std::size_t found = 0;
  std::size_t used = 0;
  for (std::size_t i = 0; i < plan.factors.size(); ++i) {
    const auto& [key, values] = plan.factors[i];
    used += to.count(key);
    const auto value = std::ranges::find_if(values, [&](const std::string& candidate) {
      return to.contains(plan.factors[i].key)
                 ? is_same_value(candidate, to.at(plan.factors[i].key))
                 : candidate == plan.blank.conditions[condition].values[i];
    });
    if (value == values.end()) return std::nullopt;
    found = found * values.size() + static_cast<std::size_t>(value - values.begin());
  }
  // A key that does not vary may still have that value in every run.
  for (const std::string& setting : plan.sweep.settings.set) {
    used += static_cast<std::size_t>(std::ranges::count_if(
        to, [&](const auto& entry) { return setting == entry.first + "=" + entry.second; }));
  }
  return used >= to.size() ? std::optional(found) : std::nullopt;
}

std::vector<std::string> as_settings(const Assignments& assignments) {
  std::vector<std::string> settings;
  for (const auto& [key, value] : assignments) settings.push_back(key + "=" + value);
  return settings;
}

/// Such as "correct (preset=default) minus correct (preset=paper)".
std::string subject_of(const std::string& metric, const SweepExpectation& expectation,
                       const std::string& condition) {
  const auto named = [](const std::string& name, const std::string& label) {
    return label.empty() ? name : fmt::format("{} ({})", name, label);
  };
  std::string subject = named(metric, condition);
  if (expectation.minus.empty() && expectation.minus_metric.empty()) return subject;
  return subject + " minus " +
         named(expectation.minus_metric.empty() ? metric : expectation.minus_metric,
               join(as_settings(expectation.minus), ", "));
}

std::string expected_by(const SweepExpectation& expectation) {
  return (expectation.interval ? "interval " : "mean ") + expectation.describe();
}

std::optional<SweepResults::Verdict> judge(const Plan& plan, const SweepResults& results,
                                           std::size_t condition, const std::string& metric,
                                           const SweepExpectation& expectation) {
  const auto baseline = moved(plan, condition, expectation.minus);
  const bool has_other_metric = !expectation.minus_metric.empty();
  const bool is_difference = has_other_metric || !expectation.minus.empty();
  if (moved(plan, condition, expectation.where) != condition || !baseline ||
      (is_difference && !has_other_metric && baseline == condition)) {
    return std::nullopt;
  }
  const std::vector<double> values = results.values(metric, condition);
  const Estimate estimate =
      is_difference
          ? paired(values,
                   results.values(has_other_metric ? expectation.minus_metric : metric, *baseline))
          : Estimate::of(values);
  const bool is_within = expectation.interval ? expectation.is_met_by(estimate.low) &&
                                                    expectation.is_met_by(estimate.high)
                                              : expectation.is_met_by(estimate.mean);
  // The mean of only those runs that went well proves nothing.
  return SweepResults::Verdict{subject_of(metric, expectation, results.conditions[condition].label),
                               expected_by(expectation), estimate,
                               is_within && estimate.count == values.size()};
}

void add_verdicts(const Plan& plan, SweepResults& results) {
  std::map<std::string, SweepResults::Verdict> untested;
  std::set<std::string> tested;
  for (std::size_t condition = 0; condition < results.conditions.size(); ++condition) {
    for (const auto& [metric, expectation] : plan.checked[condition].expect) {
      for (const SweepExpectation& over_seeds : expectation.sweep) {
        const SweepResults::Verdict open{
            subject_of(metric, over_seeds, join(as_settings(over_seeds.where), ", ")),
            expected_by(over_seeds)};
        untested.emplace(open.subject + open.expected, open);
        if (const auto verdict = judge(plan, results, condition, metric, over_seeds)) {
          results.verdicts.push_back(*verdict);
          tested.insert(open.subject + open.expected);
        }
      }
    }
  }
  for (const auto& [name, verdict] : untested) {
    if (!tested.contains(name)) results.verdicts.push_back(verdict);
  }
}

}  // namespace

void check_expectations(const Plan& plan) {
  Problems problems;
  for (const auto& [metric, expectation] : plan.checked.front().expect) {
    for (const SweepExpectation& over_seeds : expectation.sweep) {
      for (const Assignments& named : {over_seeds.where, over_seeds.minus}) {
        if (moved(plan, 0, named)) continue;
        Settings settings = plan.sweep.settings;
        for (const std::string& setting : as_settings(named)) settings.set.push_back(setting);
        try {
          plan.assemble(settings);
        } catch (const InputError& error) {
          for (const auto& [where, cause, remedy] : error.problems()) {
            problems.add({plan.sweep.file.string()},
                         fmt::format("in what is expected of '{}', {}", metric, cause), remedy);
          }
        }
      }
    }
  }
  problems.throw_if_any();
}

SweepResults analyse(const Plan& plan, std::vector<SweepResults::Run> runs) {
  SweepResults results = plan.blank;
  results.runs = std::move(runs);
  add_differences(plan, results);
  add_verdicts(plan, results);
  return results;
}

}  // namespace sweep
}  // namespace attune
