#pragma once

#include <filesystem>

#include "attune/api.hpp"

namespace attune {

/// One of the files that come with Attune, such as "agents/courier.yaml", wherever it is installed
/// or built. Throws InputError if there is none.
ATTUNE_API std::filesystem::path stock_file(const std::filesystem::path& name);

}  // namespace attune
