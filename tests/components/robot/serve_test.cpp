#include <csignal>

#include "attune/component.hpp"
#include "attune/messages/motion.hpp"
#include "attune/model.hpp"
#include "attune/recording.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

/// Drives, learns how often it has run, and then meets a signal or fails.
class Rover : public Component {
 public:
  void declare(Declaration& self) override {
    self.option("signal", signal_, "With none, it fails");
    self.output("velocity", velocity_, "");
    self.timer(clock_, &Rover::end);
  }
  void start() override {
    velocity_.publish({.forward = static_cast<double>(++days_[0])});
    count_dropped(7);
    clock_.after(20ms);
  }
  void stop() override { velocity_.publish({}); }
  void save_state(Model& state) const override { state.put("days", days_); }
  void restore_state(const Model& state) override { days_ = state.get<float>("days"); }

 private:
  void end() {
    if (signal_ == 0) throw RunError("unplugged.");
    std::raise(signal_);
  }

  int signal_ = 0;
  std::vector<float> days_{0};
  Output<Velocity> velocity_;
  Timer clock_;
};

struct Served {
  CliResult serve(std::vector<std::string> more) {
    more.insert(more.begin(), {"serve", file, "--show", "rover.velocity"});
    Registry registry;
    registry.add<Rover>("test.rover");
    return cli(more, registry);
  }

  Scratch scratch;
  std::string file = scratch.write("robot.yaml", "components: {rover: {type: test.rover}}");
};

TEST_CASE_METHOD(Served, "A signal or a failure stops the robot and keeps state and recording") {
  int day = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGTSTP, 0}) {
    const std::string recording = scratch / (std::to_string(++day) + ".mcap");
    const auto [status, out, err] = serve({"--set", "rover.signal=" + std::to_string(signal),
                                           "--state", scratch / "state", "--record", recording});
    INFO(err);
    CHECK(status == (signal == 0 ? 3 : 0));
    const auto lines = split(trim(out), "\n");
    REQUIRE(lines.size() == 2);
    CHECK_THAT(lines[0], has("\"forward\":" + std::to_string(day) + ","));
    CHECK_THAT(lines[1], has("\"forward\":0,"));
    CHECK_THAT(err, has("latency") && has(" 7\n"));
    CHECK(summarise_recording(recording).complete);
  }
}

TEST_CASE_METHOD(Served, "What would lose a live run's results is refused before it starts") {
  const auto refusal = [&](const std::vector<std::string>& flags) {
    const auto [status, out, err] = serve(flags);
    CHECK((status == 2 && out.empty()));
    return err;
  };
  CHECK_THAT(refusal({"--record", file}), has("would replace it"));
  CHECK_THAT(refusal({"--record", scratch / "a", "--state", scratch / "./a"}), has("same file"));
  CHECK_THAT(refusal({"--state", file + "/state"}), has("could not be saved"));
  CHECK_THAT(refusal({"--show", "rover.velocty"}), has("Did you mean 'rover.velocity'"));
}

}  // namespace
}  // namespace attune::test
