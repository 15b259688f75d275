#include <algorithm>

#include "attune/messages/map.hpp"
#include "attune/messages/planning.hpp"
#include "components.hpp"

namespace attune {
namespace {

/// A spike can cause another this far away, within this time.
constexpr int reach = 2;
constexpr Duration memory = 4ms;

/// A front that went through another would run toward that one's source. Its spikes would then have
/// no cause on the side of the source that they are nearest to.
class AnnihilationScore : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Checks that fronts of spikes from two goals end where they meet.");
    self.input("map", map_, "The floor");
    self.input("goal", goal_, "The two sources");
    self.input("spikes", &AnnihilationScore::watch, "The excitatory sheet's");
    self.metric("meeting_spikes", meeting_, "Spikes halfway between the sources");
    self.metric("inward_spikes", inward_, "Spikes that a front running toward a source set off");
  }

 private:
  void watch(const SheetSpikes& spikes) {
    if (!map_ || !goal_ || goal_->targets.size() != 2)
      throw InputError({}, "annihilation needs a map and two goals", "Link both, and give two.");
    const auto to_source = [&](int source, GridCell cell) {
      return distance(map_->to_grid(goal_->targets[source]), cell.centre());
    };
    const auto to_nearest = [&](GridCell cell) {
      return std::min(to_source(0, cell), to_source(1, cell));
    };
    for (const GridCell cell : spikes.cells) {
      if (std::abs(to_source(0, cell) - to_source(1, cell)) < 0.5) ++meeting_;
      const auto caused_it = [&](const Spike& earlier) {
        return std::abs(earlier.cell.x - cell.x) <= reach &&
               std::abs(earlier.cell.y - cell.y) <= reach &&
               to_nearest(earlier.cell) < to_nearest(cell);
      };
      if (to_nearest(cell) > 2 * reach && std::ranges::none_of(recent_, caused_it)) ++inward_;
    }
    std::erase_if(recent_, [&](const Spike& spike) { return now() - spike.time >= memory; });
    for (const GridCell cell : spikes.cells) recent_.push_back({cell, now()});
  }

  struct Spike {
    GridCell cell;
    Time time;
  };

  Stamped<OccupancyMap> map_;
  Stamped<Goal> goal_;
  std::vector<Spike> recent_;
  double meeting_ = 0;
  double inward_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_annihilation_score() {
  return std::make_unique<AnnihilationScore>();
}

}  // namespace attune
