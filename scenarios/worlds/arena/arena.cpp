#include "attune/component.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/planning.hpp"
#include "components.hpp"
#include "floor.hpp"

namespace attune {
namespace {

/// The arena with its camera and the other agent. What carries the camera is left open.
class Scene : public Component {
 public:
  void declare(Declaration& self) override {
    self.option("arena", arena_, "The floor and its furniture");
    self.option("camera", pixels_, "The panorama's width and height, in pixels").between(4, 4096);
    self.option("period", period_, "Between images. Agents walk a twentieth of the floor in each")
        .at_least(0.001);
    self.output("image", image_, "The panorama");
    self.output("truth", truth_, "Both agents, just before each image").truth();
    self.view("Map", bodies_);
  }

 protected:
  void photograph(const Pose& pose, Gait gait, int episode) {
    if (!camera_) camera_.emplace(arena_, pixels_[0], pixels_[1]);
    Walker& other = other_.value();
    const Point place = other.position();
    truth_.publish(
        {{pose.position(), place, (1 / to_seconds(period_)) * other.step()}, gait, episode});
    image_.publish(camera_->photograph(pose, place));
    if (bodies_.due()) {
      bodies_.draw({floor_edge(arena_),
                    {.points = {{place.x, place.y}},
                     .radius = arena_.pace(),
                     .label = "other",
                     .colour = "#343a40"},
                    {.points = {{pose.x, pose.y}},
                     .radius = arena_.pace() / 2,
                     .label = "self",
                     .colour = "#e8590c"}});
    }
    other.advance();
  }

  Arena arena_;
  Duration period_ = 500ms;
  std::optional<Walker> other_;

 private:
  std::array<int, 2> pixels_{64, 16};
  std::optional<PanoramicCamera> camera_;
  Output<Image> image_;
  Output<ArenaTruth> truth_;
  MapLayer bodies_;
};

class Episodes : public Scene {
 public:
  void declare(Declaration& self) override {
    self.about("Episodes in the arena, seen by an agent that walks to goals and never turns.");
    Scene::declare(self);
    self.option("standing", counts_[0], "Episodes in which the other stands").between(0, 1e6);
    self.option("circling", counts_[1], "Episodes in which it circles, or waits at a corner")
        .between(0, 1e6);
    self.option("walking", counts_[2], "Episodes in which it walks to goals").between(0, 1e6);
    self.option("steps", steps_, "Images in each episode").between(1, 1e6);
    self.output("episode", episode_, "At the start of each");
    self.output("pose", pose_, "Its fixed heading. The position is left at zero");
    self.output("odometry", odometry_, "Its way since the episode began");
    self.timer(clock_, &Episodes::step);
  }

  void start() override { clock_.every(period_); }

 private:
  void step() {
    if (step_ == 0 && !begin_episode()) {
      finish();
      return;
    }
    Walker& self = self_.value();
    const Point way = self.position() - start_;
    pose_.publish({});
    odometry_.publish({{way.x, way.y}});
    photograph({self.position().x, self.position().y}, gait_, begun_ - 1);
    self.advance();
    step_ = (step_ + 1) % steps_;
  }

  /// The gaits take turns while they last.
  bool begin_episode() {
    for (std::size_t tries = 0; tries < counts_.size(); ++tries) {
      const std::size_t kind = turns_++ % counts_.size();
      if (counts_[kind] == 0) continue;
      --counts_[kind];
      gait_ = static_cast<Gait>(kind);
      start_ = self_.emplace(arena_, Gait::walks, Random(random()())).position();
      other_.emplace(arena_, gait_, Random(random()()));
      episode_.publish({begun_++});
      return true;
    }
    return false;
  }

  std::array<int, 3> counts_{200, 150, 50};  ///< Of episodes left, for each gait.
  int steps_ = 100;
  Output<Episode> episode_;
  Output<Pose> pose_;
  Output<Odometry> odometry_;
  Timer clock_;
  std::optional<Walker> self_;
  Point start_;
  Gait gait_ = Gait::stands;
  std::size_t turns_ = 0;
  int begun_ = 0;
  int step_ = 0;
};

class RobotArena : public Scene {
 public:
  void declare(Declaration& self) override {
    self.about("The arena around a simulated robot, which carries the camera and is given goals.");
    Scene::declare(self);
    self.option("other", gait_, "How the other agent moves");
    self.input("robot", robot_, "The robot's true pose");
    self.output("map", map_, "The floor, with the tables as obstacles");
    self.output("goal", goal_, "A new place to go, whenever the robot is near the last");
    self.timer(clock_, &RobotArena::step);
  }

  void start() override {
    other_.emplace(arena_, gait_, Random(random()()));
    map_.publish(floor_plan(arena_, Surround::landmarks));
    // Just after the robot's own sensors, so that an image comes with a fresh heading.
    clock_.after(Duration(1));
  }

 private:
  void step() {
    clock_.after(period_);
    if (!robot_) return;
    photograph(robot_->pose, gait_, 0);
    const bool has_arrived = distance(robot_->pose.position(), target_) < 1.5 * arena_.pace();
    if (!has_arrived && now() < give_up_at_) return;
    target_ = arena_.anywhere(random());
    give_up_at_ = now() + 50 * period_;
    goal_.publish({{target_}});
  }

  Gait gait_ = Gait::walks;
  Stamped<Odometry> robot_;
  Output<OccupancyMap> map_;
  Output<Goal> goal_;
  Timer clock_;
  Point target_;
  Time give_up_at_{};
};

}  // namespace

void add_arena_worlds(Registry& registry) {
  registry.add<RobotArena>("world.arena");
  registry.add<Episodes>("world.arena_episodes");
  add_superposition_score(registry);
}

}  // namespace attune
