#include "attune/formats/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "attune/files.hpp"
#include "attune/formats/table.hpp"

namespace attune {
namespace {

constexpr std::size_t max_scen_size = 256 * megabyte;

/// Takes the last field off a line. A map's name may hold spaces, so lines are read from the right.
std::string_view take_last_field(std::string_view& line) {
  const std::string_view field = line.substr(line.find_last_of(" \t") + 1);
  line = trim(line.substr(0, line.size() - field.size()));
  return field;
}

}  // namespace

QueryFile::QueryFile(const std::filesystem::path& file) {
  fold_case(file.extension().string()) == ".scen" ? read_scen(file) : read_csv(file);
  if (queries_.empty())
    throw InputError({file.string()}, "there are no queries",
                     "Add a line with a start and a goal.");
}

void QueryFile::read_csv(const std::filesystem::path& file) {
  const Table table(file, {"start_x", "start_y", "goal_x", "goal_y"});
  const std::array columns{table.column("start_x"), table.column("start_y"), table.column("goal_x"),
                           table.column("goal_y")};
  for (const Table::Row& row : table.rows()) {
    const auto number = [&](std::size_t i) { return table.number(row, columns[i]); };
    queries_.push_back({{number(0), number(1)}, {number(2), number(3)}});
  }
}

// The format of Sturtevant 2012.
void QueryFile::read_scen(const std::filesystem::path& file) {
  const std::string text = read_text(file, max_scen_size);
  Location where{file.string()};
  for (std::string_view rest = text; !rest.empty();) {
    ++where.line;
    std::string_view line = trim(take_line(rest));
    if (line.empty() || fold_case(line).starts_with("version")) continue;
    std::array<double, 7> numbers{};
    for (std::size_t i = numbers.size(); i-- > 0;) {
      const auto number = parse_number(take_last_field(line));
      if (!number || line.empty()) {
        throw InputError(where, "this is not a whole query",
                         "Give bucket, map, width, height, start x, start y, goal x, goal y and "
                         "length, parted by tabs.");
      }
      numbers[i] = *number;
    }
    const auto [width, height, start_x, start_y, goal_x, goal_y, optimum] = numbers;
    if (sizes_.empty() || sizes_.back().width != width || sizes_.back().height != height)
      sizes_.push_back({width, height, where});
    queries_.push_back({{start_x, start_y}, {goal_x, goal_y}, optimum});
  }
}

std::vector<Query> QueryFile::on(const OccupancyMap& map) const {
  if (sizes_.empty()) return queries_;
  for (const auto& [width, height, where] : sizes_) {
    if (width == map.width && height == map.height) continue;
    throw InputError(
        where,
        fmt::format("the query is for a map of {} by {} cells, and this one is {} by {}", width,
                    height, map.width, map.height),
        "Use the queries that belong to the map.");
  }
  const auto place = [&](Point cell) {
    return map.from_grid({cell.x, map.y_down ? cell.y : map.height - 1 - cell.y});
  };
  std::vector<Query> placed(queries_.size());
  std::ranges::transform(queries_, placed.begin(), [&](const Query& query) {
    return Query{place(query.start), place(query.goal), query.optimum * map.resolution};
  });
  return placed;
}

}  // namespace attune
