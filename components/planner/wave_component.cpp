#include "answers.hpp"
#include "components.hpp"
#include "give_way.hpp"
#include "paper/paper_run.hpp"
#include "plan_views.hpp"

namespace attune::planner {
namespace {

ATTUNE_CHOICE(Network, front, izhikevich, heterogeneous);

class WaveComponent : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Plans paths on a floor map, with a front of spikes that guides a bump of activity.");
    options_.declare(self);
    give_way_.declare(self);
    self.option("network", network_,
                "One front with delays, or the published sheets with like or varied neurons");
    self.option("step_limit", step_limit_,
                "Milliseconds for the published sheets. By default 300, and 12 a cell of the way")
        .at_least(1);
    self.preset("paper", "The network of Powell 2022, which may pass through walls",
                [this] { network_ = Network::izhikevich; });
    self.option("patience", patience_, "How long a goal waits for a map and a usable pose")
        .at_least(0);
    self.option("arrival_radius", arrival_radius_, "Replanning ends this near the goal")
        .unit("m")
        .at_least(0);
    self.input("map", &WaveComponent::on_map, "The floor");
    self.input("pose", &WaveComponent::on_pose, "Where the robot is").optional();
    self.input("goal", &WaveComponent::on_goal, "Where to go").optional();
    self.input("blocked", &WaveComponent::on_blocked, "Regions to stay out of").optional();
    self.input("people", &WaveComponent::on_people, "People to keep clear of").optional();
    self.input("fleet_goal", &WaveComponent::on_fleet_goal, "Many starts for one wave").optional();
    self.output("path", path_,
                "An answer to each goal, and another when what is in the way changes");
    self.output("fleet_paths", fleet_paths_, "An answer to each fleet goal");
    self.output("spikes", spikes_, "Of the published excitatory sheet, each millisecond");
    self.timer(paper_clock_, &WaveComponent::step_paper_run);
    self.timer(deadline_, &WaveComponent::give_up);
    self.timer(animation_, &WaveComponent::animate);
    views_.declare(self);
  }

 private:
  void on_map(const Stamped<OccupancyMap>& map) {
    map_ = map.message;
    planner_.emplace(map_, options_);
    paper_clock_.cancel();
    replan();
  }

  void on_pose(const Pose& pose) {
    pose_ = pose;
    if (end_ && distance(pose.position(), *end_) <= arrival_radius_) drop_goal();
    if (plan_is_due_) plan();
  }

  void on_goal(const Goal& goal) {
    drop_goal();
    targets_ = goal.targets;
    if (targets_.empty()) {
      answer({PathStatus::cancelled});
      return;
    }
    deadline_.after(patience_);
    plan();
  }

  void on_blocked(const BlockedRegions& blocked) {
    regions_ = blocked.regions;
    views_.show_regions(regions_);
    replan();
  }

  void on_people(const People& seen) {
    if (people_.empty() && seen.people.empty()) return;
    people_ = seen.people;
    replan();
  }

  void on_fleet_goal(const FleetGoal& goal) {
    if (network_ != Network::front)
      throw InputError({}, "the published network has one bump",
                       "Use 'network: front' for a fleet.");
    FleetPaths answers{std::vector(goal.starts.size(), no_path(no_map))};
    if (planner_) {
      answers.paths = current_planner().plan_all(goal.starts, goal.targets);
      views_.show_wave(*map_, *planner_, {});
    }
    views_.show_paths(answers.paths);
    fleet_paths_.publish(std::move(answers));
  }

  void replan() {
    obstacles_changed_ = true;
    if (!targets_.empty() && !paper_clock_.running()) plan();
  }

  void plan() {
    plan_is_due_ = !planner_ || !is_finite(pose_);
    if (plan_is_due_) return;
    const bool is_first_answer = deadline_.running();
    deadline_.cancel();
    Path path = current_planner().plan(pose_.position(), targets_);
    if (path.status == PathStatus::found && network_ != Network::front) {
      paper_run_.emplace(*planner_, path, targets_, step_limit_, network_ == Network::heterogeneous,
                         random());
      paper_clock_.every(1ms);
      return;
    }
    if (is_first_answer || now() - shown_at_ > 2s) show_wave();
    if (must_wait(path)) path = {PathStatus::waiting, {}, "someone is in the way"};
    if (is_first_answer || path.status == PathStatus::found || path.reason != last_reason_)
      answer(std::move(path));
  }

  /// People move on, so where only they are in the way it is too soon to give up.
  bool must_wait(Path& path) {
    if (people_.empty()) return false;
    if (path.status == PathStatus::found)
      return give_way_.is_needed(pose_, options_.robot_radius, path, people_);
    planner_->avoid(regions_);
    obstacles_changed_ = true;
    path = planner_->plan(pose_.position(), targets_);
    return path.status == PathStatus::found;
  }

  void step_paper_run() {
    std::optional<Path> path = paper_run_->step();
    spikes_.publish({paper_run_->network().spikes()});
    views_.show_network(*map_, paper_run_->network());
    if (!path) return;
    paper_clock_.cancel();
    answer(std::move(*path));
  }

  WavePlanner& current_planner() {
    if (std::exchange(obstacles_changed_, false))
      planner_->avoid(regions_, give_way_.worth_avoiding(pose_.position(), people_));
    return *planner_;
  }

  void give_up() {
    drop_goal();
    answer(no_path(planner_ ? "the robot's pose is not known" : no_map));
  }

  void drop_goal() {
    targets_.clear();
    end_.reset();
    plan_is_due_ = false;
    deadline_.cancel();
    paper_clock_.cancel();
  }

  void answer(Path path) {
    last_reason_ = path.reason;
    end_.reset();
    if (path.status == PathStatus::found) end_ = path.points.back();
    views_.show_paths({&path, 1});
    path_.publish(std::move(path));
  }

  void show_wave() {
    shown_at_ = now();
    if (views_.show_wave(*map_, *planner_, pose_.position()))
      animation_.every(PlanViews::frame_time);
  }

  void animate() {
    if (!views_.advance(*map_)) animation_.cancel();
  }

  static constexpr const char* no_map = "no map has come";

  WaveOptions options_;
  GiveWay give_way_;
  Network network_ = Network::front;
  std::optional<int> step_limit_;
  Duration patience_ = 250ms;
  double arrival_radius_ = 0.1;

  std::shared_ptr<const OccupancyMap> map_;
  std::optional<WavePlanner> planner_;
  std::vector<Region> regions_;
  std::vector<Person> people_;
  bool obstacles_changed_ = false;
  Pose pose_{NAN, NAN};
  std::vector<Point> targets_;
  std::optional<Point> end_;  ///< Of the path that the robot is following.
  bool plan_is_due_ = false;
  std::string last_reason_;
  std::optional<PaperRun> paper_run_;

  Output<Path> path_;
  Output<FleetPaths> fleet_paths_;
  Output<SheetSpikes> spikes_;
  Timer paper_clock_;
  Timer deadline_;
  Timer animation_;
  Time shown_at_{};
  PlanViews views_;
};

}  // namespace

std::unique_ptr<Component> make_wave() { return std::make_unique<WaveComponent>(); }

}  // namespace attune::planner
