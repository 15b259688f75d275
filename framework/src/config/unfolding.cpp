#include "config/unfolding.hpp"

namespace attune {
namespace {

/// "robot.ears" is "ears" in the scope "robot.".
std::pair<std::string, std::string> scope_and_name(const std::string& path) {
  const std::size_t start = path.rfind('.') + 1;
  return {path.substr(0, start), path.substr(start)};
}

std::string file_of(const std::string& scope) { return "agent." + scope + "yaml"; }

Value entry_of(const Blueprint::Part& part) {
  Value entry = part.options;
  entry.entries().insert(entry.entries().begin(), {"type", Value::plain(part.type)});
  if (part.placement.thread) entry["thread"] = true;
  if (part.placement.at) entry["at"] = *part.placement.at;
  return entry;
}

}  // namespace

std::map<std::string, Value> unfold(const Blueprint& blueprint) {
  std::map<std::string, Value> files;
  Value& top = files[outermost_file];
  if (!blueprint.about.empty()) top["about"] = blueprint.about;
  for (const auto& plugin : blueprint.plugins) top["plugins"].push_back(plugin.string());
  if (!blueprint.is_scenario) top["inputs"] = Value::list();
  for (const Blueprint::Port& port : blueprint.ports) {
    const auto [scope, name] = scope_and_name(port.name);
    const char* key = port.direction == Direction::in ? "inputs" : "outputs";
    files[file_of(scope)][key].push_back(Value::plain(name));
  }
  top["components"] = Value::map();
  for (const auto& [agent, seed_offset] : blueprint.seed_offsets) {
    files[file_of(agent + ".")]["components"] = Value::map();
    const auto [scope, name] = scope_and_name(agent);
    Value& entry = files[file_of(scope)]["components"][name];
    entry["type"] = Value::plain(file_of(agent + "."));
    if (seed_offset) entry["seed_offset"] = *seed_offset;
  }
  for (const Blueprint::Part& part : blueprint.parts) {
    const auto [scope, name] = scope_and_name(part.name);
    files[file_of(scope)]["components"][name] = entry_of(part);
  }
  for (const auto& [from, to, scope, where] : blueprint.links) {
    files[file_of(scope)]["links"].push_back(
        Value::plain(from.name.substr(scope.size()) + " -> " + to.name.substr(scope.size())));
  }
  for (const Value::Entry& entry : blueprint.scenario.entries()) top[entry.name] = entry.value;
  return files;
}

}  // namespace attune
