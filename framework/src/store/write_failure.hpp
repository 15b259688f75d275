#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "attune/error.hpp"

namespace attune {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The error for a write that has just failed, with the system's reason.
RunError write_failure(const std::filesystem::path& file);

/// Creates a folder and those above it, unless the path is empty. Throws RunError.
void create_folder(const std::filesystem::path& folder);

/// Creates the file's folder, and throws RunError unless `write_atomically` may write there. Long
/// work calls it first.
void prepare_to_write(const std::filesystem::path& file);

}  // namespace attune
