#include "attune/component.hpp"
#include "attune/planner.hpp"
#include "components.hpp"

namespace attune::planner {
namespace {

using Shape = MapLayer::Shape;

constexpr int graph_wave_frames = 20;
constexpr std::size_t max_drawn_links = 5000;

/// On the first two axes.
MapLayer::Position position_of(const Configuration& node) {
  return {node.values[0], node.values.size() > 1 ? node.values[1] : 0};
}

class GraphComponent : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Plans routes on a cognitive map: any weighted graph, given or learned.");
    self.input("map", &GraphComponent::on_map, "The graph. A new one releases all blocked nodes");
    self.input("request", &GraphComponent::on_request, "From where, to where");
    self.input("state", &GraphComponent::on_state, "Where the body is now, to replan from")
        .optional();
    self.input("blocked", &GraphComponent::on_blocked, "Nodes of the last map to avoid").optional();
    self.output("route", route_, "An answer to each request, and another when nodes are blocked");
    self.timer(animation_, &GraphComponent::show_wave);
    for (MapLayer* layer : {&links_, &wave_, &line_}) self.view("Map", *layer);
  }

 private:
  void on_map(const Stamped<CognitiveMap>& map) {
    map_ = map;
    planner_.emplace(*map);
    animation_.cancel();
    if (!links_.due() || map->axes.empty() || map->links.size() > max_drawn_links) return;
    std::vector<Shape> lines;
    for (const Link& link : map->links) add_line(lines, link.source, link.target, "silver");
    links_.draw(lines);
  }

  void on_request(const RouteRequest& request) {
    request_ = request;
    plan();
  }

  void on_state(const Configuration& state) { request_.start = state; }

  void on_blocked(const BlockedNodes& blocked) {
    if (!planner_)
      throw InputError({}, "nodes were blocked before any map came", "Send the map first.");
    planner_->block(blocked.nodes);
    if (!request_.targets.empty()) plan();
  }

  void plan() {
    Route route = planner_ ? planner_->plan(request_.start, request_.targets)
                           : Route{.status = PathStatus::no_path, .reason = "no map has come"};
    if (line_.due()) {
      std::vector<Shape> lines;
      for (std::size_t i = 1; i < route.nodes.size(); ++i)
        add_line(lines, route.nodes[i - 1], route.nodes[i], "crimson");
      line_.draw(lines);
      cost_ = route.cost;
      frame_ = 0;
      if (route.status == PathStatus::found) animation_.every(50ms);
    }
    route_.publish(std::move(route));
  }

  /// A link that wraps around would cross the whole picture, and is left out.
  void add_line(std::vector<Shape>& lines, std::uint32_t from, std::uint32_t to,
                const char* colour) const {
    const Configuration& a = map_->nodes[from];
    const Configuration& b = map_->nodes[to];
    for (std::size_t i = 0; i < map_->axes.size(); ++i) {
      if (map_->axes[i].difference(a.values[i], b.values[i]) != b.values[i] - a.values[i]) return;
    }
    lines.push_back(
        {.kind = Shape::Kind::line, .points = {position_of(a), position_of(b)}, .colour = colour});
  }

  void show_wave() {
    Shape front{.colour = "darkorange"};
    for (std::uint32_t node = 0; node < map_->nodes.size() && frame_ <= graph_wave_frames; ++node) {
      const double due = graph_wave_frames * planner_->spike_time(node).value_or(HUGE_VAL) / cost_;
      if (std::abs(due - frame_) <= 1) front.points.push_back(position_of(map_->nodes[node]));
    }
    wave_.draw({front});
    if (frame_++ > graph_wave_frames) animation_.cancel();
  }

  Stamped<CognitiveMap> map_;
  std::optional<GraphPlanner> planner_;
  RouteRequest request_;
  Output<Route> route_;

  Timer animation_;
  int frame_ = 0;
  double cost_ = 0;
  MapLayer links_;
  MapLayer wave_;
  MapLayer line_;
};

}  // namespace

std::unique_ptr<Component> make_graph() { return std::make_unique<GraphComponent>(); }

}  // namespace attune::planner
