#pragma once

// What editors and shells need to know about files, from the declarations.

#include <filesystem>

#include "attune/registry.hpp"
#include "attune/value.hpp"

namespace attune {

/// A JSON Schema (draft 7) of agents and scenarios.
ATTUNE_API Value file_schema(const Registry& registry);

/// The keys that `--set` takes for a file, as far as it can be read. It loads no plugin.
ATTUNE_API std::vector<std::string> keys_of_file(const Registry& registry,
                                                 const std::filesystem::path& file);
/// The same for a component type. None if it is unknown.
ATTUNE_API std::vector<std::string> keys_of_type(const Registry& registry, const std::string& type);

}  // namespace attune
