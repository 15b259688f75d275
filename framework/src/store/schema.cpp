#include "store/schema.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace attune {
namespace {

constexpr std::string_view type_heading = "MSG: ";

/// In the order of FieldKind. A choice travels as its name.
constexpr auto ros_types = std::to_array<std::string_view>(
    {"bool", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32",
     "float64", "string", "builtin_interfaces/Time", "string"});

/// The text of a type's fields. Adds the texts of the types it uses to `used`.
std::string definition(const MessageType& type, std::map<std::string, std::string>& used) {
  std::string text;
  for (const Field& field : type.fields) {
    const bool is_nested = field.kind == FieldKind::message;
    const std::string name = is_nested
                                 ? field.nested->package + "/" + field.nested->name
                                 : std::string(ros_types.at(static_cast<std::size_t>(field.kind)));
    if (is_nested) used[name] = definition(*field.nested, used);
    if (field.kind == FieldKind::time) used[name] = "int32 sec\nuint32 nanosec\n";
    const std::string length = field.length == 0 ? "" : std::to_string(field.length);
    text += name + (field.repeated ? "[" + length + "] " : " ") + field.name;
    text += field.choices.empty() ? "\n" : "  # " + join(field.choices, ", ") + "\n";
  }
  return text;
}

}  // namespace

bool same_type(const MessageType& a, const MessageType& b) {
  const auto same_field = [](const Field& x, const Field& y) {
    return x.name == y.name && x.kind == y.kind && x.repeated == y.repeated &&
           x.length == y.length && x.choices == y.choices &&
           (x.nested == nullptr || same_type(*x.nested, *y.nested));
  };
  return &a == &b || (a.name == b.name && a.package == b.package &&
                      std::ranges::equal(a.fields, b.fields, same_field));
}

std::string ros_name(const MessageType& type) { return type.package + "/msg/" + type.name; }

std::string ros_definition(const MessageType& type) {
  std::map<std::string, std::string> used;
  return definition(type, used);
}

std::string ros_schema(const MessageType& type) {
  std::map<std::string, std::string> used;
  std::string text = definition(type, used);
  for (const auto& [name, fields] : used) {
    text.append(80, '=').append("\n").append(type_heading).append(name).append("\n").append(fields);
  }
  return text;
}

ParsedSchema::ParsedSchema(const std::string& text, const Location& where) {
  const auto refuse = [&](const std::string& what) {
    throw InputError(where, "a schema in the recording has " + what,
                     "Open it with the program that wrote it.");
  };
  MessageType* current = &types_[""];
  for (const std::string& whole_line : split(text, "\n")) {
    const std::string line = split(whole_line, "#").front();
    if (line.starts_with(type_heading)) {
      current = &types_[line.substr(type_heading.size())];
    } else if (!line.empty() && !line.contains('=')) {
      const std::size_t space = line.find(' ');
      if (space == std::string::npos) refuse("a field with no name");
      std::string type = line.substr(0, space);
      Field field{.name = std::string(trim(line.substr(space))), .repeated = type.ends_with(']')};
      if (const std::size_t bracket = type.find('['); bracket != std::string::npos) {
        std::from_chars(&type[bracket + 1], &type[type.size()], field.length);
        type.resize(bracket);
      }
      const auto* known = std::ranges::find(ros_types, type);
      field.kind = static_cast<FieldKind>(known - ros_types.begin());
      if (known == ros_types.end()) field.nested = &types_[type];
      current->fields.push_back(std::move(field));
    }
  }
  for (const auto& [name, type] : types_) {
    if (type.fields.empty()) refuse("no definition of the type '" + name + "'");
  }
}

}  // namespace attune
