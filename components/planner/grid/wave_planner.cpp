#include "attune/planner.hpp"
#include "bump.hpp"
#include "planner/answers.hpp"
#include "sight.hpp"
#include "terrain.hpp"

namespace attune {

using planner::Cell;
using planner::Entry;

void WaveOptions::declare(Options& options) {
  options.option("robot_radius", robot_radius, "Paths stay farther than this from walls")
      .unit("m")
      .at_least(0);
  options
      .option("clearance", clearance,
              "The gap to keep between the robot's edge and walls, where there is room")
      .unit("m")
      .at_least(0);
  options.option("wall_cost", wall_cost, "The extra cost of a step along a wall, over its length")
      .between(0, 20);
  options
      .option("personal_space", personal_space,
              "The gap to keep between the robot's edge and people, where there is room")
      .unit("m")
      .at_least(0);
  options
      .option("person_cost", person_cost,
              "The extra cost of a step in a person's way, over its length")
      .between(0, 20);
  options.option("foresight", foresight, "How far ahead a person's way is foreseen").between(0, 60);
}

struct WavePlanner::State {
  State(std::shared_ptr<const OccupancyMap> map, const WaveOptions& options)
      : terrain(std::move(map), options), wave(terrain.sheet()), attractor(terrain.sheet()) {}

  void plan(std::span<const Point> starts, std::span<const Point> goals, std::span<Path> paths);
  Path guide(Point start, const Entry& entry, std::span<const Point> goals);

  planner::Terrain terrain;
  planner::Wave wave;
  planner::Attractor attractor;

  // Kept between plans, because allocating them takes as long as a short plan.
  std::vector<Entry> start_entries;
  std::vector<Entry> goal_entries;
  std::vector<Cell> listeners;
  std::vector<Cell> sources;
  std::vector<Point> trail;
};

void WavePlanner::State::plan(std::span<const Point> starts, std::span<const Point> goals,
                              std::span<Path> paths) {
  const auto enter = [&](std::span<const Point> points, auto way_in, std::vector<Entry>& entries,
                         std::vector<Cell>& cells) {
    entries.clear();
    cells.clear();
    for (const Point point : points) {
      const Entry& entry = entries.emplace_back((terrain.*way_in)(point));
      if (entry.obstacle == nullptr) cells.push_back(entry.cell);
    }
  };
  enter(starts, &planner::Terrain::enter_start, start_entries, listeners);
  enter(goals, &planner::Terrain::enter_goal, goal_entries, sources);
  if (!listeners.empty() && !sources.empty()) wave.spread(terrain.sheet(), sources, listeners);

  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Entry& start = start_entries[i];
    if (goals.empty()) {
      paths[i] = {PathStatus::cancelled};
    } else if (start.obstacle != nullptr) {
      paths[i] = planner::bad_start(start.obstacle);
    } else if (sources.empty()) {
      paths[i] = planner::bad_goals(goals.size(), goal_entries[0].obstacle);
    } else if (!wave.times().reached(terrain.sheet().index(start.cell))) {
      paths[i] = planner::no_path(terrain.why_cut_off());
    } else {
      paths[i] = guide(starts[i], start, goals);
    }
  }
}

Path WavePlanner::State::guide(Point start, const Entry& entry, std::span<const Point> goals) {
  trail.assign(1, entry.point);
  attractor.follow(terrain.sheet(), wave.times(), entry.cell, trail);
  const auto goal = std::ranges::find_if(goal_entries, [&](const Entry& candidate) {
    return candidate.obstacle == nullptr && candidate.cell.centre() == trail.back();
  });
  trail.push_back(goal->point);
  tighten(terrain.sheet(), trail);

  Path path{PathStatus::found, trail};
  for (Point& point : path.points) point = terrain.from_grid(point);
  path.points.front() = start;
  path.points.back() = goals[goal - goal_entries.begin()];
  return path;
}

WavePlanner::WavePlanner(OccupancyMap map, const WaveOptions& options)
    : WavePlanner(std::make_shared<const OccupancyMap>(std::move(map)), options) {}

WavePlanner::WavePlanner(std::shared_ptr<const OccupancyMap> map, const WaveOptions& options) {
  check_map(*map);
  planner::check_options(options, "the planner");
  state_ = std::make_unique<State>(std::move(map), options);
}

WavePlanner::WavePlanner(WavePlanner&&) noexcept = default;
WavePlanner& WavePlanner::operator=(WavePlanner&&) noexcept = default;
WavePlanner::~WavePlanner() = default;

Path WavePlanner::plan(Point start, Point goal) { return plan(start, std::span(&goal, 1)); }

Path WavePlanner::plan(Point start, std::span<const Point> goals) {
  Path path;
  state_->plan({&start, 1}, goals, {&path, 1});
  return path;
}

std::vector<Path> WavePlanner::plan_all(std::span<const Point> starts,
                                        std::span<const Point> goals) {
  std::vector<Path> paths(starts.size());
  state_->plan(starts, goals, paths);
  return paths;
}

void WavePlanner::avoid(std::span<const Region> regions, std::span<const Person> people) {
  state_->terrain.avoid(regions, people);
  state_->wave.forget();
}

OccupancyMap WavePlanner::open_cells() const {
  OccupancyMap map = state_->terrain.map();
  const planner::Sheet& sheet = state_->terrain.sheet();
  sheet.all().for_each([&](Cell cell) {
    map.cells[map.index(cell.x, cell.y)] =
        sheet.is_open(cell) ? OccupancyMap::free : OccupancyMap::occupied;
  });
  return map;
}

std::optional<Cell> WavePlanner::cell_for(Point point) const {
  const Entry entry = state_->terrain.enter_start(point);
  if (entry.obstacle != nullptr) return {};
  return entry.cell;
}

std::optional<double> WavePlanner::spike_time(int x, int y) const {
  if (!state_->terrain.map().contains(x, y)) return {};
  const std::ptrdiff_t neuron = state_->terrain.sheet().index({x, y});
  if (!state_->wave.times().reached(neuron)) return {};
  return state_->wave.times().at(neuron) / double{planner::Sheet::straight};
}

std::vector<std::vector<BumpCell>> WavePlanner::bump_history(Point start) const {
  const std::optional<Cell> cell = cell_for(start);
  if (!cell || !spike_time(cell->x, cell->y)) return {};
  std::vector<Point> trail;
  planner::Attractor::History history;
  state_->attractor.follow(state_->terrain.sheet(), state_->wave.times(), *cell, trail, &history);
  return history;
}

}  // namespace attune
