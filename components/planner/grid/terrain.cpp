#include "terrain.hpp"

#include <fmt/core.h>

#include <numbers>

#include "attune/formats/maps.hpp"
#include "planner/region.hpp"
#include "sight.hpp"

namespace attune::planner {
namespace {

/// In cells. Nearer than this counts as touching, whatever the rounding.
constexpr double hair = 1e-4;
constexpr double half_diagonal = std::numbers::sqrt2 / 2;

/// A point robot needs only the cells that its line touches. A wider one needs the four centres
/// round each point of the line: no point between them is nearer to a wall than they all are.
double reach_for(double robot_radius) { return robot_radius > 0 ? 1 - hair : 0.5 + hair; }

double extra_ticks(double gap, double wanted, double cost) {
  const double shortfall = gap < wanted ? 1 - std::max(gap, 0.0) / wanted : 0;
  return Sheet::straight * cost * shortfall * shortfall;
}

std::uint8_t slowed(std::uint8_t delay, double ticks) {
  if (delay == Sheet::blocked) return delay;
  return static_cast<std::uint8_t>(std::min(255.0, delay + ticks + 0.5));
}

}  // namespace

Terrain::Terrain(std::shared_ptr<const OccupancyMap> map, const WaveOptions& options)
    : map_(std::move(map)),
      options_(options),
      radius_(options.robot_radius / map_->resolution),
      sheet_(map_->width, map_->height, reach_for(radius_)) {
  lay_walls();
  sheet_.connect(sheet_.all());
}

void Terrain::lay_walls() {
  const OccupancyMap& map = *map_;
  if (radius_ == 0 && options_.clearance == 0) {
    for (int y = 0; y < map.height; ++y) {
      std::ranges::transform(std::span(&map.cells[map.index(0, y)], map.width),
                             &sheet_.delays[sheet_.index({0, y})], [](std::int8_t cell) {
                               return OccupancyMap::blocks(cell) ? Sheet::blocked : Sheet::straight;
                             });
    }
    return;
  }
  const std::vector<float> distances = distances_to_walls(map);
  const double wanted = options_.clearance / map.resolution;
  sheet_.all().for_each([&](Cell cell) {
    const double to_centre = distances[map.index(cell.x, cell.y)] / map.resolution;
    // A wall's edge is nearer than its centre by between half a side and half a diagonal.
    const double gap = to_centre - 0.5 - radius_;
    if (gap <= hair) return;
    if (to_centre - half_diagonal <= radius_ + hair && room_at(cell.centre()) <= radius_ + hair)
      return;
    sheet_.delays[sheet_.index(cell)] =
        slowed(Sheet::straight, extra_ticks(gap, wanted, options_.wall_cost));
  });
}

void Terrain::repaint(const Region& region, double reach, const auto& delay_at_gap) {
  const auto [low, high] = bounds(region);
  Overwritten& old = overwritten_.emplace_back(Overwritten{sheet_.box(low, high, radius_ + reach)});
  old.box.for_each([&](Cell cell) {
    std::uint8_t& delay = sheet_.delays[sheet_.index(cell)];
    old.delays.push_back(delay);
    delay = delay_at_gap(delay, distance_to(region, cell.centre()) - radius_);
  });
  sheet_.connect(old.box);
}

void Terrain::avoid(std::span<const Region> regions, std::span<const Person> people) {
  const auto on_grid = [&](Region region) {
    check_region(region);
    for (Point& corner : region.corners) corner = to_grid(corner);
    region.radius /= map_->resolution;
    return region;
  };
  std::vector<Obstacle> obstacles;
  std::vector<Region> walks;
  for (const Region& region : regions) obstacles.push_back({on_grid(region)});
  for (const Person& person : people) {
    const Point ahead = person.position + to_seconds(options_.foresight) * person.velocity;
    obstacles.push_back({on_grid({{person.position}, person.radius}), true});
    walks.push_back(on_grid({{person.position, ahead}, person.radius}));
  }
  obstacles_ = std::move(obstacles);

  for (; !overwritten_.empty(); overwritten_.pop_back()) {
    const Overwritten& old = overwritten_.back();
    auto delay = old.delays.begin();
    old.box.for_each([&](Cell cell) { sheet_.delays[sheet_.index(cell)] = *delay++; });
    sheet_.connect(old.box);
  }
  // A line may pass anywhere in an open cell, so the whole cell must be clear.
  constexpr double margin = half_diagonal + hair;
  for (const Obstacle& obstacle : obstacles_) {
    repaint(obstacle.region, margin,
            [](std::uint8_t delay, double gap) { return gap <= margin ? Sheet::blocked : delay; });
  }
  const double space = options_.personal_space / map_->resolution;
  for (const Region& walk : walks) {
    repaint(walk, space, [&](std::uint8_t delay, double gap) {
      return slowed(delay, extra_ticks(gap, space, options_.person_cost));
    });
  }
}

std::string Terrain::why_cut_off() const {
  return fmt::format("{} leave no way to the goal{}",
                     obstacles_.empty() ? "the walls" : "walls, blocked regions and people",
                     radius_ > 0 ? " that is wide enough for the robot" : "");
}

/// The distance to the nearest wall or obstacle, exact up to a little past the robot's radius.
double Terrain::room_at(Point point) const {
  const double scale = map_->resolution;
  double room = clearance(*map_, from_grid(point), (radius_ + 1) * scale) / scale;
  for (const Obstacle& obstacle : obstacles_)
    room = std::min(room, distance_to(obstacle.region, point));
  return room;
}

Entry Terrain::enter(Point point, bool is_start) const {
  const auto refuse = [](const char* obstacle) { return Entry{.obstacle = obstacle}; };
  if (!is_finite(point)) return refuse("is not a number");
  point = to_grid(point);
  if (!(point.x > -0.5 && point.y > -0.5 && point.x < map_->width - 0.5 &&
        point.y < map_->height - 0.5)) {
    return refuse("is off the map");
  }
  const Cell own = cell_at(point);
  if (for_cells_along(point, point, sheet_.reach, [&](Cell cell) { return sheet_.is_open(cell); }))
    return {point, own};

  if (map_->cells[map_->index(own.x, own.y)] < OccupancyMap::free)
    return refuse("is in unknown space");
  if (map_->is_blocked(own.x, own.y)) return refuse("is inside a wall");
  const char* cramped =
      radius_ > 0 ? "is too near a wall for the robot's radius" : "touches a wall";
  for (const auto& [region, is_person] : obstacles_) {
    const double away = distance_to(region, point);
    if (away <= 0) return refuse(is_person ? "is where a person is" : "is in a blocked region");
    if (away <= radius_ + 1)
      cramped = is_person ? "is too near a person" : "is too near a blocked region";
  }
  const double room = room_at(point);
  if (room <= (is_start ? 0 : radius_) + hair / 10) return refuse(cramped);

  // The nearest open cell that a straight line reaches without losing room that the robot needs.
  std::vector<Cell> near;
  sheet_.box(point, point, radius_ + 2).for_each([&](Cell cell) {
    if (sheet_.is_open(cell)) near.push_back(cell);
  });
  std::ranges::sort(near, {}, [&](Cell cell) {
    return std::tuple(distance(cell.centre(), point), cell.y, cell.x);
  });
  const double needed = std::max(std::min(room, radius_) - hair, hair / 10);
  for (const Cell cell : near) {
    const Point leg = cell.centre() - point;
    const int samples = 1 + static_cast<int>(8 * length(leg));
    bool fits = for_cells_along(point, cell.centre(), 0.5 + hair / 10,
                                [&](Cell on) { return !map_->is_blocked(on.x, on.y); });
    for (int i = 1; fits && i < samples; ++i)
      fits = room_at(point + static_cast<double>(i) / samples * leg) >= needed;
    if (fits) return {point, cell};
  }
  return refuse(cramped);
}

}  // namespace attune::planner
