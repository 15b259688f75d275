#include "config/yaml_writer.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>

namespace attune {
namespace {

void write(const Value& value, YAML::Emitter& out) {
  if (value.is_map()) {
    out << YAML::BeginMap;
    for (const Value::Entry& entry : value.entries()) {
      out << entry.name;
      write(entry.value, out);
    }
    out << YAML::EndMap;
  } else if (value.is_list()) {
    const auto is_word = [](const Value& item) {
      return item.is_scalar() && !item.text().contains(' ');
    };
    if (std::ranges::all_of(value.items(), is_word)) out << YAML::Flow;
    out << YAML::BeginSeq;
    for (const Value& item : value.items()) write(item, out);
    out << YAML::EndSeq;
  } else if (value.is_scalar()) {
    if (value.kind() == Value::Kind::quoted || value.text().starts_with('$'))
      out << YAML::DoubleQuoted;
    out << value.text();
  } else {
    out << YAML::Null;
  }
}

}  // namespace

std::string to_yaml(const Value& root) {
  YAML::Emitter out;
  write(root, out);
  return std::string(out.c_str()) + "\n";
}

}  // namespace attune
