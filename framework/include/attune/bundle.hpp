#pragma once

#include <filesystem>
#include <vector>

#include "attune/registry.hpp"
#include "attune/settings.hpp"

namespace attune {

/// Packs an agent or scenario, as `settings` change it, into a new folder with its trained models,
/// its plugins and the files that it reads. Returns the file to load, which needs no training, no
/// cache and none of the originals. `plugins` go in besides those that its files name.
///
/// Throws InputError, and leaves nothing behind, if the folder is in use or the result would not
/// stand alone.
ATTUNE_API std::filesystem::path bundle(const Registry& registry, const std::filesystem::path& file,
                                        const std::filesystem::path& folder,
                                        const Settings& settings = {},
                                        const std::vector<std::filesystem::path>& plugins = {});

}  // namespace attune
