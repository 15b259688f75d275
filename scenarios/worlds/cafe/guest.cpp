#include <algorithm>
#include <deque>

#include "attune/formats/words.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/speech.hpp"
#include "legs.hpp"
#include "mouth.hpp"
#include "worlds/spots.hpp"

namespace attune {
namespace {

constexpr Duration tick = 100ms;
constexpr double robot_berth = 0.3;  // m, from their body to the robot's middle
constexpr double seat_berth = 1.7;   // m, from a seat to each marked place
constexpr double least_walk = 2.5;   // m

/// First they tour the stations and talk about what is near. Then they want one thing after
/// another, and either ask for it or set off to get it. They know only what the robot says and
/// does.
class Guest : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("A cafe's guest, who talks about things, walks toward them, and asks for them.");
    self.option("visits", visits_left_, "To stations, before the errands").at_least(0);
    self.option("remarks", remarks_, "At each visit. Unless none, one follows each errand too")
        .at_least(0);
    self.option("errands", errands_left_, "How many before the run ends").at_least(0);
    self.option("walks", walk_share_, "The share of errands on which they set off, and do not ask")
        .between(0, 1);
    self.option("hurry", hurry_, "The chance that they are in a hurry on an errand").between(0, 1);
    self.option("radius", radius_, "Of their body").unit("m").above(0);
    self.option("speed", speed_, "Of their walk, give or take 15%").unit("m/s").between(0.05, 2);
    self.option("nearby", nearby_, "They talk about things this near").unit("m").above(0);
    self.option("patience", patience_, "With a robot that neither moves nor speaks").at_least(1);
    self.option("repeats", repeats_, "How often they then ask again").at_least(0);
    self.option("time_limit", time_limit_, "Of an errand").above(0);
    idiom_.declare(self);
    self.input("map", map_, "The floor");
    self.input("places", places_, "They take no seat near these");
    self.input("menu", menu_, "What is where, and what they call it");
    self.input("robot", &Guest::watch, "The robot's true motion");
    self.input("speaking", &Guest::take_speaking, "They let the robot finish").optional();
    self.input("heard", &Guest::listen, "What the robot says").optional();
    self.input("handed", &Guest::receive, "What the robot gives them").optional();
    self.output("spoken", spoken_, "For the room").truth();
    self.output("body", body_, "Where they are").truth();
    self.output("errands", errands_, "Each stage of each").truth();
    self.timer(clock_, &Guest::live);
    self.view("Map", figure_);
  }

  void prepare() override {
    if (idiom_.requests.empty())
      throw InputError({}, "the guest has no way to ask", "Give 'requests' a phrase.");
  }

  void start() override { clock_.every(tick); }

 private:
  enum class Phase : std::uint8_t { touring, resting, walking, waiting };

  void live() {
    if (!map_ || !menu_ || !places_) return;
    if (!legs_) come_in();
    legs().step(tick, robot_);
    body_.publish({{{legs().position(), legs().velocity(), radius_}}});
    show();
    if (phase_ == Phase::walking && legs().behind() >= legs().ahead()) pass_half_way();
    if (is_robot_speaking_) robot_acted_ = now();
    if (is_robot_speaking_ || now() < quiet_until_) return;
    if (!lines_.empty()) return speak_next();
    switch (phase_) {
      case Phase::touring:
        return tour();
      case Phase::resting:
        return rest();
      case Phase::walking:
        if (!legs().is_walking()) close(ErrandStage::unserved);  // They have helped themselves.
        return;
      case Phase::waiting:
        return wait();
    }
  }

  void come_in() {
    mouth_.emplace(idiom_, *menu_, random().fork("mouth"));
    legs_.emplace(*map_, radius_ + robot_berth, random().fork("legs"));
    legs().stand_at(any_seat());
  }

