#include <algorithm>

#include "attune/messages/motion.hpp"
#include "attune/planner.hpp"
#include "components.hpp"
#include "worlds/spots.hpp"

namespace attune {
namespace {

constexpr Duration step = 20ms;
constexpr double body_radius = 0.25;
constexpr double acceleration = 1.5;  // m/s^2, of speeding up, slowing and turning together
constexpr double near_enough = 0.5;   // m, to a corner of the way
constexpr double clear_of_robot = 2;  // m, at the start

class Crowd : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("People who walk to random places, and take no notice of the robot or each other.");
    self.option("count", count_, "Of people").between(0, 1000);
    self.option("speeds", speeds_, "Each person's is drawn from this range")
        .unit("m/s")
        .between(0, 5);
    self.option("tracking_period", tracking_period_, "Between reports").at_least(0.001);
    self.option("position_noise", position_noise_, "Standard deviation, on each axis")
        .unit("m")
        .at_least(0);
    self.option("velocity_noise", velocity_noise_, "Likewise").unit("m/s").at_least(0);
    self.input("map", map_, "The floor");
    self.input("robot", robot_, "Its true pose, so that no one starts on top of it");
    self.output("people", tracked_, "As a tracker would report them");
    self.output("truth", truth_, "As they are").truth();
    self.timer(walking_, &Crowd::walk);
    self.timer(tracking_, &Crowd::track);
    self.view("Map", bodies_);
  }

  void start() override {
    walking_.every(step);
    tracking_.every(tracking_period_);
  }

 private:
  struct Walker {
    Person body;
    double speed = 0;
    std::vector<Point> way;  ///< The next corner is at the back.
  };

  Point draw_place(const auto& will_do) {
    if (const auto place = draw_spot(*map_, random(), will_do)) return *place;
    throw InputError({}, "there is no room for people to walk", "Use a map with more free floor.");
  }

  void enter() {
    planner_.emplace(map_.message, WaveOptions{.robot_radius = body_radius, .clearance = 0.5});
    const Point robot = robot_->pose.position();
    for (int i = 0; i < count_; ++i) {
      const Point place = draw_place([&](Point candidate) {
        return distance(candidate, robot) > clear_of_robot &&
               planner_->plan(robot, candidate).status == PathStatus::found;
      });
      walkers_.push_back(
          {{place, {}, body_radius}, random().uniform(speeds_[0], speeds_[1]), {place}});
    }
  }

  void choose_way(Walker& walker) {
    const Point from = walker.way.back();
    draw_place([&](Point to) {
      walker.way = planner_->plan(from, to).points;
      return !walker.way.empty();
    });
    std::ranges::reverse(walker.way);
  }

  void walk() {
    if (!map_ || !robot_) return;
    if (!planner_) enter();
    People people;
    for (Walker& walker : walkers_) {
      auto& [position, velocity, radius] = walker.body;
      if (distance(position, walker.way.back()) < near_enough)
        walker.way.size() > 1 ? walker.way.pop_back() : choose_way(walker);
      const Point ahead = walker.way.back() - position;
      const Point change = walker.speed / std::max(length(ahead), near_enough) * ahead - velocity;
      velocity =
          velocity + std::min(1.0, acceleration * to_seconds(step) / length(change)) * change;
      position = position + to_seconds(step) * velocity;
      people.people.push_back(walker.body);
    }
    truth_.publish(std::move(people));
  }

  void track() {
    const auto blur = [&](Point point, double noise) {
      return Point{random().normal(point.x, noise), random().normal(point.y, noise)};
    };
    People people;
    std::vector<MapLayer::Position> places;
    for (const Walker& walker : walkers_) {
      const auto& [position, velocity, radius] = walker.body;
      people.people.push_back(
          {blur(position, position_noise_), blur(velocity, velocity_noise_), radius});
      places.push_back({position.x, position.y});
    }
    tracked_.publish(std::move(people));
    if (bodies_.due())
      bodies_.draw({{.points = places, .radius = body_radius, .colour = "slateblue"}});
  }

  int count_ = 20;
  std::array<double, 2> speeds_{0.6, 1.4};
  Duration tracking_period_ = 100ms;
  double position_noise_ = 0.03;
  double velocity_noise_ = 0.1;

  Stamped<OccupancyMap> map_;
  Stamped<Odometry> robot_;
  std::optional<WavePlanner> planner_;
  std::vector<Walker> walkers_;

  Output<People> tracked_;
  Output<People> truth_;
  Timer walking_;
  Timer tracking_;
  MapLayer bodies_;
};

}  // namespace

std::unique_ptr<Component> make_crowd() { return std::make_unique<Crowd>(); }

}  // namespace attune
