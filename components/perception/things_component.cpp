#include <algorithm>
#include <map>

#include "attune/messages/dialogue.hpp"
#include "attune/messages/map.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/things.hpp"
#include "components.hpp"

namespace attune {
namespace {

/// Each place keeps a running mean of what is detected there, so that a detector's slips are
/// outvoted, and a thing that has been moved is found anew.
class Things : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Remembers which thing is at which place, from noisy detections.");
    self.option("reach", reach_, "A detection belongs to the nearest place within this")
        .unit("m")
        .above(0);
    self.option("memory", memory_, "About how many of a place's latest detections count")
        .between(1, 1000);
    self.input("detections", &Things::take, "From a detector");
    self.input("places", places_, "Where things may be");
    self.output("percepts", percepts_, "The things in view, for a word learner");
    self.output("facts", facts_,
                "'thing at PLACE' and 'place of THING', on each change; empty if no longer known");
  }

 private:
  static constexpr double forgotten_below = 0.01;

  void take(const Detections& seen) {
    Percepts in_view;
    for (const auto& [name, probability, position] : seen.detections) {
      if (!(probability > 0 && probability <= 1)) continue;
      const Place* place = place_near(position);
      if (place != nullptr) count(shares_[place->name], name, probability);
      // What stands at a place is better known than one look can tell.
      const std::string known = place != nullptr ? thing_at(place->name) : "";
      in_view.percepts.push_back({known.empty() ? name : known, probability});
    }
    if (in_view.percepts.empty()) return;
    percepts_.publish(std::move(in_view));
    publish_facts();
  }

  const Place* place_near(Point position) const {
    if (!places_ || places_->places.empty()) return nullptr;
    const auto away = [&](const Place& place) { return distance(place.position, position); };
    const Place& nearest = *std::ranges::min_element(places_->places, {}, away);
    return away(nearest) <= reach_ ? &nearest : nullptr;
  }

  void count(std::map<std::string, double>& shares, const std::string& thing, double weight) const {
    for (auto& [name, share] : shares) share *= 1 - weight / memory_;
    std::erase_if(shares, [&](const auto& old) { return old.second < forgotten_below / memory_; });
    shares[thing] += weight / memory_;
  }

  /// The thing with over half of the votes, or none.
  std::string thing_at(const std::string& place) const {
    for (const auto& [thing, share] : shares_.at(place)) {
      if (share > 0.5) return thing;
    }
    return "";
  }

  void publish_facts() {
    std::map<std::string, std::string> facts;
    for (const auto& [matter, value] : published_) facts[matter] = "";
    for (const auto& [place, shares] : shares_) {
      const std::string thing = thing_at(place);
      if (thing.empty()) continue;
      facts["thing at " + place] = thing;
      facts["place of " + thing] = place;
    }
    for (const auto& [matter, value] : facts) {
      if (published_[matter] != value) facts_.publish({matter, value});
    }
    published_ = std::move(facts);
  }

  double reach_ = 0.6;
  double memory_ = 8;
  Stamped<Places> places_;
  Output<Percepts> percepts_;
  Output<Belief> facts_;
  std::map<std::string, std::map<std::string, double>> shares_;  ///< By place, then by thing.
  std::map<std::string, std::string> published_;
};

}  // namespace

std::unique_ptr<Component> make_things() { return std::make_unique<Things>(); }

}  // namespace attune
