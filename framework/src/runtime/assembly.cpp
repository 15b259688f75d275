#include "runtime/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "attune/plugin.hpp"
#include "runtime/external.hpp"
#include "runtime/guest.hpp"

namespace attune {
namespace {

bool is_within(const std::string& name, const std::string& owner) {
  return name == owner || name.starts_with(owner + ".");
}

std::vector<std::string> removed(const std::string& without) {
  return without.empty() || without == "none" ? std::vector<std::string>() : split(without, "+");
}

void check_placement(const Blueprint::Part& plan, const Registry& registry,
                     const Settings& settings) {
  if (!plan.placement.at) {
    if (plan.type != External::type) return;
    throw InputError({}, fmt::format("'{}' is external, and has nowhere to join", plan.name),
                     "Give it an endpoint, such as 'at: tcp://127.0.0.1:5601'.");
  }
  if (!registry.transport) {
    throw InputError({}, fmt::format("'{}' is placed in another process", plan.name),
                     "Link attune::transport, and call add_transport on the registry.");
  }
  registry.transport->check(*plan.placement.at, settings);
}

}  // namespace

void Limits::declare(Options& options) {
  options.option("at_least", at_least, "The lowest value that passes");
  options.option("at_most", at_most, "The highest value that passes");
  options.option("equals", equals, "The only value that passes");
}

bool Limits::is_met_by(double value) const {
  return (!at_least || value >= *at_least) && (!at_most || value <= *at_most) &&
         (!equals || value == *equals);
}

std::string Limits::describe() const {
  std::vector<std::string> limits;
  if (at_least) limits.push_back(fmt::format("at least {}", *at_least));
  if (at_most) limits.push_back(fmt::format("at most {}", *at_most));
  if (equals) limits.push_back(fmt::format("exactly {}", *equals));
  return join(limits, ", ");
}

void SweepExpectation::declare(Options& options) {
  Limits::declare(options);
  options.option("where", where, "The conditions that it is about, by their varied values");
  options.option("minus", minus, "Subtract the condition that has these values instead");
  options.option("minus_metric", minus_metric, "Subtract this other metric");
  options.option("interval", interval, "The whole 95% interval must pass, not only the mean");
}

void Expectation::declare(Options& options) {
  Limits::declare(options);
  options.option("sweep", sweep, "What its mean over the seeds of a sweep must be");
}

void ScenarioOptions::declare(Options& options) {
  options.option("duration", duration, "The longest that the run may take, in simulated time");
  options.option("expect", expect, "What each metric must be for the run to pass");
  options.option("record", record, "The components, agents or outputs to record; by default, all");
  options.option("without", without,
                 "Components, agents or outputs, joined by '+', whose messages go nowhere");
}

bool ScenarioOptions::records(const std::string& output) const {
  return !record ||
         std::ranges::any_of(*record, [&](const auto& owner) { return is_within(output, owner); });
}

bool ScenarioOptions::silences(const std::string& output) const {
  return std::ranges::any_of(removed(without),
                             [&](const auto& owner) { return is_within(output, owner); });
}

Assembly::Assembly(const Registry& registry, Value root, const Settings& settings) {
  Problems problems;
  const auto overrides = parse_overrides(settings.set, problems);
  blueprint = read_blueprint(std::move(root), overrides, problems);
  if (!blueprint.plugins.empty()) with_plugins = std::make_unique<Registry>(registry);
  for (const auto& plugin : blueprint.plugins) {
    // Without it, every one of its types would be a problem too.
    if (!problems.attempt([&] { load_plugin(*with_plugins, plugin); })) problems.throw_if_any();
  }
  const Registry& types = with_plugins ? *with_plugins : registry;

  std::vector<const Declaration*> declarations;
  for (const Blueprint::Part& plan : blueprint.parts) {
    std::unique_ptr<Part>& part = parts.emplace_back();
    if (problems.attempt(
            [&] { part = std::make_unique<Part>(types, plan.type, plan.type_where); })) {
      part->configure(plan.options, fmt::format("'{}' ({})", plan.name, plan.type), problems);
    } else {
      blueprint.broken.insert(plan.name);
    }
    problems.attempt([&] { check_placement(plan, registry, settings); }, plan.where);
    declarations.push_back(part ? &part->declaration() : nullptr);
  }
  wiring = wire(blueprint, declarations, problems);
  name_metrics();
  check_scenario(problems);
  problems.throw_if_any();
}

void Assembly::name_metrics() {
  std::multimap<std::string, std::pair<std::string, const Declaration::MetricEntry*>> owners;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i]) continue;
    for (const auto& metric : parts[i]->declaration().metrics) {
      owners.insert({metric.name, {blueprint.parts[i].name, &metric}});
    }
  }
  for (const auto& [name, owner] : owners) {
    const auto [first, last] = owners.equal_range(name);
    metrics[std::next(first) == last ? name : owner.first + "." + name] = owner.second;
  }
}

void Assembly::check_expectation(const Value::Entry& entry, Problems& problems) const {
  const auto require_metric = [&](const std::string& name) {
    if (metrics.contains(name)) return;
    problems.add(entry.where, fmt::format("no component has a metric '{}'", name),
                 suggest(name, names_of(metrics)));
  };
  require_metric(entry.name);
  const Expectation& expectation = scenario.expect.at(entry.name);
  bool lacks_limits = expectation.sweep.empty() && expectation.describe().empty();
  for (const SweepExpectation& over_seeds : expectation.sweep) {
    if (!over_seeds.minus_metric.empty()) require_metric(over_seeds.minus_metric);
    lacks_limits |= over_seeds.describe().empty();
  }
  if (lacks_limits && metrics.contains(entry.name)) {
    problems.add(entry.where, fmt::format("nothing is expected of '{}'", entry.name),
                 "Give it 'at_least', 'at_most' or 'equals'.");
  }
}

void Assembly::check_scenario(Problems& problems) {
  if (!problems.attempt([&] { read_options(scenario, blueprint.scenario, "the scenario"); }))
    return;
  if (!blueprint.broken.empty()) return;
  if (const Value* expect = blueprint.scenario.find("expect")) {
    for (const Value::Entry& entry : expect->entries()) check_expectation(entry, problems);
  }
  check_outputs("record", scenario.record.value_or(std::vector<std::string>{}), problems);
  check_outputs("without", removed(scenario.without), problems);
}

void Assembly::check_outputs(const std::string& key, const std::vector<std::string>& owners,
                             Problems& problems) const {
  for (const std::string& owner : owners) {
    std::vector<std::string> outputs;
    for (const auto& terminal : wiring.terminals) {
      if (terminal.output != nullptr) outputs.push_back(terminal.end.name);
    }
    if (std::ranges::none_of(outputs, [&](const auto& name) { return is_within(name, owner); })) {
      problems.add(
          blueprint.scenario.at(key).where,
          fmt::format("there is no output '{}' to {}", owner, key == "record" ? key : "do without"),
          suggest(owner, outputs));
    }
  }
}

}  // namespace attune
