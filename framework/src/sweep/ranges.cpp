#include "sweep/ranges.hpp"

#include <fmt/core.h>

#include <set>

#include "attune/text.hpp"
#include "config/whole_number.hpp"

namespace attune::sweep {

InputError too_many_runs() {
  return {{},
          fmt::format("the sweep has more than {} runs", most_runs),
          "Use fewer seeds or values, or split it."};
}

std::vector<std::uint64_t> parse_seeds(const std::string& text) {
  const auto refusal = [&] {
    return InputError({"--seeds"}, fmt::format("'{}' is not a list of seeds", text),
                      "Write it like 1-50, or 1,4,10-12.");
  };
  const auto whole = [&](const std::string& digits) {
    if (const auto number = parse_whole(digits)) return *number;
    throw refusal();
  };
  std::set<std::uint64_t> seeds;
  for (const std::string& range : split(text, ",")) {
    const auto ends = split(range, "-");
    const std::uint64_t first = whole(ends.front());
    const std::uint64_t last = whole(ends.back());
    if (ends.size() > 2 || last < first) throw refusal();
    if (last - first >= most_runs - seeds.size()) throw too_many_runs();
    for (std::uint64_t step = 0; step <= last - first; ++step) {
      if (seeds.insert(first + step).second) continue;
      throw InputError({"--seeds"}, fmt::format("the seed {} is given twice", first + step),
                       "Give each once: a repeated run would narrow the intervals falsely.");
    }
  }
  return {seeds.begin(), seeds.end()};
}

std::string as_ranges(const std::vector<std::uint64_t>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(last == first ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return join(ranges, ",");
}

}  // namespace attune::sweep
