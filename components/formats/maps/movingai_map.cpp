// The format of Sturtevant 2012: "type", "height" and "width" lines, "map", then a letter a cell.

#include <fmt/core.h>

#include <map>

#include "attune/files.hpp"
#include "image.hpp"
#include "readers.hpp"

namespace attune {
namespace {

constexpr std::size_t max_map_file_size = 260 * megabyte;
constexpr int max_header_lines = 16;
constexpr std::string_view passable = ".GS";     // Ground, ground, swamp.
constexpr std::string_view impassable = "@OTW";  // Out of bounds, out of bounds, trees, water.

}  // namespace

OccupancyMap read_movingai_map(const std::filesystem::path& file) {
  const std::string text = read_text(file, max_map_file_size);
  std::string_view rest = text;
  Location where{file.string()};
  const auto next_line = [&] {
    std::string_view line;
    for (; line.empty() && !rest.empty(); ++where.line) line = trim(take_line(rest));
    return line;
  };

  std::map<std::string, double> header;
  std::string line;
  while ((line = fold_case(next_line())) != "map" && !rest.empty() &&
         header.size() < max_header_lines) {
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    header[line.substr(0, space)] = parse_number(trim(line.substr(space))).value_or(0);
  }
  if (line != "map" || !header.contains("width") || !header.contains("height")) {
    throw InputError({where.file, 1}, "this is not a MovingAI map",
                     "It starts with the lines 'type octile', 'height N', 'width N' and 'map'.");
  }
  check_map_size(header["width"], header["height"], {where.file, 2});

  OccupancyMap map{
      static_cast<int>(header["width"]), static_cast<int>(header["height"]), 1, {-0.5, -0.5}, true};
  map.cells.reserve(std::min(rest.size(), map.index(0, map.height)));
  for (int y = 0; y < map.height; ++y) {
    const std::string_view row = next_line();
    if (std::ssize(row) != map.width) {
      throw InputError(
          where,
          row.empty()
              ? fmt::format("the map is cut short, after {} of its {} rows", y, map.height)
              : fmt::format("the row has {} cells, and the width is {}", row.size(), map.width),
          "Copy the file again, or correct its header.");
    }
    for (const char letter : row) {
      const bool is_free = letter == '.' || passable.contains(letter);
      if (!is_free && !impassable.contains(letter)) {
        throw InputError(where, fmt::format("'{}' is no kind of cell", letter),
                         "Use '.' for floor and '@' for a wall.");
      }
      map.cells.push_back(is_free ? OccupancyMap::free : OccupancyMap::occupied);
    }
  }
  if (!next_line().empty()) {
    throw InputError(where, fmt::format("the map has more than its {} rows", map.height),
                     "Correct its height.");
  }
  return map;
}

}  // namespace attune
