#pragma once

#include "attune/planner.hpp"
#include "sheet.hpp"

namespace attune::planner {

/// Where a start or goal joins the sheet, or why it cannot.
struct Entry {
  Point point;  ///< In grid units.
  Cell cell;
  const char* obstacle = nullptr;  ///< Such as "is inside a wall".
};

/// Turns walls, regions and people into the delays of a sheet, for a robot of some size.
class Terrain {
 public:
  Terrain(std::shared_ptr<const OccupancyMap> map, const WaveOptions& options);

  void avoid(std::span<const Region> regions, std::span<const Person> people);

  /// A start may be nearer to things than the robot's radius, and is then led away from them.
  Entry enter_start(Point point) const { return enter(point, true); }
  Entry enter_goal(Point point) const { return enter(point, false); }

  /// As the map's own, but without a sine and a cosine, which would be a tenth of a short plan.
  Point to_grid(Point point) const {
    const Point offset = (1 / map_->resolution) * (point - map_->origin.position());
    return {dot(offset, across_) - 0.5, dot(offset, up_) - 0.5};
  }
  Point from_grid(Point cell) const {
    return map_->origin.position() +
           map_->resolution * ((cell.x + 0.5) * across_ + (cell.y + 0.5) * up_);
  }

  const OccupancyMap& map() const { return *map_; }
  const Sheet& sheet() const { return sheet_; }
  /// The reason to give when a wave does not arrive.
  std::string why_cut_off() const;

 private:
  struct Obstacle {
    Region region;  ///< In grid units.
    bool is_person = false;
  };
  struct Overwritten {
    Box box;
    std::vector<std::uint8_t> delays;
  };

  void lay_walls();
  void repaint(const Region& region, double reach, const auto& delay_at_gap);
  Entry enter(Point point, bool is_start) const;
  double room_at(Point point) const;

  std::shared_ptr<const OccupancyMap> map_;
  Point across_ = rotated({1, 0}, map_->origin.yaw);
  Point up_{-across_.y, across_.x};
  WaveOptions options_;
  double radius_;  ///< The robot's, in cells.
  Sheet sheet_;
  std::vector<Obstacle> obstacles_;
  std::vector<Overwritten> overwritten_;
};

}  // namespace attune::planner
