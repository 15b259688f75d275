#pragma once

#include <map>
#include <optional>
#include <string>

#include "attune/messages/geometry.hpp"

namespace attune::ros {

/// The latest transform between each frame of tf and its parent, as seen from above.
class Frames {
 public:
  struct Link {
    std::string parent;
    attune::Pose pose;          ///< Of the child, in the parent.
    std::optional<Time> heard;  ///< Empty if it is static.
  };

  struct Fix {
    attune::Pose pose;
    /// When the moving link nearest the child was heard: the odometry, on a usual robot.
    Time latest{};
    Time oldest{};  ///< Of all the moving links.
  };

  void set(const std::string& child, Link link) {
    if (links_.size() < most_frames || links_.contains(child)) links_[child] = std::move(link);
  }

  /// Empty unless `child` descends from `ancestor`, by at least one link that moves.
  std::optional<Fix> locate(std::string child, const std::string& ancestor) const {
    attune::Pose pose;
    std::optional<Fix> fix;
    for (std::size_t steps = 0; child != ancestor; ++steps) {
      const auto found = links_.find(child);
      if (found == links_.end() || steps == links_.size()) return std::nullopt;  // Or a cycle.
      const auto& [parent, outer, heard] = found->second;
      const attune::Point at = outer.position() + rotated(pose.position(), outer.yaw);
      pose = {at.x, at.y, wrap_angle(outer.yaw + pose.yaw)};
      if (heard && !fix) fix = Fix{.latest = *heard, .oldest = *heard};
      if (heard) fix->oldest = std::min(fix->oldest, *heard);
      child = parent;
    }
    if (fix) fix->pose = pose;
    return fix;
  }

 private:
  static constexpr std::size_t most_frames = 10'000;
  std::map<std::string, Link> links_;
};

}  // namespace attune::ros
