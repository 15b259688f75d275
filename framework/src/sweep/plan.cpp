#include "sweep/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "attune/input_log.hpp"
#include "runtime/model_cache.hpp"
#include "runtime/simulation.hpp"
#include "sweep/ranges.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;

/// Splits at commas, but not inside a value in brackets, braces or quotes.
std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values(1);
  int depth = 0;
  char quote = 0;
  char before = ',';  // The last letter that was not a space.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    // As in YAML, the apostrophe of "Ann's" opens nothing.
    const bool begins_value = before == ',' ||
                              (depth > 0 && std::string_view("[{:").contains(before)) ||
                              (before == '\'' && letter == '\'');
    if (quote != 0) {
      if (letter == quote && (quote == '\'' || text[i - 1] != '\\')) quote = 0;
    } else if (begins_value && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (begins_value && (letter == '[' || letter == '{')) {
      ++depth;
    } else if (depth > 0 && (letter == ']' || letter == '}')) {
      --depth;
    }
    if (letter == ',' && depth == 0 && quote == 0) {
      values.emplace_back();
    } else {
      values.back() += letter;
    }
    if (letter != ' ') before = letter;
  }
  for (std::string& value : values) value = std::string(trim(value));
  return values;
}

std::string key_of(std::string_view setting) {
  return std::string(trim(setting.substr(0, setting.find('='))));
}

std::vector<Factor> parse_factors(const Sweep& sweep) {
  std::set<std::string> taken;
  for (const std::string& setting : sweep.settings.set) taken.insert(key_of(setting));
  std::vector<Factor> factors;
  for (const std::string& text : sweep.vary) {
    const std::size_t equals = text.find('=');
    const Factor factor{key_of(text), split_values(std::string_view(text).substr(equals + 1))};
    if (equals == std::string::npos || factor.key.empty() ||
        std::ranges::contains(factor.values, "")) {
      throw InputError({"--vary"}, fmt::format("'{}' is not KEY=A,B", text),
                       "Write it like --vary ears.threshold=0.3,0.5. An empty value is \"\".");
    }
    const Location where{"--vary " + factor.key};
    if (!taken.insert(factor.key).second) {
      throw InputError(where, "the key is also set or varied elsewhere", "Give it once.");
    }
    if (std::set(factor.values.begin(), factor.values.end()).size() < factor.values.size()) {
      throw InputError(where, "a value is given twice", "Give each once.");
    }
    factors.push_back(factor);
  }
  return factors;
}

std::vector<SweepResults::Condition> combine(const std::vector<Factor>& factors,
                                             std::size_t seeds) {
  std::vector<SweepResults::Condition> conditions(1);
  for (const auto& [key, values] : factors) {
    if (conditions.size() * values.size() * seeds > most_runs) throw too_many_runs();
    for (const SweepResults::Condition& shorter : std::exchange(conditions, {})) {
      for (const std::string& value : values) {
        auto& longer = conditions.emplace_back(shorter);
        longer.values.push_back(value);
        longer.label += fmt::format("{}{}={}", shorter.values.empty() ? "" : ", ", key, value);
      }
    }
  }
  return conditions;
}

std::string resolve(const Assembly& assembly, const std::vector<std::string>& set) {
  Value components = Value::map();
  for (std::size_t i = 0; i < assembly.parts.size(); ++i) {
    const Blueprint::Part& plan = assembly.blueprint.parts[i];
    Value options = assembly.parts[i]->declaration().values();
    options.entries().insert(options.entries().begin(), {"type", plan.type});
    if (const Value* model = plan.options.find("model")) options["model"] = *model;
    components.entries().push_back({plan.name, std::move(options)});
  }
  Value links = Value::list();
  for (const Blueprint::Link& link : assembly.blueprint.links)
    links.push_back(link.from.name + " -> " + link.to.name);
  Value all = assembly.blueprint.scenario;
  all.entries().insert(all.entries().begin(),
                       {{"set", set}, {"components", components}, {"links", links}});
  return to_json(all, JsonLayout::indented);
}

/// The files themselves, and those inside the folders, apart from the sweep's own results.
std::set<fs::path> files_among(const std::set<fs::path>& paths, const fs::path& results) {
  std::set<fs::path> files;
  const auto add = [&](const fs::path& path) {
    if (fs::is_regular_file(path)) files.insert(fs::absolute(path).lexically_normal());
  };
  for (const fs::path& path : paths) {
    add(path);
    if (!fs::is_directory(path)) continue;
    for (fs::recursive_directory_iterator inner(path), end; inner != end; ++inner) {
      std::error_code missing;
      if (inner->is_directory() && fs::equivalent(*inner, results, missing))
        inner.disable_recursion_pending();
      add(*inner);
    }
  }
  return files;
}

/// The checks take every setting for one of --set.
InputError as_typed(const InputError& error, const std::vector<Factor>& factors) {
  std::vector<Problem> problems = error.problems();
  for (Problem& problem : problems) {
    for (const Factor& factor : factors) {
      if (problem.where.file == "--set " + factor.key) problem.where.file = "--vary " + factor.key;
    }
  }
  return InputError(std::move(problems));
}

}  // namespace

Plan::Plan(const Registry& all_types, const Sweep& request)
    : registry(all_types), sweep(request), factors(parse_factors(sweep)) {
  blank.seeds = parse_seeds(sweep.seeds);
  blank.conditions = combine(factors, blank.seeds.size());
  for (const Factor& factor : factors) blank.keys.push_back(factor.key);
  root = read_yaml(sweep.file);

  Problems problems;
  std::map<std::string, std::string> metrics;
  constexpr std::size_t enough_problems = 200;
  for (const SweepResults::Condition& condition : blank.conditions) {
    if (problems.count() < enough_problems) problems.attempt([&] { check(condition, metrics); });
  }
  try {
    problems.throw_if_any();
  } catch (const InputError& error) {
    throw as_typed(error, factors);
  }
  for (const auto& [name, help] : metrics) blank.metrics.push_back({name, help});
}

void Plan::check(const SweepResults::Condition& condition,
                 std::map<std::string, std::string>& metrics) {
  Checked& found = checked.emplace_back(Checked{sweep.settings.set});
  for (std::size_t i = 0; i < factors.size(); ++i)
    found.set.push_back(factors[i].key + "=" + condition.values[i]);

  InputLog log;
  note_input(sweep.file);
  const Assembly assembly = assemble(settings_of(checked.size() - 1));
  require_scenario(assembly, sweep.file);
  found.inputs = files_among(log.files, sweep.folder);
  inputs.insert(found.inputs.begin(), found.inputs.end());
  found.expect = assembly.scenario.expect;
  found.resolved = resolve(assembly, found.set);
  about = assembly.blueprint.about;
  for (const auto& [name, metric] : assembly.metrics) metrics.emplace(name, metric->help);
  for (std::size_t i = 0; i < assembly.parts.size(); ++i) {
    const Part& part = *assembly.parts[i];
    if (part.has_recipe()) models.emplace(name_in_cache(part), Recipient{checked.size() - 1, i});
  }
}

Settings Plan::settings_of(std::size_t condition) const {
  Settings settings = sweep.settings;
  settings.set = checked[condition].set;
  if (settings.cache.empty()) settings.cache = sweep.folder / "models";
  return settings;
}

void Plan::show_progress(std::size_t runs_done) const {
  sweep.settings.work.progress(fmt::format("{} of {} runs", runs_done, run_count()),
                               static_cast<double>(runs_done) / static_cast<double>(run_count()));
}

void Plan::note(const std::string& sentence) const { sweep.settings.work.notice(sentence); }

}  // namespace attune::sweep
