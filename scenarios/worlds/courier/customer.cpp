#include <algorithm>

#include "attune/messages/speech.hpp"
#include "components.hpp"
#include "worlds/room/repertoire.hpp"

namespace attune {
namespace {

/// A person who sends the robot from place to place. They repeat themselves if it does nothing,
/// but never correct it: a robot that sets off for the wrong place has failed the order.
class Customer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "A person who names places, answers the robot's questions, and sometimes calls stop.");
    self.option("speech", speech_file_,
                "The room's clip list or list of words, to know what can be said")
        .required();
    self.option("orders", orders_left_, "How many to give before the run ends").at_least(1);
    self.option("repeats", repeats_, "How often they say it again if the robot does not react")
        .at_least(0);
    self.option("patience", patience_, "How long they wait for it to react").at_least(1);
    self.option("trip_limit", trip_limit_, "How long they wait for it to arrive").above(0);
    self.option("stop_chance", stop_chance_,
                "Of calling stop during a trip, if they have that word")
        .between(0, 1);
    self.input("places", places_, "What they may name");
    self.input("robot", &Customer::watch, "The robot's true motion");
    self.input("heard", &Customer::listen, "What the robot says");
    self.output("speech", speech_, "For the room");
    self.output("orders", orders_, "What they mean, for the scorer").truth();
    self.timer(timer_, &Customer::act);
  }

  void prepare() override { repertoire_ = Repertoire(speech_file_); }
  void start() override { timer_.after(1s); }

 private:
  enum class Phase : std::uint8_t { between_orders, ordering, watching, stopping, stopped };

  /// The timer has run out.
  void act() {
    const bool may_repeat = said_ <= repeats_;
    if (phase_ == Phase::between_orders) {
      give_order();
    } else if (phase_ == Phase::ordering && may_repeat) {
      name_place(OrderKind::repeated);
    } else if (phase_ == Phase::stopping && may_repeat) {
      call_stop();
    } else if (phase_ == Phase::stopping) {
      enter(Phase::watching, trip_limit_);
    } else if (phase_ == Phase::stopped) {
      said_ = 0;
      name_place(OrderKind::resumed);
    } else {
      close_order();
    }
  }

  void enter(Phase phase, Duration wait) {
    phase_ = phase;
    timer_.after(wait);
  }

  void give_order() {
    if (orders_left_-- == 0) {
      finish();
      return;
    }
    if (!places_ || places_->places.empty())
      throw InputError({}, "the customer knows no place to name", "Give 'places' at least one.");
    std::vector<Place> elsewhere = places_->places;
    std::erase_if(elsewhere,
                  [&](const Place& place) { return distance(place.position, position_) < 1; });
    if (elsewhere.empty()) elsewhere = places_->places;
    place_ = elsewhere[random().index(elsewhere.size())];
    will_stop_ = random().chance(stop_chance_) && repertoire_.has("stop");
    said_ = 0;
    name_place(OrderKind::fresh);
  }

  void name_place(OrderKind kind) {
    ++said_;
    orders_.publish({kind, place_});
    speech_.publish({place_.name});
    enter(Phase::ordering, patience_);
  }

  void call_stop() {
    ++said_;
    orders_.publish({OrderKind::stop, place_});
    speech_.publish({"stop"});
    enter(Phase::stopping, 2500ms);
  }

  void close_order() {
    orders_.publish({OrderKind::done, place_});
    enter(Phase::between_orders, from_seconds(random().uniform(1, 2)));
  }

  void watch(const Odometry& robot) {
    position_ = robot.pose.position();
    if (!is_at_rest(robot)) last_moved_ = now();
    if (phase_ == Phase::ordering && !is_at_rest(robot)) {
      set_off_ = now();
      enter(Phase::watching, trip_limit_);
    } else if (phase_ == Phase::stopping && is_at_rest(robot)) {
      enter(Phase::stopped, 3s);
    } else if (phase_ == Phase::watching && now() - last_moved_ > 2s) {
      close_order();
    } else if (phase_ == Phase::watching && will_stop_ && now() - set_off_ > 4s &&
               distance(position_, place_.position) > 3) {
      will_stop_ = false;
      said_ = 0;
      call_stop();
    }
  }

  void listen(const Speech& robot) {
    if (phase_ != Phase::ordering) return;
    const std::string text = fold_case(robot.text);
    if (text.ends_with('?') && repertoire_.has("yes") && repertoire_.has("no")) {
      speech_.publish({text.ends_with(" " + fold_case(place_.name) + "?") ? "yes" : "no"});
      timer_.after(2 * patience_);  // Long enough for the robot to ask again.
    } else {
      timer_.after(1s);  // It spoke and stayed put, so it has not understood.
    }
  }

  std::filesystem::path speech_file_;
  int orders_left_ = 24;
  int repeats_ = 2;
  Duration patience_ = 4s;
  Duration trip_limit_ = 900s;
  double stop_chance_ = 0.2;

  Stamped<Places> places_;
  Output<Speech> speech_;
  Output<Order> orders_;
  Timer timer_;

  Repertoire repertoire_;
  Phase phase_ = Phase::between_orders;
  Place place_;
  Point position_;
  int said_ = 0;
  bool will_stop_ = false;
  Time set_off_{};
  Time last_moved_{};
};

}  // namespace

std::unique_ptr<Component> make_customer() { return std::make_unique<Customer>(); }

}  // namespace attune
