#include "agreement.hpp"
#include "attune/component.hpp"
#include "state_cloud.hpp"
#include "view_atlas.hpp"

namespace attune {
namespace {

/// Views and states are costly, and their neighbours say much the same.
constexpr std::size_t sampled_one_in = 5;

class SuperpositionScore : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Scores where a network puts itself and the other, and the other's view and motion.");
    self.option("arena", arena_, "The floor and its furniture");
    self.option("placed", placed_, "The other's gait in the episodes where places and views count");
    self.input("truth", truth_, "From the arena");
    self.input("whereabouts", &SuperpositionScore::score,
               "The network's. It follows the next three");
    self.input("states", states_, "The network's. They are written to states.csv");
    self.input("own_view", own_view_, "As the network decodes it");
    self.input("other_view", other_view_, "As the network decodes it");
    self.input("untrained", &SuperpositionScore::score_untrained, "A control's whereabouts")
        .optional();
    self.input("unshared", &SuperpositionScore::score_unshared, "A control's whereabouts")
        .optional();
    self.metric("self_r2", metrics_.self, "R2 of its own position");
    self.metric("other_r2", metrics_.other,
                "R2 of the other's position, by the map fitted on self");
    self.metric("untrained_r2", metrics_.untrained,
                "The same for the untrained control, if linked");
    self.metric("unshared_r2", metrics_.unshared, "The same for unshared LSTMs, if linked");
    self.metric("view_r2", metrics_.view,
                "R2 of the place whose view is most like the decoded one");
    self.metric("motion_r", metrics_.circling, "Correlation with a circling partner's motion");
    self.metric("walking_motion_r", metrics_.walking, "The same for one that walks to goals");
    self.metric("view_error", metrics_.view_error, "Of the other's decoded view, from 0 to 1");
    self.metric("view_error_to_own", metrics_.view_error_to_own,
                "The same against the robot's own view. It should be larger");
    self.view("Map", estimates_);
    self.view("The other's view, decoded above real", views_);
    self.view("Error of the decoded view at each place", error_map_);
    self.view("Mean error of decoded against real views", comparison_);
    self.view("States on principal axes, coloured by place", cloud_);
    self.view("The other's motion, m/s", motion_);
  }

  void start() override {
    motion_.label({"true x", "generated x", "true y", "generated y"}, "step");
  }

  void stop() override {
    const double samples = std::max(1.0, static_cast<double>(samples_.size()));
    metrics_ = {self_.r2(),
                other_.r2(),
                untrained_.r2(),
                unshared_.r2(),
                viewed_.r2(),
                circling_.correlation(),
                walking_.correlation(),
                view_errors_[3] / samples,
                view_errors_[2] / samples};
    write_states(samples_, result_file("states.csv"));
    show_summary();
  }

 private:
  bool counts() const { return truth_ && truth_->gait == placed_; }

  void score_untrained(const Whereabouts& found) {
    if (counts()) untrained_.add(found.other, truth_->whereabouts.other);
  }
  void score_unshared(const Whereabouts& found) {
    if (counts()) unshared_.add(found.other, truth_->whereabouts.other);
  }

  void score(const Whereabouts& found) {
    if (!truth_) return;
    const Whereabouts& real = truth_->whereabouts;
    if (truth_->gait != Gait::stands) {
      (truth_->gait == Gait::circles ? circling_ : walking_)
          .add(found.other_velocity, real.other_velocity);
    }
    // A longer stretch would be too dense to read.
    if (constexpr int shown = 200; truth_->gait != Gait::stands && ++steps_ <= shown) {
      motion_.add_at(static_cast<double>(steps_), {real.other_velocity.x, found.other_velocity.x,
                                                   real.other_velocity.y, found.other_velocity.y});
    }
    if (estimates_.due()) {
      estimates_.draw({{.points = {{found.own.x, found.own.y}, {found.other.x, found.other.y}},
                        .colour = "#1c7ed6"}});
    }
    if (!counts()) return;
    self_.add(found.own, real.own);
    other_.add(found.other, real.other);
    if (counted_++ % sampled_one_in != 0 || !states_ || !own_view_ || !other_view_) return;
    samples_.push_back({*truth_, *states_});
    score_views(real);
  }

  void score_views(const Whereabouts& real) {
    if (!atlas_) atlas_.emplace(arena_, *other_view_);
    const std::vector<float> errors = atlas_->differences(*other_view_);
    const auto [least, most] = std::ranges::minmax_element(errors);
    viewed_.add(atlas_->place_of(least - errors.begin()), real.other);

    const std::array real_views{atlas_->view_from(real.own), atlas_->view_from(real.other)};
    for (std::size_t i = 0; i < view_errors_.size(); ++i)
      view_errors_[i] += difference(i < 2 ? *own_view_ : *other_view_, real_views[i % 2]);
    if (error_map_.due()) error_map_.show({ViewAtlas::side, errors, *least, *most});
    if (!views_.due()) return;
    std::vector<std::uint8_t> both = other_view_->rgb;
    both.append_range(real_views[1].rgb);
    views_.show(other_view_->width, both);
  }

  void show_summary() {
    if (samples_.empty()) return;
    std::array<float, 4> means{};
    for (std::size_t i = 0; i < means.size(); ++i)
      means[i] = static_cast<float>(view_errors_[i] / static_cast<double>(samples_.size()));
    comparison_.show({2,
                      means,
                      0,
                      std::ranges::max(means),
                      {"process 1", "process 2"},
                      {"own view", "other's view"}});
    cloud_.draw(state_cloud(samples_, arena_.size));
  }

  struct Metrics {
    double self = 0;
    double other = 0;
    double untrained = 0;
    double unshared = 0;
    double view = 0;
    double circling = 0;
    double walking = 0;
    double view_error = 0;
    double view_error_to_own = 0;
  };

  Arena arena_;
  Gait placed_ = Gait::stands;
  Stamped<ArenaTruth> truth_;
  Stamped<ProcessStates> states_;
  Stamped<Image> own_view_;
  Stamped<Image> other_view_;
  MapLayer estimates_;
  Picture views_;
  HeatMap error_map_;
  HeatMap comparison_;
  MapLayer cloud_;
  Curves motion_;

  Agreement self_;
  Agreement other_;
  Agreement untrained_;
  Agreement unshared_;
  Agreement viewed_;
  Agreement circling_;
  Agreement walking_;
  std::optional<ViewAtlas> atlas_;
  std::array<double, 4> view_errors_{};  ///< Each process's decoded view against each real one.
  std::vector<StateSample> samples_;
  std::size_t counted_ = 0;
  std::int64_t steps_ = 0;
  Metrics metrics_;
};

}  // namespace

void add_superposition_score(Registry& registry) {
  registry.add<SuperpositionScore>("score.superposition");
}

}  // namespace attune
