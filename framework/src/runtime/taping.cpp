#include "runtime/taping.hpp"

#include <algorithm>
#include <set>

namespace attune {
namespace {

/// For each input of an outermost agent, the outputs that feed it.
Value feeds_of(const Assembly& assembly) {
  const auto& terminals = assembly.wiring.terminals;
  std::map<std::string, std::set<std::string>> feeds;
  for (const Wiring::Terminal& port : terminals) {
    if (port.part != Wiring::no_part || port.end.direction != Direction::in) continue;
    if (std::ranges::count(port.end.name, '.') != (assembly.blueprint.is_scenario ? 1 : 0))
      continue;
    auto& names = feeds[port.end.name];
    for (const std::size_t source : port.sources) {
      const std::string& name = terminals[source].end.name;
      if (!assembly.scenario.silences(name)) names.insert(name);
    }
  }
  Value sorted = Value::map();
  for (const auto& [input, names] : feeds) sorted[input] = std::vector(names.begin(), names.end());
  return sorted;
}

}  // namespace

Taping::Taping(System& system, const std::filesystem::path& file)
    : system_(system),
      recorder_(file, {{"seed", std::to_string(system.seed)},
                       {"inputs", to_json(feeds_of(system.assembly))}}) {
  if (system.first_state) recorder_.attach("state", system.first_state->to_bytes());
  std::map<std::string, Channel*> channels;
  const auto& terminals = system.assembly.wiring.terminals;
  for (std::size_t i = 0; i < terminals.size(); ++i) {
    const Wiring::Terminal& source = terminals[i];
    if (source.is_source() && source.type != nullptr &&
        system.assembly.scenario.records(source.end.name)) {
      channels[source.end.name] = &system.channel(i);
    }
  }
  for (const auto& [name, channel] : channels) tap(*channel);
}

void Taping::tap(Channel& channel) {
  const auto topic = recorder_.add_topic(channel.name, *channel.type);
  // First, so that a message which makes its receiver fail is in the recording.
  channel.receivers.insert(
      channel.receivers.begin(),
      {nullptr, [this, topic](const Envelope& sent) { recorder_.write(topic, sent); }});
  for (const RosForm& form : system_.ros_forms) {
    if (!same_type(*form.own, *channel.type)) continue;
    const auto twin = recorder_.add_topic(channel.name + ".ros", *form.standard);
    channel.receivers.push_back({nullptr, [this, twin, &form](const Envelope& sent) {
                                   recorder_.write(twin, {form.convert(sent), sent.stamp});
                                 }});
  }
}

void Taping::close() { recorder_.close(system_.scheduler.now()); }

}  // namespace attune
