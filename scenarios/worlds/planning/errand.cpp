#include <array>

#include "attune/messages/planning.hpp"
#include "components.hpp"

namespace attune {
namespace {

using Pair = std::array<double, 2>;

std::vector<Point> points_of(const std::vector<Pair>& pairs) {
  std::vector<Point> points;
  for (const auto& [x, y] : pairs) points.push_back({x, y});
  return points;
}

struct Closure {
  std::vector<Pair> corners;
  double radius = 0;
  Duration from{};
  std::optional<Duration> until;

  void declare(Options& options) {
    options.option("corners", corners, "Of a polygon, or the middle of a disc").required();
    options.option("radius", radius, "Added all round").unit("m").at_least(0);
    options.option("from", from, "When it is blocked");
    options.option("until", until, "When it is released. By default, never");
  }
};

class Errand : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Sets one goal, and blocks and releases regions by a timetable.");
    self.option("goals", goals_, "Each [x, y]. The nearest will do").required();
    self.option("start", start_, "The pose to publish, where no robot gives one: [x, y]");
    self.option("closures", closures_, "Regions that are blocked for a time");
    self.output("pose", pose_, "The start, if there is one");
    self.output("goal", goal_, "Once, a millisecond into the run");
    self.output("blocked", blocked_, "On each change");
    self.timer(asking_, &Errand::ask);
    self.timer(timetable_, &Errand::block);
    self.view("Map", marks_);
  }

  void start() override {
    if (start_) pose_.publish({(*start_)[0], (*start_)[1]});
    if (!closures_.empty()) block();
    asking_.after(1ms);
    std::vector<MapLayer::Shape> marks;
    for (const Pair& goal : goals_) marks.push_back({.points = {goal}, .label = "goal"});
    marks_.draw(marks);
  }

 private:
  void ask() { goal_.publish({points_of(goals_)}); }

  void block() {
    BlockedRegions blocked;
    Time next = Time::max();
    for (const Closure& closure : closures_) {
      const Time until = closure.until.value_or(Time::max());
      if (closure.from <= now() && now() < until)
        blocked.regions.push_back({points_of(closure.corners), closure.radius});
      for (const Time change : {closure.from, until}) {
        if (change > now()) next = std::min(next, change);
      }
    }
    blocked_.publish(std::move(blocked));
    if (next != Time::max()) timetable_.after(next - now());
  }

  std::vector<Pair> goals_;
  std::optional<Pair> start_;
  std::vector<Closure> closures_;

  Output<Pose> pose_;
  Output<Goal> goal_;
  Output<BlockedRegions> blocked_;
  Timer asking_;
  Timer timetable_;
  MapLayer marks_;
};

}  // namespace

std::unique_ptr<Component> make_errand() { return std::make_unique<Errand>(); }

}  // namespace attune
