#include "runtime/assembly.hpp"
#include "runtime/editing.hpp"

namespace attune {
namespace {

void add_keys(const Value& options, const std::string& prefix, std::vector<std::string>& keys) {
  for (const Value& option : options.items()) {
    const std::string key = prefix + option.at("name").text();
    keys.push_back(key);
    if (const Value* inner = option.find("options")) add_keys(*inner, key + ".", keys);
  }
}

template <class Group>
void add_keys_of(const std::string& prefix, std::vector<std::string>& keys) {
  add_keys(OptionForm<Group>::shape().at("options"), prefix, keys);
}

}  // namespace

std::vector<std::string> keys_of_type(const Registry& registry, const std::string& type) {
  std::vector<std::string> keys;
  Problems().attempt(
      [&] { add_keys(Part(registry, type, {}).declaration().describe(), "", keys); });
  return keys;
}

std::vector<std::string> keys_of_file(const Registry& registry, const std::filesystem::path& file) {
  std::vector<std::string> keys;
  Problems ignored;
  ignored.attempt([&] {
    const Value root = read_yaml(file);
    const Blueprint blueprint = read_blueprint(root, {}, ignored);
    if (const Value* given = root.find("parameters"); given != nullptr && given->is_map())
      keys = names_of(given->entries());
    if (blueprint.is_scenario) add_keys_of<ScenarioOptions>("", keys);
    for (const Blueprint::Part& part : blueprint.parts) {
      const std::string prefix = part.name + ".";
      keys.push_back(prefix + "type");
      if (part.options.find("model") != nullptr) keys.push_back(prefix + "model");
      add_keys_of<Placement>(prefix, keys);
      for (const std::string& key : keys_of_type(registry, part.type)) keys.push_back(prefix + key);
    }
  });
  return keys;
}

}  // namespace attune
