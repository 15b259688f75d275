#include "attune/registry.hpp"

#include "attune/component.hpp"
#include "attune/version.hpp"

namespace attune {

const char* version() { return ATTUNE_VERSION; }

void Registry::add(const std::string& type, Factory factory) {
  if (!factories_.emplace(type, std::move(factory)).second) {
    throw std::logic_error("the component type '" + type + "' is registered twice");
  }
}

std::unique_ptr<Component> Registry::create(const std::string& type, const Location& where) const {
  const auto found = factories_.find(type);
  if (found == factories_.end()) {
    throw InputError(where, "there is no component type '" + type + "'", suggest(type, types()));
  }
  return found->second();
}

std::map<std::string, const MessageType*> Registry::message_types() const {
  std::map<std::string, const MessageType*> found;
  const auto add = [&](const auto& self, const MessageType* type) -> void {
    if (type == nullptr || !found.emplace(type->name, type).second) return;
    for (const Field& field : type->fields) self(self, field.nested);
  };
  for (const auto& [type, factory] : factories_) {
    const auto component = factory();
    Declaration declaration(*component);
    component->declare(declaration);
    for (const auto& input : declaration.inputs) add(add, input.type);
    for (const auto& output : declaration.outputs) add(add, output.type);
  }
  return found;
}

}  // namespace attune