  void tour() {
    if (legs().is_walking()) return;
    if (remarks_left_ > 0) {
      --remarks_left_;
      remark();
    } else if (visits_left_ > 0) {
      --visits_left_;
      remarks_left_ = remarks_;
      const Point station = next_of(tour_, 0).station.position;
      walk_to(any_spot([&](Point spot) { return distance(spot, station) < 0.8 * nearby_; }));
    } else {
      sit_down();
    }
  }

  void rest() {
    if (legs().is_walking()) rested_from_ = now();
    const bool is_robot_free = now() - robot_acted_ > 2s || now() - rested_from_ > time_limit_;
    if (now() - rested_from_ < 3s || !is_robot_free) return;
    if (remarks_left_ > 0) {
      --remarks_left_;
      remark();
    } else if (errands_left_ > 0) {
      --errands_left_;
      open_errand();
    } else {
      finish();
    }
  }

  void wait() {
    const bool is_ignored = now() - std::max(robot_acted_, quiet_until_) > patience_;
    if (now() - opened_at_ > time_limit_ || (is_ignored && repeats_left_-- == 0)) {
      close(ErrandStage::unserved);
    } else if (is_ignored) {
      ask();
    }
  }

  void open_errand() {
    walks_due_ += walk_share_;
    const bool walks = walks_due_ >= 1;
    errand_ = {.ware = next_of(wishes_, walks ? least_walk : 0),
               .is_hurried = random().chance(hurry_)};
    opened_at_ = now();
    repeats_left_ = repeats_;
    is_before_half_way_ = walks;
    phase_ = walks ? Phase::walking : Phase::waiting;
    if (walks) {
      --walks_due_;
      walk_to(errand_.ware.station.position);
    } else {
      ask();
    }
    report(walks ? ErrandStage::sets_off : ErrandStage::asks);
  }

  void pass_half_way() {
    if (std::exchange(is_before_half_way_, false)) report(ErrandStage::half_way);
  }

  void close(ErrandStage outcome) {
    pass_half_way();
    report(outcome);
    errand_ = {};
    lines_.clear();
    remarks_left_ = std::min(remarks_, 1);
    if (phase_ == Phase::walking) sit_down();
    phase_ = Phase::resting;
    rested_from_ = now();
  }

  void report(ErrandStage stage) {
    errand_.stage = stage;
    errand_.walk_left = phase_ == Phase::walking ? legs().time_left() : Duration{};
    errands_.publish(errand_);
  }

  /// To a question they say yes if it names what they want. If it names something else, they say
  /// no, and then what they do want.
  void listen(const Speech& robot) {
    if (!legs_ || !robot.text.ends_with('?')) return;
    const std::string question = " " + join(words_of(robot.text), " ") + " ";
    const bool is_right = std::ranges::any_of(errand_.ware.words, [&](const std::string& word) {
      return question.contains(" " + fold_case(word) + " ");
    });
    quiet_until_ = std::max(quiet_until_, now() + from_seconds(random().uniform(0.3, 0.6)));
    const bool was_about_to_ask = !lines_.empty();
    lines_ = {mouth().answer(is_right, errand_.is_hurried)};
    if (phase_ == Phase::walking) {
      pass_half_way();
      if (is_right) report(ErrandStage::offered);
      sit_down();
      phase_ = Phase::waiting;
    }
    if (phase_ == Phase::waiting && !is_right && (was_about_to_ask || repeats_left_ > 0)) {
      if (!was_about_to_ask) --repeats_left_;
      ask();
    }
  }

  void receive(const Percept& thing) {
    if (phase_ != Phase::walking && phase_ != Phase::waiting) return;
    close(thing.name == errand_.ware.thing ? ErrandStage::served : ErrandStage::wrong_thing);
  }

  void watch(const Odometry& robot) {
    robot_ = robot.pose.position();
    if (robot.forward != 0 || robot.turn != 0) robot_acted_ = now();
  }

  void take_speaking(const Speaking& speaking) { is_robot_speaking_ = speaking.active; }

