#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ostream>

#include "attune/files.hpp"
#include "attune/wire.hpp"
#include "cli/columns.hpp"
#include "cli/command.hpp"

namespace attune::cli {
namespace {

/// C++ allows these as fields, and the Python that ROS 2 generates would not run.
constexpr auto python_keywords = std::to_array<std::string_view>(
    {"as",     "assert",   "async", "await",  "def",    "del",  "elif",
     "except", "finally",  "from",  "global", "import", "in",   "is",
     "lambda", "nonlocal", "pass",  "raise",  "with",   "yield"});

bool is_type_name(const std::string& name) {
  return std::isupper(static_cast<unsigned char>(name.front())) != 0 &&
         std::ranges::all_of(name, [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

bool is_field_name(const std::string& name) {
  const auto is_allowed = [](unsigned char letter) {
    return std::islower(letter) != 0 || std::isdigit(letter) != 0 || letter == '_';
  };
  return std::ranges::all_of(name, is_allowed) && !std::ranges::contains(split(name, "_"), "");
}

void check_names(const MessageType& type, Problems& problems) {
  if (!is_type_name(type.name)) {
    problems.add({}, fmt::format("ROS 2 allows no message named '{}'", type.name),
                 "Name it in CamelCase.");
  }
  for (const Field& field : type.fields) {
    if (is_field_name(field.name) && !std::ranges::contains(python_keywords, field.name)) continue;
    problems.add({}, fmt::format("ROS 2 allows no field named '{}', in {}", field.name, type.name),
                 "Name it in snake_case, and not like a keyword of Python.");
  }
}

constexpr auto manifest = R"(<?xml version="1.0"?>
<package format="3">
  <name>attune_msgs</name>
  <version>{}</version>
  <description>The messages of Attune, as written by 'attune messages'.</description>
  <maintainer email="maintainer@example.com">Whoever exported it</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
{}  <exec_depend>rosidl_default_runtime</exec_depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
)";

constexpr auto build_file = R"(cmake_minimum_required(VERSION 3.8)
project(attune_msgs)
set(dependencies {})
foreach(package ament_cmake rosidl_default_generators ${{dependencies}})
  find_package(${{package}} REQUIRED)
endforeach()
rosidl_generate_interfaces(attune_msgs
  {}
  DEPENDENCIES ${{dependencies}})
ament_export_dependencies(rosidl_default_runtime)
ament_package()
)";

void write_package(const Call& call, const std::filesystem::path& folder) {
  Problems problems;
  std::map<std::string, std::string> files;
  std::vector<std::string> dependencies{"builtin_interfaces"};
  for (const auto& [name, type] : call.registry.message_types()) {
    if (type->package == MessageType().package) {
      check_names(*type, problems);
      files["msg/" + name + ".msg"] = ros_definition(*type);
    } else if (!std::ranges::contains(dependencies, type->package)) {
      dependencies.push_back(type->package);
    }
  }
  const std::filesystem::path old = folder / "package.xml";
  if (std::filesystem::exists(folder / "CMakeLists.txt") &&
      (!std::filesystem::exists(old) ||
       !read_text(old, megabyte).contains("<name>attune_msgs</name>"))) {
    problems.add({folder.string()}, "the folder holds another project",
                 "Give --out a folder of its own, such as src/attune_msgs.");
  }
  problems.throw_if_any();

  for (const auto& [name, text] : files) write_atomically(folder / name, text);
  std::string depends;
  for (const std::string& package : dependencies) depends += "  <depend>" + package + "</depend>\n";
  write_atomically(old, fmt::format(manifest, version(), depends));
  write_atomically(folder / "CMakeLists.txt",
                   fmt::format(build_file, join(dependencies, " "), join(names_of(files), "\n  ")));
  call.console.out << fmt::format("Wrote {} messages to {}\n", files.size(), folder.string());
}

Status messages(const Call& call) {
  if (call.has("out")) {
    if (call.has("[NAME]"))
      throw InputError({}, "--out writes every message", "Leave out the name.");
    write_package(call, call.text("out"));
    return success;
  }
  const auto types = call.registry.message_types();
  const std::string wanted = call.text("[NAME]");
  if (!wanted.empty() && !types.contains(wanted))
    throw InputError({}, "there is no message '" + wanted + "'", suggest(wanted, names_of(types)));
  for (const auto& [name, type] : types) {
    if (!wanted.empty() && name != wanted) continue;
    const std::string definition = ros_definition(*type);
    Rows rows;
    for (const std::string& line : split(trim(definition), "\n")) {
      const std::size_t space = line.find(' ');
      rows.push_back({line.substr(0, space), line.substr(space + 1)});
    }
    call.console.out << name << "\n" << columns(rows) << "\n";
  }
  return success;
}

}  // namespace

Command messages_command() {
  return {"messages",
          "List the message types and their fields, or export them for ROS 2",
          {"[NAME]"},
          {{"out", "DIR", "Write them there, as the ROS 2 package attune_msgs"}},
          messages};
}

}  // namespace attune::cli
