#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "attune/component.hpp"
#include "attune/formats/maps.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/people.hpp"
#include "components.hpp"

namespace attune {
namespace {

constexpr Duration physics_step = 10ms;

double approach(double value, double target, double most) {
  return value + std::clamp(target - value, -most, most);
}

void integrate(Pose& pose, double advance, double turn) {
  const Point moved = pose.position() + rotated({advance, 0}, pose.yaw + turn / 2);
  pose = {moved.x, moved.y, wrap_angle(pose.yaw + turn)};
}

/// A round differential-drive robot. A wall stops it dead.
class Robot : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("A simulated differential-drive robot, with delays, limits and noisy sensors.");
    self.option("start", start_, "Where it starts: [x, y, yaw]. Otherwise the input 'place' says");
    self.option("radius", radius_, "Of its body").unit("m").between(0.001, 50);
    self.option("max_speed", max_speed_, "Forward or back").unit("m/s").above(0);
    self.option("max_turn_rate", max_turn_rate_, "Either way").unit("rad/s").above(0);
    self.option("acceleration", acceleration_, "At most, and the same for braking")
        .unit("m/s^2")
        .above(0);
    self.option("turn_acceleration", turn_acceleration_, "At most").unit("rad/s^2").above(0);
    self.option("command_delay", command_delay_, "From a command to the wheels");
    self.option("sensor_period", sensor_period_, "Between poses").at_least(0.001);
    self.option("position_noise", position_noise_, "Standard deviation of the pose, on each axis")
        .unit("m")
        .at_least(0);
    self.option("heading_noise", heading_noise_, "Standard deviation of the pose's yaw")
        .unit("rad")
        .at_least(0);
    self.option("odometry_drift", drift_,
                "Standard deviation of the wheels' errors of scale and balance")
        .between(0, 1);
    self.input("map", map_, "The walls. Without it the floor is open").optional();
    self.input("people", &Robot::meet, "Where people truly are, to count contacts").optional();
    self.input("velocity", &Robot::take_command, "Commands to the wheels").optional();
    self.input("place", &Robot::place, "Puts the robot down somewhere, at rest").optional();
    self.output("pose", noisy_pose_, "In the map frame, as localisation would give it");
    self.output("odometry", odometry_output_, "From the wheels. It starts at zero, and drifts");
    self.output("truth", truth_output_, "The true pose and velocity").truth();
    self.metric("collisions", collisions_,
                "Times that the robot ran into a wall, or touched someone");
    self.metric("distance_m", distance_, "How far the robot drove");
    self.timer(physics_, &Robot::move);
    self.timer(sensors_, &Robot::sense);
    self.view("Map", body_);
    self.view("Motion", speeds_);
  }

  void start() override {
    scale_error_ = random().normal(0, drift_);
    balance_error_ = random().normal(0, drift_);
    speeds_.label({"speed, m/s", "turn, rad/s"});
    if (start_) place({(*start_)[0], (*start_)[1], (*start_)[2]});
  }

 private:
  struct Command {
    Velocity velocity;
    Time issued{};
  };

  void place(const Pose& pose) {
    truth_ = {pose};
    is_placed_anew_ = true;
    physics_.every(physics_step);
    sensors_.every(sensor_period_);
    sense();
  }

  void take_command(const Velocity& velocity) {
    const bool is_sound = std::isfinite(velocity.forward) && std::isfinite(velocity.turn);
    on_the_way_.push_back({is_sound ? velocity : Velocity{}, now()});
  }

  /// A contact counts whoever is to blame.
  void meet(const People& crowd) {
    if (!physics_.running()) return;
    const bool touches = std::ranges::any_of(crowd.people, [&](const Person& person) {
      return distance(person.position, truth_.pose.position()) < radius_ + person.radius;
    });
    if (!std::exchange(touches_someone_, touches) && touches) ++collisions_;
  }

  Velocity wanted() {
    for (; !on_the_way_.empty() && on_the_way_.front().issued + command_delay_ <= now();
         on_the_way_.pop_front()) {
      command_ = on_the_way_.front();
    }
    return now() - command_.issued - command_delay_ < command_.velocity.valid_for
               ? command_.velocity
               : Velocity{};
  }

