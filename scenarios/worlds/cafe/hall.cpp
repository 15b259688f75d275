#include <algorithm>
#include <array>
#include <utility>

#include "attune/messages/motion.hpp"
#include "attune/messages/people.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/things.hpp"
#include "attune/superposition.hpp"
#include "components.hpp"
#include "scenery.hpp"

namespace attune {
namespace {

/// Shapes, so that no one takes them for the guest's words.
constexpr std::array things{"ball", "cone", "cube", "disc", "ring", "rod", "star", "wedge"};

class Hall : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("A cafe's hall: its floor, the things at its stations, and the robot's sensors.");
    self.option("arena", arena_, "The floor and its tables");
    self.option("stations", stations_, "Where things are kept, as name: [x, y]").required();
    self.option("dock", dock_, "Where the robot waits").required();
    self.option("words", words_, "For each thing, its synonyms. Which thing gets which is drawn")
        .required();
    self.option("menu_seed", menu_seed_,
                "Draws the words' meanings and the things' places; by default the run's seed does");
    self.option("period", period_, "Between images, and between detections").at_least(0.01);
    self.option("near_guest", near_guest_, "Things this near the guest are detected").unit("m");
    self.option("near_robot", near_robot_, "And those this near the robot").unit("m");
    self.option("misses", misses_, "The chance that a thing goes undetected").between(0, 1);
    self.option("slips", slips_, "The chance that it is taken for any thing").between(0, 1);
    self.option("position_noise", position_noise_, "Standard deviation of a detection, each axis")
        .unit("m")
        .at_least(0);
    self.option("robot_reach", robot_reach_, "From its middle to a station that it takes from")
        .unit("m")
        .above(0);
    self.option("guest_reach", guest_reach_, "From their body to the middle of a robot that gives")
        .unit("m")
        .above(0);
    self.input("robot", robot_, "The robot's true pose");
    self.input("guest", guest_, "Where the guest truly is");
    self.input("actions", &Hall::act, "The robot's: take a thing, or give it").optional();
    self.output("map", map_, "The floor plan");
    self.output("places", places_, "The stations and the dock, as marked on the plan");
    self.output("image", image_, "The panorama");
    self.output("detections", detections_, "Of things near the guest or the robot");
    self.output("menu", menu_output_, "What is where, and what it is called").truth();
    self.output("handed", handed_, "The thing that the guest has just been given").truth();
    self.timer(clock_, &Hall::sense);
    self.view("Map", scenery_);
  }

  void prepare() override {
    if (stations_.size() < 2 || stations_.size() > things.size())
      throw InputError({}, "a hall has from 2 to 8 stations", "Add or remove some.");
    if (words_.size() != stations_.size() ||
        std::ranges::any_of(words_, &std::vector<std::string>::empty)) {
      throw InputError({}, "the 'words' are not one list for each station",
                       "Give each thing a list of one or more words.");
    }
  }

  void start() override {
    draw_menu(menu_seed_ ? Random(*menu_seed_) : random().fork("menu"));
    Places marked{{{"dock", {dock_[0], dock_[1]}}}};
    for (const Ware& ware : menu_.wares) marked.places.push_back(ware.station);
    map_.publish(floor_plan(arena_, Surround::wall));
    places_.publish(marked);
    menu_output_.publish(menu_);
    scenery_.draw(scenery(arena_, menu_, marked.places.front()));
    camera_.emplace(arena_, 64, 16);
    // Just after the robot's own sensors, so that an image comes with a fresh heading.
    clock_.after(Duration(1));
  }

 private:
  void draw_menu(Random chance) {
    std::vector<std::string> kept(things.begin(), things.begin() + std::ssize(stations_));
    chance.shuffle(kept);
    chance.shuffle(words_);
    for (const auto& [name, at] : stations_) {
      const std::size_t i = menu_.wares.size();
      menu_.wares.push_back({kept[i], {name, {at[0], at[1]}}, words_[i]});
    }
  }

  void sense() {
    clock_.after(period_);
    if (!robot_ || !guest_ || guest_->people.empty()) return;
    const Point guest = guest_->people.front().position;
    image_.publish(camera_->photograph(robot_->pose, guest));
    Detections found;
    for (const auto& [thing, station, words] : menu_.wares) {
      const bool is_near = distance(station.position, guest) < near_guest_ ||
                           distance(station.position, robot_->pose.position()) < near_robot_;
      if (!is_near || random().chance(misses_)) continue;
      found.detections.push_back(
          {random().chance(slips_) ? things.at(random().index(stations_.size())) : thing,
           random().uniform(0.7, 1),
           {random().normal(station.position.x, position_noise_),
            random().normal(station.position.y, position_noise_)}});
    }
    detections_.publish(std::move(found));
  }

  /// An action that is out of reach does nothing. Stations never run out.
  void act(const Action& action) {
    if (!robot_ || !guest_ || guest_->people.empty()) return;
    const Point robot = robot_->pose.position();
    if (action.name == "take") {
      const auto ware = std::ranges::find(menu_.wares, action.object, &Ware::thing);
      const bool is_there =
          ware != menu_.wares.end() && distance(ware->station.position, robot) <= robot_reach_;
      carried_ = is_there ? ware->thing : "";
    } else if (action.name == "give") {
      const Person& guest = guest_->people.front();
      if (carried_.empty() || distance(guest.position, robot) > guest.radius + guest_reach_) return;
      handed_.publish({std::exchange(carried_, {})});
    } else {
      throw InputError({}, "the robot cannot '" + action.name + "'",
                       suggest(action.name, {"take", "give"}));
    }
  }

  Arena arena_;
  std::map<std::string, std::array<double, 2>> stations_;
  std::array<double, 2> dock_{};
  std::vector<std::vector<std::string>> words_;
  std::optional<std::uint64_t> menu_seed_;
  Duration period_ = 500ms;
  double near_guest_ = 2.3;
  double near_robot_ = 0.8;
  double misses_ = 0.2;
  double slips_ = 0.05;
  double position_noise_ = 0.15;
  double robot_reach_ = 0.4;
  double guest_reach_ = 1.2;

  Stamped<Odometry> robot_;
  Stamped<People> guest_;
  Output<OccupancyMap> map_;
  Output<Places> places_;
  Output<Image> image_;
  Output<Detections> detections_;
  Output<Menu> menu_output_;
  Output<Percept> handed_;
  Timer clock_;
  MapLayer scenery_;

  Menu menu_;
  std::optional<PanoramicCamera> camera_;
  std::string carried_;
};

}  // namespace

std::unique_ptr<Component> make_hall() { return std::make_unique<Hall>(); }

}  // namespace attune
