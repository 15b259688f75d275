#include <algorithm>
#include <map>

#include "attune/messages/dialogue.hpp"
#include "attune/messages/map.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/things.hpp"
#include "attune/model.hpp"
#include "components.hpp"

namespace attune {
namespace {

constexpr double forgotten_below = 1e-6;

/// A running mean of what is detected at one place, so that a detector's slips are outvoted, and a
/// thing that has been moved is found anew.
struct Votes {
  std::string place;
  std::map<std::string, double> shares;

  void count(const std::string& thing, double rate) {
    for (auto& [name, share] : shares) share *= 1 - rate;
    std::erase_if(shares, [](const auto& old) { return old.second < forgotten_below; });
    shares[thing] += rate;
  }

  /// The thing with over half of them, or none.
  std::string winner() const {
    const auto found = std::ranges::find_if(shares, [](const auto& s) { return s.second > 0.5; });
    return found == shares.end() ? "" : found->first;
  }
};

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

  void start() override { publish_facts(); }

  void save_state(Model& state) const override {
    std::vector<std::string> places;
    std::vector<std::string> things;
    std::vector<double> shares;
    for (const Votes& votes : votes_) {
      state.facts["things"][votes.place] = votes.winner();
      for (const auto& [thing, share] : votes.shares) {
        places.push_back(votes.place);
        things.push_back(thing);
        shares.push_back(share);
      }
    }
    state.put_texts("places", places);
    state.put_texts("things", things);
    state.put("shares", shares);
  }

  void restore_state(const Model& state) override {
    const auto places = state.get_texts("places");
    const auto things = state.get_texts("things");
    const auto shares = state.get<double>("shares", {places.size()});
    state.require(things.size() == places.size(), "its things and places do not pair up");
    for (std::size_t i = 0; i < places.size(); ++i)
      look_at(places[i]).shares[things[i]] = shares[i];
  }

 private:
  void take(const Detections& seen) {
    Percepts in_view;
    for (const auto& [name, probability, position] : seen.detections) {
      if (!(probability > 0 && probability <= 1)) continue;
      std::string known;
      if (const Place* place = place_near(position)) {
        Votes& votes = look_at(place->name);
        votes.count(name, probability / memory_);
        known = votes.winner();  // It is surer than one look can be.
      }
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

  Votes& look_at(const std::string& place) {
    const auto found = std::ranges::find(votes_, place, &Votes::place);
    if (found == votes_.end()) return votes_.emplace_back(Votes{place});
    std::rotate(found, found + 1, votes_.end());
    return votes_.back();
  }

  void publish_facts() {
    std::map<std::string, std::string> facts;
    for (const Votes& votes : votes_) {
      const std::string thing = votes.winner();
      if (thing.empty()) continue;
      facts["thing at " + votes.place] = thing;
      facts["place of " + thing] = votes.place;
    }
    for (const Belief& fact : changed_beliefs(published_, facts)) facts_.publish(fact);
    published_ = std::move(facts);
  }

  double reach_ = 0.6;
  double memory_ = 8;
  Stamped<Places> places_;
  Output<Percepts> percepts_;
  Output<Belief> facts_;
  std::vector<Votes> votes_;  ///< With the place that was seen last at the end, so that it wins.
  std::map<std::string, std::string> published_;
};

}  // namespace

std::unique_ptr<Component> make_things() { return std::make_unique<Things>(); }

}  // namespace attune
