#pragma once

#include <cstdint>
#include <optional>

#include "attune/stock_files.hpp"

namespace attune {

/// Where the framework's shared library is. The build and the installation both put a link to the
/// stock files, and the CMake package, beside it, so either can be moved.
ATTUNE_API std::filesystem::path library_folder();

enum class Prefer : std::uint8_t { agent, scenario };

/// The stock file that "courier.yaml" or "agents/courier.yaml" stands for. A path that starts with
/// a dot or a slash stands for none.
ATTUNE_API std::optional<std::filesystem::path> find_stock(const std::filesystem::path& name,
                                                           Prefer prefer);

}  // namespace attune
