#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "attune/error.hpp"

namespace attune::sweep {

constexpr std::size_t most_runs = 1'000'000;
InputError too_many_runs();

/// Reads "1,4,10-12", and sorts it. Throws InputError.
std::vector<std::uint64_t> parse_seeds(const std::string& text);

/// Writes rising numbers as "1,4,10-12".
std::string as_ranges(const std::vector<std::uint64_t>& numbers);

}  // namespace attune::sweep
