#include <fmt/core.h>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "attune/planner.hpp"
#include "planner/answers.hpp"
#include "space.hpp"

namespace attune {
namespace {

struct Synapse {
  double delay;
};
/// Waves run from the goal, so each synapse points against its link.
using Synapses = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Synapse,
                                                    boost::no_property, std::uint32_t>;

void check_graph(const CognitiveMap& map) {
  planner::check_axes(map.axes);
  for (std::size_t node = 0; node < map.nodes.size(); ++node) {
    if (planner::fits(map.axes, map.nodes[node])) continue;
    throw InputError({}, fmt::format("node {} does not fit the map's axes", node),
                     "Give it a finite number for each.");
  }
  for (const Link& link : map.links) {
    if (std::max(link.source, link.target) >= map.nodes.size() || !std::isfinite(link.cost) ||
        link.cost < 0) {
      throw InputError(
          {}, fmt::format("the link from {} to {} is not usable", link.source, link.target),
          fmt::format("Join two of the {} nodes, at a finite cost of at least 0.",
                      map.nodes.size()));
    }
  }
}

Synapses synapses_of(const CognitiveMap& map) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  std::vector<Synapse> delays;
  for (const Link& link : map.links) {
    ends.emplace_back(link.target, link.source);
    if (!link.one_way) ends.emplace_back(link.source, link.target);
    delays.resize(ends.size(), {link.cost});
  }
  return {boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), delays.begin(),
          static_cast<std::uint32_t>(map.nodes.size())};
}

Route refusal(const Path& path) { return {.status = path.status, .reason = path.reason}; }

}  // namespace

struct GraphPlanner::State {
  const char* obstacle_at(std::uint32_t node) const {
    if (node >= map.nodes.size()) return "is off the map";
    return is_blocked[node] ? "is blocked" : nullptr;
  }

  /// A number that is no node's, if it is off the map.
  std::uint32_t node_for(const Configuration& configuration) const {
    const auto [node, squared] = planner::two_nearest(map.axes, map.nodes, configuration)[0];
    return std::isfinite(squared) && squared <= squared_reach[node] ? node : UINT32_MAX;
  }

  void spread(const std::vector<std::uint32_t>& sources) {
    const auto delay = boost::make_function_property_map<Synapses::edge_descriptor>([&](auto edge) {
      return is_blocked[target(edge, synapses)] ? HUGE_VAL : synapses[edge].delay;
    });
    const auto index = get(boost::vertex_index, synapses);
    const auto by_node = [&](auto& list) {
      return boost::make_iterator_property_map(list.begin(), index);
    };
    dijkstra_shortest_paths(synapses, sources.begin(), sources.end(), by_node(excited_by),
                            by_node(times), delay, index, std::less(), std::plus(), HUGE_VAL, 0.0,
                            boost::default_dijkstra_visitor(), by_node(colours));
  }

  Route guide(std::uint32_t peak) const {
    Route route{.status = PathStatus::found, .cost = times[peak]};
    for (;; peak = excited_by[peak]) {
      route.nodes.push_back(peak);
      route.configurations.push_back(map.nodes[peak]);
      if (excited_by[peak] == peak) return route;
    }
  }

  CognitiveMap map;
  Synapses synapses = synapses_of(map);
  std::vector<double> squared_reach = std::vector<double>(map.nodes.size());
  std::vector<bool> is_blocked = std::vector<bool>(map.nodes.size());
  std::vector<double> times = std::vector<double>(map.nodes.size(), HUGE_VAL);
  std::vector<std::uint32_t> excited_by = std::vector<std::uint32_t>(map.nodes.size());
  std::vector<boost::default_color_type> colours =
      std::vector<boost::default_color_type>(map.nodes.size());
};

GraphPlanner::GraphPlanner(CognitiveMap map) {
  check_graph(map);
  state_ = std::make_unique<State>(State{std::move(map)});
  const auto& [axes, nodes, links] = state_->map;
  for (const Link& link : links) {
    const double squared = squared_distance(axes, nodes[link.source], nodes[link.target]);
    for (const std::uint32_t end : {link.source, link.target})
      state_->squared_reach[end] = std::max(state_->squared_reach[end], squared);
  }
}

GraphPlanner::GraphPlanner(GraphPlanner&&) noexcept = default;
GraphPlanner& GraphPlanner::operator=(GraphPlanner&&) noexcept = default;
GraphPlanner::~GraphPlanner() = default;

std::vector<Route> GraphPlanner::plan_all(std::span<const std::uint32_t> starts,
                                          std::span<const std::uint32_t> goals) {
  std::vector<Route> routes(starts.size());
  if (goals.empty()) return routes;
  std::vector<std::uint32_t> sources(goals.begin(), goals.end());
  std::erase_if(sources, [&](std::uint32_t goal) { return state_->obstacle_at(goal) != nullptr; });
  std::ranges::sort(sources);
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
  state_->spread(sources);
  std::ranges::transform(starts, routes.begin(), [&](std::uint32_t start) {
    if (const char* obstacle = state_->obstacle_at(start))
      return refusal(planner::bad_start(obstacle));
    if (sources.empty())
      return refusal(planner::bad_goals(goals.size(), state_->obstacle_at(goals[0])));
    if (!spike_time(start)) return refusal(planner::no_path("no links lead to the goal"));
    return state_->guide(start);
  });
  return routes;
}

Route GraphPlanner::plan(std::uint32_t start, std::span<const std::uint32_t> goals) {
  return std::move(plan_all({&start, 1}, goals)[0]);
}

Route GraphPlanner::plan(const Configuration& start, std::span<const Configuration> goals) {
  if (goals.empty()) return {};
  const std::vector<Axis>& axes = state_->map.axes;
  if (axes.empty()) return refusal(planner::no_path("the map has no axes to find a start on"));
  const auto fits = [&](const Configuration& one) { return planner::fits(axes, one); };
  if (!fits(start) || !std::ranges::all_of(goals, fits)) {
    return refusal(planner::no_path(
        fmt::format("the start and each goal need {} finite numbers", axes.size())));
  }
  std::vector<std::uint32_t> nodes;
  for (const Configuration& goal : goals) nodes.push_back(state_->node_for(goal));
  return plan(state_->node_for(start), nodes);
}

void GraphPlanner::block(std::span<const std::uint32_t> nodes) {
  std::vector<bool> is_blocked(state_->map.nodes.size());
  for (const std::uint32_t node : nodes) {
    if (node >= is_blocked.size()) {
      throw InputError({}, fmt::format("there is no node {} to block", node),
                       fmt::format("The map has {}, counted from 0.", is_blocked.size()));
    }
    is_blocked[node] = true;
  }
  state_->is_blocked = std::move(is_blocked);
}

std::optional<double> GraphPlanner::spike_time(std::uint32_t node) const {
  if (node >= state_->times.size() || std::isinf(state_->times[node])) return {};
  return state_->times[node];
}

}  // namespace attune
