#pragma once

#include <span>

#include "attune/messages/planning.hpp"

namespace attune {

/// One dimension of a space of configurations, such as a joint's angle.
struct Axis {
  std::string name;
  double period = 0;  ///< After which it wraps around, or 0 if it does not.
  double weight = 1;  ///< The distance that one unit along it counts as.
  ATTUNE_MESSAGE(Axis, name, period, weight)

  /// The short way round.
  double difference(double from, double to) const {
    const double plain = to - from;
    return period > 0 && std::abs(plain) > period / 2 ? std::remainder(plain, period) : plain;
  }
};

/// A value for each axis.
struct Configuration {
  std::vector<double> values;
  ATTUNE_MESSAGE(Configuration, values)
};

inline double squared_distance(std::span<const Axis> axes, const Configuration& a,
                               const Configuration& b) {
  double sum = 0;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const double along = axes[i].weight * axes[i].difference(a.values[i], b.values[i]);
    sum += along * along;
  }
  return sum;
}

inline double distance(std::span<const Axis> axes, const Configuration& a, const Configuration& b) {
  return std::sqrt(squared_distance(axes, a, b));
}

/// Moves a share of the short way. On an axis that wraps, it ends within half a period of 0.
inline void move_toward(std::span<const Axis> axes, Configuration& moved, const Configuration& to,
                        double share) {
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const double value =
        moved.values[i] + share * axes[i].difference(moved.values[i], to.values[i]);
    moved.values[i] = axes[i].difference(0, value);
  }
}

struct Link {
  std::uint32_t source = 0;
  std::uint32_t target = 0;
  double cost = 1;
  bool one_way = false;
  ATTUNE_MESSAGE(Link, source, target, cost, one_way)
};

/// A weighted graph whose nodes stand for configurations. A bare graph has no axes, and its nodes
/// no values.
struct CognitiveMap {
  std::vector<Axis> axes;
  std::vector<Configuration> nodes;
  std::vector<Link> links;
  ATTUNE_MESSAGE(CognitiveMap, axes, nodes, links)
};

/// From a start to the nearest of the targets. With no targets it cancels the last request.
struct RouteRequest {
  Configuration start;
  std::vector<Configuration> targets;
  ATTUNE_MESSAGE(RouteRequest, start, targets)
};

/// A path on a cognitive map.
struct Route {
  PathStatus status = PathStatus::cancelled;
  std::vector<std::uint32_t> nodes;
  std::vector<Configuration> configurations;  ///< Of those nodes.
  double cost = 0;
  std::string reason;  ///< Why there is none.
  ATTUNE_MESSAGE(Route, status, nodes, configurations, cost, reason)
};

/// Nodes that no route may use for now. It replaces the last list.
struct BlockedNodes {
  std::vector<std::uint32_t> nodes;
  ATTUNE_MESSAGE(BlockedNodes, nodes)
};

}  // namespace attune
