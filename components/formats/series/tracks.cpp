#include "attune/formats/tracks.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "attune/error.hpp"
#include "attune/files.hpp"

namespace attune {

std::map<double, std::map<double, Point>> read_tracks(const std::filesystem::path& file) {
  const std::string content = read_text(file, 256 * megabyte);
  std::string_view text = content;
  std::map<double, std::map<double, Point>> by_person;
  for (Location where{file.string(), 1}; !text.empty(); ++where.line) {
    std::istringstream words{std::string(take_line(text))};
    std::vector<double> numbers;
    for (std::string word; words >> word;) numbers.push_back(parse_number(word).value_or(NAN));
    if (numbers.empty()) continue;
    if (numbers.size() != 4 || std::ranges::any_of(numbers, [](double x) { return std::isnan(x); }))
      throw InputError(where, "the row is not four numbers",
                       "Write the frame, the person, x and y.");
    by_person[numbers[1]][numbers[0]] = {numbers[2], numbers[3]};
  }
  return by_person;
}

}  // namespace attune
