#include "runtime/external.hpp"

namespace attune {

void External::declare(Declaration& self) {
  self.about("A component in any language, which joins at the endpoint that 'at' names.");
  self.option("inputs", inputs_, "The message type of each input, such as {words: Word}");
  self.option("outputs", outputs_, "The same for its outputs");
  self.option("metrics", metrics_, "The names of its metrics");
  self.option("options", options_, "Handed to it, as text");
}

void External::add_ports(Declaration& self, const Registry& registry) {
  const auto known = registry.message_types();
  const auto port = [&](const std::string& name, const std::string& message) {
    if (!known.contains(message)) {
      throw InputError({}, "there is no message type '" + message + "'",
                       suggest(message, names_of(known)));
    }
    return Declaration::Port{name, "", known.at(message)};
  };
  for (const auto& [name, message] : inputs_) self.inputs.push_back({port(name, message)});
  for (const auto& [name, message] : outputs_) self.outputs.push_back({port(name, message)});
  for (const std::string& name : metrics_) self.metric(name, unmeasured_, "");
}

}  // namespace attune
