#include <algorithm>

#include "attune/messages/dialogue.hpp"
#include "attune/messages/intention.hpp"
#include "attune/messages/map.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/percepts.hpp"
#include "attune/messages/speech.hpp"
#include "attune/messages/things.hpp"
#include "components.hpp"
#include "meeting.hpp"
#include "rule.hpp"

namespace attune {
namespace {

/// A state machine. For each event the first rule that fits acts. Its texts may use the {slots}
/// of this event and of earlier ones.
class Rules : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Decides what to do, by rules in the agent file.");
    self.option("rules", rules_, "For each event, the first that fits acts").required();
    self.option("state", state_, "The state to start in");
    self.input("utterances", &Rules::take_utterance, "Each command is an event").optional();
    self.input("beliefs", &Rules::take_belief, "Each is an event, with the slot {value}")
        .optional();
    self.input("percepts", &Rules::take_percepts,
               "The likeliest is an event, named by its modality, with the slot {value}")
        .optional();
    self.input("intention", &Rules::take_intention,
               "Each decision is the event intention, with the slot {value}")
        .optional();
    self.input("status", &Rules::take_status, "Each state of the drive is an event").optional();
    self.input("facts", &Rules::take_fact, "What recall may look up. They are no events")
        .optional();
    self.input("places", &Rules::take_places, "What go_to may name").optional();
    self.input("people", &Rules::take_people, "Whom to meet: the first of them").optional();
    self.output("goal", goal_, "For the planner");
    self.output("say", say_, "For the dialogue or the loudspeaker");
    self.output("inquiries", inquiries_, "For the dialogue");
    self.output("actions", actions_, "For the robot's body");
    self.timer(opening_, &Rules::open);
    self.timer(waiting_, &Rules::time_out);
  }

  void prepare() override {
    std::vector<std::string> states{state_};
    for (const Rule& rule : rules_) {
      if (!rule.then.empty()) states.push_back(rule.then);
    }
    for (const Rule& rule : rules_) rule.check(states);
  }

  void start() override { opening_.after(0s); }

 private:
  /// A rule that sets off at the start has to wait for the places.
  void open() {
    awaits_places_ = !places_ && std::ranges::any_of(rules_, [](const Rule& rule) {
      return fold_case(rule.when) == "start" && !rule.go_to.empty();
    });
    if (!awaits_places_) handle("start", {});
  }

  void take_places(const Stamped<Places>& places) {
    places_ = places;
    if (awaits_places_) open();
  }

  void time_out() { handle("timeout", {}); }
  void take_belief(const Belief& belief) { handle(belief.about, {{"value", belief.value}}); }
  void take_fact(const Belief& fact) { facts_[fold_case(fact.about)] = fact.value; }

  void take_intention(const MentalState& state) {
    if (!state.name.empty()) handle("intention", {{"value", state.name}});
  }

  void take_utterance(const Utterance& utterance) {
    if (utterance.move == Move::command) handle(utterance.about, utterance.slots);
  }

  void take_percepts(const Percepts& perceived) {
    const auto best = std::ranges::max_element(perceived.percepts, {}, &Percept::probability);
    if (best != perceived.percepts.end()) handle(best->modality, {{"value", best->name}});
  }

  void take_status(const DriveStatus& status) {
    // A new goal would end a halt, so someone who moves must not bring one about.
    if (status.state == DriveState::arrived || status.state == DriveState::halted) meeting_.end();
    handle(name_of(status.state), {});
  }

  void take_people(const People& seen) {
    if (auto goal = meeting_.see(seen)) goal_.publish(std::move(*goal));
  }

  void handle(const std::string& event, const std::vector<Slot>& event_slots) {
    std::vector<Slot> slots = slots_;
    for (const Slot& slot : event_slots) set_slot(slots, slot);
    for (const Rule& rule : rules_) {
      if (auto filled = rule.fit(event, state_, slots, facts_)) {
        slots_ = std::move(*filled);
        act(rule, event);
        return;
      }
    }
  }

  void act(const Rule& rule, const std::string& event) {
    const auto filled = [&](const std::string& text) { return fill_slots(text, slots_); };
    if (rule.halt) head_for({});
    if (!rule.go_to.empty() && !go_to(filled(rule.go_to))) {
      if (event != "unknown_place") handle("unknown_place", {});
      return;
    }
    if (rule.meet) goal_.publish(meeting_.begin(*rule.meet));
    if (!rule.act.empty()) actions_.publish({filled(rule.act), filled(rule.object)});
    if (!rule.say.empty()) say_.publish({filled(rule.say)});
    if (!rule.find_out.empty()) inquiries_.publish({filled(rule.find_out), filled(rule.ask)});
    if (!rule.then.empty()) {
      state_ = rule.then;
      waiting_.cancel();
    }
    if (rule.wait) waiting_.after(*rule.wait);
  }

  bool go_to(const std::string& name) {
    if (!places_) return false;
    Goal goal;
    for (const Place& place : places_->places) {
      if (fold_case(place.name) == fold_case(name)) goal.targets.push_back(place.position);
    }
    if (!goal.targets.empty()) head_for(goal);
    return !goal.targets.empty();
  }

  void head_for(const Goal& goal) {
    meeting_.end();
    goal_.publish(goal);
  }

  std::vector<Rule> rules_;
  std::string state_ = "idle";
  std::vector<Slot> slots_;
  Facts facts_;
  Meeting meeting_;
  Stamped<Places> places_;
  bool awaits_places_ = false;
  Output<Goal> goal_;
  Output<Speech> say_;
  Output<Inquiry> inquiries_;
  Output<Action> actions_;
  Timer opening_;
  Timer waiting_;
};

}  // namespace

std::unique_ptr<Component> make_rules() { return std::make_unique<Rules>(); }

}  // namespace attune