  void ask() { lines_.push_back(mouth().ask_for(errand_.ware, errand_.is_hurried)); }

  void remark() {
    std::vector<Ware> near = menu_->wares;
    std::erase_if(near, [&](const Ware& ware) {
      return distance(ware.station.position, legs().position()) > nearby_;
    });
    if (!near.empty()) lines_.push_back(mouth().remark_on(near));
  }

  void speak_next() {
    quiet_until_ = now() + lines_.front().sound.duration() + 1700ms;
    spoken_.publish(std::move(lines_.front()));
    lines_.pop_front();
  }

  /// The wares come round in shuffled turns. It takes the next that is this far away, if any is.
  Ware next_of(std::vector<Ware>& turn, double least_distance) {
    const auto is_far = [&](const Ware& ware) {
      return distance(ware.station.position, legs().position()) >= least_distance;
    };
    if (std::ranges::none_of(turn, is_far)) {
      turn = menu_->wares;
      random().shuffle(turn);
    }
    auto next = std::ranges::find_if(turn, is_far);
    if (next == turn.end()) next = turn.begin();
    const Ware ware = *next;
    turn.erase(next);
    return ware;
  }

  void sit_down() {
    walk_to(any_seat());
    phase_ = Phase::resting;
  }

  void walk_to(Point goal) { legs().walk_to(goal, speed_ * random().uniform(0.85, 1.15), robot_); }

  Point any_seat() {
    return any_spot([&](Point spot) {
      return std::ranges::all_of(places_->places, [&](const Place& place) {
        return distance(place.position, spot) > seat_berth;
      });
    });
  }

  Point any_spot(const std::function<bool(Point)>& suits) {
    const auto is_free = [&](Point spot) {
      return suits(spot) && distance(spot, robot_) > radius_ + 2 * robot_berth &&
             legs().can_stand_at(spot);
    };
    if (const auto spot = draw_spot(*map_, random(), is_free)) return *spot;
    throw InputError({}, "the guest finds nowhere to stand", "Give the hall more free floor.");
  }

  void show() {
    if (!figure_.due()) return;
    const Point at = legs().position();
    const std::string& wish = errand_.ware.thing;
    figure_.draw({{.points = {{at.x, at.y}}, .radius = radius_, .colour = "#748ffc55"},
                  {.points = {{at.x, at.y}},
                   .label = wish.empty() ? "guest" : "wants the " + wish,
                   .colour = "#364fc7"}});
  }

  Legs& legs() { return legs_.value(); }
  Mouth& mouth() { return mouth_.value(); }

  int visits_left_ = 18;
  int remarks_ = 4;
  int errands_left_ = 12;
  double walk_share_ = 0.5;
  double hurry_ = 0.5;
  double radius_ = 0.6;
  double speed_ = 0.4;
  double nearby_ = 2.2;
  Duration patience_ = 5s;
  int repeats_ = 2;
  Duration time_limit_ = 90s;
  Idiom idiom_;

  Stamped<OccupancyMap> map_;
  Stamped<Places> places_;
  Stamped<Menu> menu_;
  Output<Spoken> spoken_;
  Output<People> body_;
  Output<Errand> errands_;
  Timer clock_;
  MapLayer figure_;

  std::optional<Legs> legs_;
  std::optional<Mouth> mouth_;
  Phase phase_ = Phase::touring;
  std::vector<Ware> tour_;
  std::vector<Ware> wishes_;
  std::deque<Spoken> lines_;
  Errand errand_;
  double walks_due_ = 0;
  int remarks_left_ = 0;
  int repeats_left_ = 0;
  bool is_before_half_way_ = false;
  Time quiet_until_{};
  Time rested_from_{};
  Time opened_at_{};

  Point robot_;
  bool is_robot_speaking_ = false;
  Time robot_acted_{};
};

}  // namespace

std::unique_ptr<Component> make_guest() { return std::make_unique<Guest>(); }

}  // namespace attune
