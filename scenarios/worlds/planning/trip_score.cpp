#include <algorithm>

#include "attune/messages/motion.hpp"
#include "attune/messages/people.hpp"
#include "attune/messages/planning.hpp"
#include "components.hpp"

namespace attune {
namespace {

/// m/s. Closing on someone more slowly than this is standing still.
constexpr double creep = 0.01;

class TripScore : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Scores a robot's trip among people, and ends the run when it stands at its goal.");
    self.option("robot_radius", robot_radius_, "Of its body").unit("m").at_least(0);
    self.option("tolerance", tolerance_, "How near the goal it must stand").unit("m").above(0);
    self.input("goal", goal_, "Where it should go");
    self.input("robot", &TripScore::watch_robot, "Its true pose and speed");
    self.input("people", &TripScore::watch_people, "Where they truly are").optional();
    self.metric("arrived", arrived_, "1 if the robot reached its goal");
    self.metric("trip_s", seconds_, "How long it took");
    self.metric("own_collisions", own_collisions_,
                "Contacts with people in which the robot drove toward them");
    self.metric("walked_into", walked_into_, "The other contacts");
  }

 private:
  enum class Contact : std::uint8_t { none, theirs, own };

  void watch_robot(const Stamped<Odometry>& robot) {
    robot_ = robot;
    seconds_ = to_seconds(now());
    const auto is_reached = [&](Point target) {
      return distance(target, robot->pose.position()) <= tolerance_;
    };
    if (goal_ && std::abs(robot->forward) < creep &&
        std::ranges::any_of(goal_->targets, is_reached)) {
      arrived_ = 1;
      finish();
    }
  }

  void watch_people(const People& seen) {
    if (!robot_) return;
    const Point velocity = rotated({robot_->forward, 0}, robot_->pose.yaw);
    const Point position = robot_->pose.position() + to_seconds(now() - robot_.stamp) * velocity;
    contacts_.resize(seen.people.size());
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
      const Point toward = seen.people[i].position - position;
      if (length(toward) > robot_radius_ + seen.people[i].radius) {
        contacts_[i] = Contact::none;
        continue;
      }
      if (contacts_[i] == Contact::none) {
        contacts_[i] = Contact::theirs;
        ++walked_into_;
      }
      if (contacts_[i] == Contact::theirs && dot(velocity, toward) > creep * length(toward)) {
        contacts_[i] = Contact::own;
        --walked_into_;
        ++own_collisions_;
      }
    }
  }

  double robot_radius_ = 0.17;
  double tolerance_ = 0.25;

  Stamped<Goal> goal_;
  Stamped<Odometry> robot_;
  std::vector<Contact> contacts_;

  double arrived_ = 0;
  double seconds_ = 0;
  double own_collisions_ = 0;
  double walked_into_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_trip_score() { return std::make_unique<TripScore>(); }

}  // namespace attune
