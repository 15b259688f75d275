#include "attune/formats/queries.hpp"

#include "components.hpp"

namespace attune {
namespace {

class Queries : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Asks a planner each query of a file in turn, and then ends the run.");
    self.option("file", file_, "A MovingAI .scen, or a CSV with start_x, start_y, goal_x, goal_y")
        .required();
    self.option("pause", pause_, "After each answer, so that the report can show it").above(0);
    self.input("map", &Queries::begin, "The map that the queries are on");
    self.input("path", &Queries::take_answer, "The planner's answer");
    self.output("pose", pose_, "The start");
    self.output("goal", goal_, "The goal, just after its start");
    self.output("query", query_, "Both, with the optimum if the file has it").truth();
    self.timer(next_, &Queries::place);
    self.timer(asking_, &Queries::ask);
    self.view("Map", ends_);
  }

  void prepare() override { list_.emplace(file_); }

 private:
  void begin(const OccupancyMap& map) {
    queries_ = list_->on(map);
    place();
  }

  void place() {
    work().progress("Planning", static_cast<double>(asked_) / static_cast<double>(queries_.size()));
    if (asked_ == queries_.size()) {
      finish();
      return;
    }
    pose_.publish({queries_[asked_].start.x, queries_[asked_].start.y});
    asking_.after(1ms);
  }

  void ask() {
    const Query& query = queries_[asked_++];
    query_.publish(query);
    goal_.publish({{query.goal}});
    if (!ends_.due()) return;
    ends_.draw({{.points = {{query.start.x, query.start.y}}, .label = "start"},
                {.points = {{query.goal.x, query.goal.y}}, .label = "goal"}});
  }

  void take_answer(const Path& /*path*/) { next_.after(pause_); }

  std::filesystem::path file_;
  Duration pause_ = 1199ms;
  std::optional<QueryFile> list_;
  std::vector<Query> queries_;
  std::size_t asked_ = 0;

  Output<Pose> pose_;
  Output<Goal> goal_;
  Output<Query> query_;
  Timer next_;
  Timer asking_;
  MapLayer ends_;
};

}  // namespace

std::unique_ptr<Component> make_queries() { return std::make_unique<Queries>(); }

}  // namespace attune
