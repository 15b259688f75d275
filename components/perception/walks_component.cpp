#include <deque>

#include "attune/messages/intention.hpp"
#include "attune/messages/people.hpp"
#include "components.hpp"

namespace attune {
namespace {

class Walks : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Cuts a person's track into walks, and steadies it while they stand.");
    self.option("span", span_, "Over which a movement is measured").between(0.01, 60);
    self.option("stride", stride_,
                "Moving this far in a span begins a walk, and under half as far ends it")
        .unit("m")
        .above(0);
    self.option("margin", margin_, "Added to their radius, for the tracker's error")
        .unit("m")
        .at_least(0);
    self.input("people", &Walks::see, "From a tracker. It follows the first");
    self.output("samples", samples_, "Their x and y while they walk, from a span before it knew");
    self.output("steadied", steadied_, "That person: while they stand, at their mean place");
  }

 private:
  struct Sighting {
    Time time{};
    Point position;
  };

  void see(const People& seen) {
    if (seen.people.empty() || !is_finite(seen.people.front().position)) return;
    trail_.push_back({now(), seen.people.front().position});
    while (trail_.front().time < now() - span_) trail_.pop_front();
    const double moved = distance(trail_.front().position, trail_.back().position);
    if (is_walking_) {
      is_walking_ = moved >= stride_ / 2;
      if (is_walking_) publish(trail_.back(), false);
    } else if (moved >= stride_) {
      is_walking_ = true;
      for (const Sighting& sighting : trail_) publish(sighting, &sighting == &trail_.front());
    }
    steady(seen.people.front());
  }

  /// A robot that drives round someone sees them with another error from each side.
  void steady(Person person) {
    constexpr double longest_memory = 30;  // Sightings. So it still follows someone who shuffles.
    sightings_ = is_walking_ ? 0 : std::min(sightings_ + 1, longest_memory);
    if (!is_walking_) {
      place_ = place_ + (1 / sightings_) * (person.position - place_);
      person.position = place_;
      person.velocity = {};
    }
    person.radius += margin_;
    steadied_.publish({{person}});
  }

  void publish(const Sighting& sighting, bool begins) {
    samples_.publish({{sighting.position.x, sighting.position.y}, begins, sighting.time});
  }

  Duration span_ = 1500ms;
  double stride_ = 0.4;
  double margin_ = 0;
  Output<Sample> samples_;
  Output<People> steadied_;
  std::deque<Sighting> trail_;
  bool is_walking_ = false;
  Point place_;
  double sightings_ = 0;  ///< Since they last walked.
};

}  // namespace

std::unique_ptr<Component> make_walks() { return std::make_unique<Walks>(); }

}  // namespace attune
