#pragma once

#include <filesystem>
#include <map>

#include "attune/messages/geometry.hpp"

namespace attune {

/// Positions by person and then by frame, from at most 256 MB of rows of frame, person, x and y, as
/// in the ETH and UCY sets. Throws InputError.
ATTUNE_API std::map<double, std::map<double, Point>> read_tracks(const std::filesystem::path& file);

}  // namespace attune