  double gap_at(Point point) const {
    return map_ ? clearance(*map_, point, radius_ + open_space) - radius_ : open_space;
  }

  void move() {
    if (std::exchange(is_placed_anew_, false)) {
      gap_ = gap_at(truth_.pose.position());
      if (gap_ < 0) {
        throw InputError({},
                         fmt::format("the robot starts in a wall, at [{:.3g}, {:.3g}]",
                                     truth_.pose.x, truth_.pose.y),
                         "Start it on free floor, a radius or more from any wall.");
      }
    }
    const double step = to_seconds(physics_step);
    const Velocity target = wanted();
    truth_.forward = approach(truth_.forward, std::clamp(target.forward, -max_speed_, max_speed_),
                              acceleration_ * step);
    truth_.turn = approach(truth_.turn, std::clamp(target.turn, -max_turn_rate_, max_turn_rate_),
                           turn_acceleration_ * step);

    Pose next = truth_.pose;
    integrate(next, truth_.forward * step, truth_.turn * step);
    if (!can_move_to(next.position())) truth_.forward = 0;
    integrate(truth_.pose, truth_.forward * step, truth_.turn * step);
    distance_ += std::abs(truth_.forward) * step;

    odometry_.forward = truth_.forward * (1 + scale_error_);
    odometry_.turn = truth_.turn * (1 + scale_error_) + truth_.forward * balance_error_;
    integrate(odometry_.pose, odometry_.forward * step, odometry_.turn * step);
  }

  /// The map is searched only once the robot has used up the gap that it last measured.
  bool can_move_to(Point point) {
    gap_ -= distance(point, truth_.pose.position());
    if (gap_ >= 0) return true;
    gap_ = gap_at(point);
    if (gap_ >= 0) {
      if (gap_ > released_at) is_touching_ = false;
      return true;
    }
    if (!std::exchange(is_touching_, true)) ++collisions_;
    gap_ = 0;
    return false;
  }

  void sense() {
    const Pose& pose = truth_.pose;
    noisy_pose_.publish({random().normal(pose.x, position_noise_),
                         random().normal(pose.y, position_noise_),
                         wrap_angle(random().normal(pose.yaw, heading_noise_))});
    odometry_output_.publish(odometry_);
    truth_output_.publish(truth_);
    if (body_.due())
      body_.draw({{.points = {{pose.x, pose.y}},
                   .radius = radius_,
                   .heading = pose.yaw,
                   .colour = "#e8590c"}});
    if (speeds_.due()) speeds_.add({truth_.forward, truth_.turn});
  }

  static constexpr double open_space = 0.3;    ///< How far past its body it looks for walls.
  static constexpr double released_at = 0.01;  ///< The gap at which one collision is over.

  std::optional<std::array<double, 3>> start_;
  double radius_ = 0.17;
  double max_speed_ = 0.7;
  double max_turn_rate_ = 2;
  double acceleration_ = 1;
  double turn_acceleration_ = 5;
  Duration command_delay_ = 60ms;
  Duration sensor_period_ = 50ms;
  double position_noise_ = 0.02;
  double heading_noise_ = 0.02;
  double drift_ = 0.02;

  Stamped<OccupancyMap> map_;
  Output<Pose> noisy_pose_;
  Output<Odometry> odometry_output_;
  Output<Odometry> truth_output_;
  Timer physics_;
  Timer sensors_;
  MapLayer body_;
  Curves speeds_;

  std::deque<Command> on_the_way_;
  Command command_;
  Odometry truth_;
  Odometry odometry_;
  double scale_error_ = 0;
  double balance_error_ = 0;
  double gap_ = 0;
  bool is_placed_anew_ = false;
  bool is_touching_ = false;
  bool touches_someone_ = false;
  double collisions_ = 0;
  double distance_ = 0;
};

}  // namespace

void add_robot_worlds(Registry& registry) { registry.add<Robot>("world.robot"); }

}  // namespace attune
