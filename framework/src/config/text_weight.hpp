#pragma once

#include <cstddef>

namespace attune {

/// Against the limits on values, a long text counts as several.
constexpr std::size_t letters_per_value = 64;

}  // namespace attune
