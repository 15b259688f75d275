#include <fmt/core.h>

#include <algorithm>

#include "attune/intention.hpp"
#include "attune/learner.hpp"
#include "attune/messages/geometry.hpp"
#include "display.hpp"

namespace attune {
namespace {

class ForksComponent : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about("Tells the intention behind a movement while it is under way, and learns new ones.");
    options_.declare(self);
    self.option("settle", settle_, "The quiet after a demonstration before it is learned")
        .at_least(0)
        .run_time();
    self.input("samples", &ForksComponent::take_sample, "The signal").optional();
    self.input("position", &ForksComponent::take_position, "Or a tracked point, as two channels")
        .optional();
    self.input("teacher", &ForksComponent::attend, "The state that is being demonstrated")
        .optional();
    self.output("intention", intention_, "Probabilities and the continuation, for each sample");
    self.output("decision", decision_, "The steady decision, when it changes");
    self.output("responsibilities", responsibilities_,
                "For each sample, as the signal of a layer above");
    self.timer(timer_, &ForksComponent::consolidate);
    display_.declare(self);
  }

  Needs needs() const override { return {.model = false}; }

  void prepare() override {
    // So that a cached model is told from one that learned the same series at another rate.
    if (!options_.training_rate) options_.training_rate = options_.rate;
    forks_ = Forks(options_);
  }

  void start() override {
    if (forks_.channels() == 0) forks_ = Forks(options_, random()());
    if (!forks_.rate() && (!forks_.intention().names.empty() || options_.discoverers > 0)) {
      throw InputError({}, "the rate of the samples is not known",
                       "Give the option 'rate', or train on series that have times.");
    }
    if (forks_.has_new_demonstrations()) timer_.after(settle_);
  }

  void train(const Training& training) override {
    forks_ = Forks(options_, training.seed);
    forks_.train(read_series(training.data), training.work);
  }
  void save(Model& model) const override { forks_.save(model); }
  void load(const Model& model) override { forks_.load(model); }

  void save_state(Model& state) const override {
    if (has_been_taught_ || options_.discoverers > 0) save(state);
  }
  void restore_state(const Model& state) override {
    load(state);
    has_been_taught_ = true;
  }

  void predict(const Prediction& prediction) override {
    if (forks_.intention().names.empty())
      throw InputError({}, "the model knows no intention", "Train or teach it first.");
    const std::vector<Series> all = read_series(prediction.data);
    for (const Series& series : all) {
      const auto answer = [&](std::optional<double> time, const Intention& now) {
        const std::string& label = now.names[now.best()];
        prediction.answer({series.id,
                           label,
                           std::min(now.probabilities[now.best()], 1.0F),
                           now.decision == label,
                           time,
                           {{"none", Value::plain(fmt::format("{:.4f}", now.none))},
                            {"decision", now.decision}}});
      };
      forks_.follow(series, [&](double time, const Intention& now) {
        if (prediction.stream) answer(time, now);
      });
      if (!prediction.stream) answer(std::nullopt, forks_.intention());
    }
  }

 private:
  void take_sample(const Sample& sample) {
    if (sample.begins) forks_.begin();
    hear(sample.time < Time{} ? now() : sample.time, sample.values);
  }

  void take_position(const Point& point) { hear(now(), std::array{point.x, point.y}); }

  void hear(Time time, std::span<const double> values) {
    const Intention& result = forks_.step(to_seconds(time), values);
    intention_.publish(result);
    if (result.decision != decided_) decision_.publish({decided_ = result.decision});
    if (!result.responsibilities.empty()) {
      responsibilities_.publish(
          {.values = {result.responsibilities.begin(), result.responsibilities.end()},
           .time = time});
    }
    display_.show(time, values, result);
  }

  void attend(const MentalState& state) {
    forks_.attend(state.name);
    has_been_taught_ = true;
    timer_.cancel();
    if (state.name.empty() && forks_.has_new_demonstrations()) timer_.after(settle_);
  }

  void consolidate() { forks_.consolidate(work()); }

  ForksOptions options_;
  Duration settle_ = 2s;
  Forks forks_;
  bool has_been_taught_ = false;
  std::string decided_;
  Output<Intention> intention_;
  Output<MentalState> decision_;
  Output<Sample> responsibilities_;
  Timer timer_;
  intention::Display display_;
};

}  // namespace

void add_intention(Registry& registry) { registry.add<ForksComponent>("intention.forks"); }

}  // namespace attune
