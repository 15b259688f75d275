#include "attune/messages/intention.hpp"
#include "attune/messages/speech.hpp"
#include "components.hpp"
#include "worlds/mean.hpp"

namespace attune {
namespace {

class ErrandScorer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Scores how a cafe's guest is served.");
    self.input("errands", &ErrandScorer::take_errand, "What the guest wants, and what came of it");
    self.input("heard", &ErrandScorer::listen, "What the robot says");
    self.input("intention", intention_, "Where the robot thinks that the guest is going");
    self.metric("errands", served_.count, "Things that the guest wanted");
    self.metric("errands_percent", served_.value, "Errands that ended with the right thing given");
    self.metric("errand_s", duration_.value, "The mean time that those took");
    self.metric("goal_percent", goals_.value,
                "Walks whose station was the robot's likeliest at half-way");
    self.metric("offer_lead_s", lead_.value,
                "From the end of a right offer to when the guest would have arrived");
    self.metric("questions_calm", questions_[0].value, "For each thing that a calm guest asks for");
    self.metric("questions_hurried", questions_[1].value, "The same for a hurried guest");
    self.view("Transcript", transcript_);
  }

  /// An errand that the end of the run cut short was not done.
  void stop() override {
    if (is_open_) served_.add_percent(false);
  }

 private:
  void take_errand(const Errand& errand) {
    const auto& [thing, station, words] = errand.ware;
    if (errand.stage == ErrandStage::sets_off || errand.stage == ErrandStage::asks) {
      is_open_ = true;
      is_request_ = errand.stage == ErrandStage::asks;
      opened_at_ = now();
      asked_ = 0;
      if (!is_request_) transcript_.add("score", "to the " + station.name, "sets off");
    } else if (errand.stage == ErrandStage::half_way) {
      goals_.add_percent(intention_ && intention_.stamp > opened_at_ &&
                         !intention_->names.empty() &&
                         intention_->names.at(intention_->best()) == station.name);
    } else if (errand.stage == ErrandStage::offered) {
      lead_.add(to_seconds(errand.walk_left));
    } else {
      close(errand);
    }
  }

  void close(const Errand& errand) {
    is_open_ = false;
    const bool is_served = errand.stage == ErrandStage::served;
    served_.add_percent(is_served);
    if (is_served) duration_.add(to_seconds(now() - opened_at_));
    if (is_request_) questions_.at(errand.is_hurried ? 1 : 0).add(asked_);
    transcript_.add("score", "wanted the " + errand.ware.thing, name_of(errand.stage));
  }

  void listen(const Speech& robot) {
    if (robot.text.ends_with('?')) ++asked_;
  }

  Stamped<Intention> intention_;
  bool is_open_ = false;
  bool is_request_ = false;
  Time opened_at_{};
  double asked_ = 0;

  Mean served_;
  Mean duration_;
  Mean goals_;
  Mean lead_;
  std::array<Mean, 2> questions_;
  Transcript transcript_;
};

}  // namespace

std::unique_ptr<Component> make_errand_scorer() { return std::make_unique<ErrandScorer>(); }

}  // namespace attune
