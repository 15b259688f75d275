#include <utility>

#include "bodies.hpp"
#include "components.hpp"

namespace attune {
namespace {

constexpr Duration tick = 20ms;
/// The body waits this long for the map after exploring, and for the wave to be shown.
constexpr Duration rest = 1500ms;
constexpr double wandering = 0.3;  // rad a step
constexpr int checks_per_tick = 8;

class Explorer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("A body that explores at random, is put back at its start, and follows a route.");
    self.option("body", kind_,
                "A mouse in a maze, a two-joint arm, or a letter that shifts and turns")
        .required();
    self.option("start", start_, "Where exploring and the route begin").required();
    self.option("goal", goal_, "Where the route should end").required();
    self.option("steps", steps_, "Of exploring, at ten thousand a second").at_least(1);
    self.input("maze", maze_, "For the mouse").optional();
    self.input("route", &Explorer::take_route, "What to follow");
    self.output("experience", experience_, "Each configuration, while it explores");
    self.output("request", request_, "Once, after exploring");
    self.metric("collisions", collisions_, "Times that the route led into something");
    self.metric("goal_error", goal_error_, "How far from the goal it ended");
    self.metric("travelled", travelled_, "Along the route");
    self.timer(exploring_, &Explorer::explore);
    self.timer(asking_, &Explorer::ask);
    self.timer(following_, &Explorer::follow);
    self.view("Map", bump_);
    self.view("Body", picture_);
  }

  void start() override { exploring_.every(std::chrono::microseconds(100)); }

 private:
  void take_body() {
    if (kind_ == BodyKind::mouse && !maze_)
      throw InputError({}, "the mouse has no maze", "Link a map to the input 'maze'.");
    body_ = kind_ == BodyKind::mouse ? Body::mouse(maze_.message)
            : kind_ == BodyKind::arm ? Body::arm()
                                     : Body::letter();
    state_ = {{start_[0], start_[1]}};
    if (body_.room(state_) < body_.margin)
      throw InputError({}, "the body starts in or against something", "Give it a start with room.");
  }

  void explore() {
    if (!body_.room) take_body();
    heading_ += random().normal(0, wandering);
    const Point step = rotated({body_.stride, 0}, heading_);
    Configuration next = state_;
    move_toward(body_.axes, next, {{state_.values[0] + step.x, state_.values[1] + step.y}}, 1);
    if (body_.room(next) >= body_.margin) {
      state_ = std::move(next);
    } else {
      heading_ = random().uniform(0, 2 * std::numbers::pi);
    }
    experience_.publish(state_);
    show();
    if (--steps_ > 0) return;
    exploring_.cancel();
    asking_.after(rest);
  }

  void ask() {
    state_ = {{start_[0], start_[1]}};
    request_.publish({state_, {goal()}});
    show();
  }

  void take_route(const Route& route) {
    ahead_.assign(route.configurations.rbegin(), route.configurations.rend());
    following_.after(rest);
  }

  void follow() {
    for (int check = 0; check < checks_per_tick && !ahead_.empty(); ++check) {
      const double left = distance(body_.axes, state_, ahead_.back());
      const double step = std::min(left, body_.stride / checks_per_tick / 4);
      if (left > 0) move_toward(body_.axes, state_, ahead_.back(), step / left);
      if (step == left) ahead_.pop_back();
      travelled_ += step;
      const bool was_touching = std::exchange(is_touching_, body_.room(state_) <= 0);
      if (is_touching_ && !was_touching) ++collisions_;
    }
    goal_error_ = distance(body_.axes, state_, goal());
    show();
    ahead_.empty() ? finish() : following_.after(tick);
  }

  Configuration goal() const { return {{goal_[0], goal_[1]}}; }

  void show() {
    if (exploring_.running() && steps_ % 200 != 0) return;
    if (bump_.due()) {
      bump_.draw({{.points = {goal_}, .label = "goal"},
                  {.points = {{state_.values[0], state_.values[1]}},
                   .radius = body_.stride,
                   .colour = "crimson"}});
    }
    if (body_.picture && picture_.due()) picture_.draw(body_.picture(state_));
  }

  BodyKind kind_ = BodyKind::mouse;
  std::array<double, 2> start_{};
  std::array<double, 2> goal_{};
  int steps_ = 40'000;

  Stamped<OccupancyMap> maze_;
  Body body_;
  Configuration state_;
  double heading_ = 0;
  std::vector<Configuration> ahead_;  ///< The next is at the back.
  bool is_touching_ = false;

  Output<Configuration> experience_;
  Output<RouteRequest> request_;
  Timer exploring_;
  Timer asking_;
  Timer following_;
  MapLayer bump_;
  MapLayer picture_;
  double collisions_ = 0;
  double goal_error_ = NAN;
  double travelled_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_explorer() { return std::make_unique<Explorer>(); }

}  // namespace attune
