#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "attune/formats/maps.hpp"
#include "attune/messages/planning.hpp"
#include "components.hpp"
#include "worlds/mean.hpp"

namespace attune {
namespace {

/// Strides along each leg by the distance to the nearest wall, so it cannot step over a corner.
bool touches_a_wall(const OccupancyMap& map, const Path& path) {
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Point leg = path.points[i] - path.points[i - 1];
    for (double share = 0;;) {
      const double room = clearance(map, path.points[i - 1] + share * leg, 1.5 * map.resolution);
      if (room < 1e-6 * map.resolution) return true;
      if (room > (1 - share) * length(leg)) break;
      share += room / length(leg);
    }
  }
  return false;
}

/// A line of paths.jsonl.
std::string json_line(const Path& path) {
  std::vector<std::string> points;
  for (const Point point : path.points) points.push_back(fmt::format("[{}, {}]", point.x, point.y));
  const std::string reason =
      path.reason.empty() ? "" : ", \"reason\":" + to_json(Value(path.reason));
  return fmt::format("{{\"points\": [{}]{}}}\n", join(points, ", "), reason);
}

class PathScore : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Checks each path against the map and its query, and writes paths.jsonl.");
    self.input("map", map_, "The walls");
    self.input("query", query_, "What was asked");
    self.input("path", &PathScore::score, "The answer");
    self.metric("queries", answered_, "Queries that were answered");
    self.metric("arrived_percent", arrived_percent_,
                "Paths that lead from their start to their goal");
    self.metric("wall_contacts", wall_contacts_, "Paths that touch a blocked cell");
    self.metric("mean_stretch", stretch_.value,
                "Length over the octile optimum, where it is known");
    self.metric("worst_stretch", worst_stretch_, "The most of that for any path");
    self.view("Queries without a path", refusals_);
  }

  void start() override { file_ = &result_file("paths.jsonl"); }

 private:
  void score(const Path& path) {
    if (!map_ || !query_) throw RunError("a path came before any map or query");
    *file_ << json_line(path);
    ++answered_;
    const auto is_at = [&](Point point, Point wanted) {
      return distance(point, wanted) < 0.01 * map_->resolution;
    };
    if (!path.points.empty() && is_at(path.points.front(), query_->start) &&
        is_at(path.points.back(), query_->goal)) {
      ++arrived_;
      if (query_->optimum > 0) add_stretch(length(path) / query_->optimum);
    }
    arrived_percent_ = 100 * arrived_ / answered_;
    if (touches_a_wall(*map_, path)) ++wall_contacts_;
    if (path.status != PathStatus::found)
      refusals_.add(fmt::format("query {}", answered_), path.reason);
  }

  void add_stretch(double stretch) {
    stretch_.add(stretch);
    worst_stretch_ = std::fmax(worst_stretch_, stretch);
  }

  Stamped<OccupancyMap> map_;
  Stamped<Query> query_;
  std::ostream* file_ = nullptr;
  Transcript refusals_;

  double answered_ = 0;
  double arrived_ = 0;
  double arrived_percent_ = 0;
  double wall_contacts_ = 0;
  Mean stretch_;
  double worst_stretch_ = NAN;
};

}  // namespace

std::unique_ptr<Component> make_path_score() { return std::make_unique<PathScore>(); }

}  // namespace attune
