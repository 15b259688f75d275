#include "runtime/saved_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "attune/recording.hpp"

namespace attune {
namespace {

constexpr const char* state_type = "state";

/// A part's name within its agent, so that state moves between a scenario and a robot. Where
/// several agents have that name, its whole one.
std::vector<std::string> keys_of(const Blueprint& blueprint) {
  std::map<std::pair<std::string, std::string>, int> uses;
  for (const auto& part : blueprint.parts) ++uses[{part.stream, part.type}];
  std::vector<std::string> keys;
  for (const auto& part : blueprint.parts) {
    keys.push_back(fmt::format(
        "{} ({})", uses[{part.stream, part.type}] == 1 ? part.stream : part.name, part.type));
  }
  return keys;
}

int version_of(const Part& part) {
  return part.learner() == nullptr ? 1 : part.learner()->model_version();
}

}  // namespace

Model gather_state(const System& system) {
  Model all;
  all.type = state_type;
  const auto keys = keys_of(system.assembly.blueprint);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Part& part = *system.assembly.parts[i];
    Model own;
    system.component(i).save_state(own);
    if (own.tensors().empty()) continue;
    own.type = part.type();
    own.version = version_of(part);
    own.options = Value::map({{"lineage", part.lineage()}});
    const std::string bytes = own.to_bytes();
    all.put(keys[i], std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
    all.facts[keys[i]] = own.facts;
  }
  return all;
}

std::optional<Model> read_state(const std::filesystem::path& file) {
  if (!is_recording(file)) return Model::read(file);
  const auto attachments = summarise_recording(file).attachments;
  if (!attachments.contains("state")) return std::nullopt;
  return Model::from_bytes(attachments.at("state"), file.string());
}

void restore_state(System& system, const Model& state) {
  const Location where{state.file};
  if (state.type != state_type) {
    throw InputError(where, fmt::format("this is a model for {}, not saved state", state.type),
                     "Name it as that component's 'model'.");
  }
  const auto keys = keys_of(system.assembly.blueprint);
  Problems problems;
  for (const auto& [key, tensor] : state.tensors()) {
    const auto index = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (index == keys.size()) {
      problems.add(where, fmt::format("it has the state of {}, which this file lacks", key),
                   "Give the component its old name and type, or start a new state file.");
      continue;
    }
    const Part& part = *system.assembly.parts[index];
    const Model own = Model::from_bytes(tensor.bytes, state.file);
    if (own.version > version_of(part)) {
      problems.add(where,
                   fmt::format("the state of {} has version {}, and this release reads up to {}",
                               key, own.version, version_of(part)),
                   "Use a newer Attune.");
    } else if (own.options.at("lineage").text() != part.lineage()) {
      problems.add(where, fmt::format("the state of {} grew from another model", key),
                   "Give it that model again, or start a new state file.");
    } else {
      problems.attempt([&] { system.component(index).restore_state(own); }, where);
    }
  }
  problems.throw_if_any();
}

}  // namespace attune
