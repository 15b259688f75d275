// Every command as a user runs it, at a usual size and at ten times that. The peer of a large job
// is ten small ones, and that of a recorded run is the same run with nothing recorded.

#include "attune/files.hpp"
#include "compare.hpp"

namespace attune::bench {
namespace {

namespace fs = std::filesystem;

class Commands {
 public:
  void starting() {
    seconds("run scenarios/cafe.yaml --set visits=1 --set errands=1 --out {out}/0");  // Trains.
    show("Starting and stopping, ms", 1e3 * quickest("--version"));
    show("Checking the cafe, ms", 1e3 * quickest("check scenarios/cafe.yaml"));
    show("Loading the cafe and its models, and writing its files, ms",
         1e3 * quickest("run scenarios/cafe.yaml --set duration=1ms --out {out}/0"));
  }

  void recording() {
    for (const std::string name : {"cafe", "courier", "planning/crowd", "grounding/learner"}) {
      const std::string run = "run scenarios/" + name + ".yaml --out {out}/" + name;
      // In turns, since the machine's speed drifts.
      double with = HUGE_VAL;
      double without = HUGE_VAL;
      for (int turn = 0; turn < 5; ++turn) {
        without = std::min(without, seconds(run + " --set 'record=[]'"));
        with = std::min(with, seconds(run));
      }
      show_at_most("A run of " + name + ", over one that records nothing", with / without, 1.2);
    }
  }

  void running() {
    const std::string courier = "run scenarios/courier.yaml --set customer.orders={n}0";
    grow("The courier, 10 orders", courier + " --out {out}/{n}");
    grow("  replayed into an embedded agent",
         "replay {out}/{n}/recording.mcap agents/courier.yaml");
    grow("  inspected", "inspect {out}/{n}/recording.mcap");
    grow("  its poses echoed", "echo {out}/{n}/recording.mcap body.pose");
    grow("  with its recogniser in another process",
         courier + " --set robot.ears.at=process --out {out}/{n}");
    grow("The cafe, 10 errands", "run scenarios/cafe.yaml --set errands={n}0 --out {out}/{n}");
    grow("A sweep of 100 runs",
         "sweep scenarios/grounding/learner.yaml --seeds 1-{n}00 --out {out}/sweep{n}");
  }

  void learning() {
    learn("speech.lsm", "speech/digits/train.csv");
    learn("perception.voice", "voice/ravdess/train.csv", " --set column=emotion");
    learn("intention.forks", "motion/GunPointAgeSpan/GunPointAgeSpan_TEST.tsv");
    learn("grounding.learner", "grounding/rollins/situations.jsonl");
  }

 private:
  /// The CPU time of the program and all that it starts. A missed expectation is no failure here.
  double seconds(const std::string& arguments, int size = 1) {
    const double before = cpu_seconds_of(RUSAGE_CHILDREN);
    numbers_from(
        fmt::format(fmt::runtime("build/attune " + arguments + " >/dev/null 2>{out}/errors || " +
                                 "test $? = 1 || ! cat {out}/errors >&2"),
                    fmt::arg("n", size), fmt::arg("out", "'" + scratch_.folder().string() + "'")));
    return cpu_seconds_of(RUSAGE_CHILDREN) - before;
  }

  double quickest(const std::string& arguments) {
    return std::min({seconds(arguments), seconds(arguments), seconds(arguments)});
  }

  void grow(const std::string& what, const std::string& arguments) {
    const double small = seconds(arguments);
    show(what + ", s", small);
    show("    ten times the size, over that", seconds(arguments, 10) / small);
  }

  /// On every tenth row of a file of real data, and on all of it.
  void learn(const std::string& type, const fs::path& name, const std::string& options = {}) {
    const fs::path file = fs::absolute(data_folder() / name);
    if (!fs::exists(file)) return fmt::print("  {} is left out, for want of data.\n", type);
    const bool lists_clips = file.extension() == ".csv";
    auto rows = split(read_bytes(file, 100 * megabyte), "\n");
    std::erase(rows, "");
    for (const std::size_t size : {1, 10}) {
      std::string part = lists_clips ? rows.front() + "\n" : "";
      for (std::size_t i = lists_clips ? 1 : 0; i < rows.size(); i += 10 / size)
        part += (lists_clips ? (file.parent_path() / rows[i]).string() : rows[i]) + "\n";
      scratch_.write(std::to_string(size) + file.extension().string(), part);
    }
    const std::string data = " --data {out}/{n}" + file.extension().string();
    grow(fmt::format("Training {} on {} items", type, rows.size() / 10),
         "train " + type + options + data + " --out {out}/{n}.model");
    grow("  predicting as many", "predict {out}/1.model" + data);
  }

  test::Scratch scratch_;
};

}  // namespace
}  // namespace attune::bench

int main() {
  attune::bench::Commands commands;
  commands.starting();
  commands.recording();
  commands.running();
  commands.learning();
}
