#pragma once

#include <algorithm>
#include <vector>

namespace attune::neural {

/// The value at this place, from 0, if they were sorted.
template <class Number>
Number nth_smallest(std::vector<Number> values, std::size_t place) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(place));
  return values[place];
}

/// Of an even count, the higher of the middle two. Of none, zero or what is given.
template <class Number>
Number median(const std::vector<Number>& values, Number of_none = {}) {
  return values.empty() ? of_none : nth_smallest(values, values.size() / 2);
}

}  // namespace attune::neural
