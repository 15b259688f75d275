#include <fmt/core.h>

#include <algorithm>

#include "attune/formats/maps.hpp"
#include "components.hpp"
#include "worlds/room/repertoire.hpp"

namespace attune {
namespace {

/// The cells with room for a robot, grouped into areas within which it can drive.
class Areas {
 public:
  Areas(const OccupancyMap& map, double clearance) : map_(map) {
    const auto distances = distances_to_walls(map);
    // A wall's edge is nearer than its centre, by up to half a diagonal.
    const double least = clearance + map.resolution / std::numbers::sqrt2;
    std::vector<bool> is_open(distances.size());
    for (std::size_t i = 0; i < distances.size(); ++i) is_open[i] = distances[i] >= least;
    for (std::size_t i = 0; i < distances.size(); ++i) {
      if (is_open[i]) areas_.push_back(flood(i, is_open));
    }
  }

  using Cells = std::vector<std::size_t>;

  Point centre(std::size_t cell) const {
    const auto [row, column] = std::ldiv(static_cast<long>(cell), map_.width);
    return map_.from_grid({static_cast<double>(column), static_cast<double>(row)});
  }

  /// The largest area that comes within `reach` of every point, or null.
  const Cells* largest_reaching(const std::vector<Place>& places, double reach) const {
    const Cells* best = nullptr;
    for (const Cells& area : areas_) {
      const auto is_reached = [&](const Place& place) {
        return std::ranges::any_of(area, [&](std::size_t cell) {
          return distance(centre(cell), place.position) <= reach;
        });
      };
      if ((best == nullptr || area.size() > best->size()) &&
          std::ranges::all_of(places, is_reached))
        best = &area;
    }
    return best;
  }

 private:
  Cells flood(std::size_t start, std::vector<bool>& is_open) const {
    Cells area{start};
    is_open[start] = false;
    for (std::size_t next = 0; next < area.size(); ++next) {
      const int x = static_cast<int>(area[next] % map_.width);
      const int y = static_cast<int>(area[next] / map_.width);
      for (const auto& [nx, ny] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        if (!map_.contains(nx, ny) || !is_open[map_.index(nx, ny)]) continue;
        is_open[map_.index(nx, ny)] = false;
        area.push_back(map_.index(nx, ny));
      }
    }
    return area;
  }

  const OccupancyMap& map_;
  std::vector<Cells> areas_;
};

class PlaceMaker : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Names places on a map, as given or at random where the robot can reach, and picks its "
        "start.");
    self.option("given", given_,
                "The places, such as {kitchen: [2.1, 0.4]}. If there are none, they are drawn")
        .unit("m");
    self.option("names", names_file_, "A clip list or list of words. Each label names a place")
        .required();
    self.option("reserved", reserved_, "Labels that name no place");
    self.option("clearance", clearance_, "From walls, of drawn places and all the way between them")
        .unit("m")
        .above(0);
    self.input("map", &PlaceMaker::lay_out, "The floor");
    self.output("places", places_, "Once, at the start");
    self.output("start", start_, "A pose for the robot").truth();
    self.view("Map", marks_);
  }

  void prepare() override {
    const Repertoire repertoire(names_file_);
    names_ = repertoire.words();
    std::erase_if(names_, [&](const std::string& name) {
      return std::ranges::contains(reserved_, fold_case(name), fold_case);
    });
    for (const auto& [name, position] : given_) {
      if (std::ranges::contains(names_, fold_case(name), fold_case)) continue;
      throw InputError(
          {},
          fmt::format("the place '{}' is not among the words of {}", name, names_file_.string()),
          suggest(name, names_) +
              " For other names, give the recogniser and the speaker a list that has them.");
    }
    if (names_.empty())
      throw InputError({names_file_.string()}, "no word here can name a place", "Add some.");
  }

 private:
  void lay_out(const OccupancyMap& map) {
    std::vector<Place> places;
    for (const auto& [name, position] : given_) {
      places.push_back({name, {position[0], position[1]}});
      if (clearance(map, places.back().position, map.resolution) > 0) continue;
      throw InputError(
          {},
          fmt::format("the place '{}' at [{}, {}] is in a wall, in unknown space or off the map",
                      name, position[0], position[1]),
          "Move it to free floor. Places are in the map frame.");
    }
    const Areas areas(map, clearance_);
    const Areas::Cells* area = areas.largest_reaching(places, clearance_ + map.resolution);
    if (area == nullptr) {
      throw InputError(
          {}, fmt::format("no floor with {} m of clearance joins all the places", clearance_),
          "Move them into open space, or lower the clearance.");
    }
    if (places.empty()) {
      for (const std::string& name : names_)
        places.push_back({name, draw_apart(areas, *area, places)});
    }
    const Point start = draw_apart(areas, *area, places);
    start_.publish({start.x, start.y, random().uniform(-std::numbers::pi, std::numbers::pi)});

    std::vector<MapLayer::Shape> marks;
    for (const auto& [name, position] : places)
      marks.push_back({.points = {{position.x, position.y}}, .label = name, .colour = "#1971c2"});
    marks_.draw(marks);
    places_.publish({std::move(places)});
  }

  /// Of a few random cells, the one farthest from the other places.
  Point draw_apart(const Areas& areas, const Areas::Cells& area, const std::vector<Place>& others) {
    constexpr int candidates = 12;
    Point best;
    double widest = -1;
    for (int i = 0; i < candidates; ++i) {
      const Point point = areas.centre(area[random().index(area.size())]);
      double gap = HUGE_VAL;
      for (const Place& other : others) gap = std::min(gap, distance(point, other.position));
      if (gap > widest) best = point;
      widest = std::max(widest, gap);
    }
    return best;
  }

  std::map<std::string, std::array<double, 2>> given_;
  std::filesystem::path names_file_;
  std::vector<std::string> reserved_{"yes", "no", "stop"};
  double clearance_ = 0.3;
  std::vector<std::string> names_;
  Output<Places> places_;
  Output<Pose> start_;
  MapLayer marks_;
};

}  // namespace

std::unique_ptr<Component> make_places() { return std::make_unique<PlaceMaker>(); }

}  // namespace attune
