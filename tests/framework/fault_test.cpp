#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>

#include "attune/model.hpp"
#include "attune/random.hpp"
#include "attune/recording.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// A scenario with a result file and state, and a model to train.
struct Job : Scratch {
  std::string scenario = write("count.yaml", R"(components:
  a: {type: toy.ticker, count: 3000}
  t: {type: toy.tally}
links: [a.out -> t.in]
)");
  Words run{"run", scenario, "--out", *this / "out", "--state", *this / "state"};
  Words train{"train", "toy.mean",     "--data", write("data.yaml", "[1, 2]"),
              "--out", *this / "model"};

  Words results() const {
    Words contents;
    for (const char* name : {"out/metrics.json", "out/recording.mcap", "out/report.html",
                             "out/timing.json", "out/tally.txt", "model"}) {
      contents.push_back(read(name));
    }
    return contents;
  }
};

/// Repeats a command in another process, until it is killed.
class Victim {
 public:
  explicit Victim(const Words& command) : id_(fork()) {
    if (id_ < 0) throw std::runtime_error("cannot fork");
    if (id_ == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (id_ == 0) {
      if (cli(command, toys()).status != 0) _exit(1);
    }
  }
  Victim(const Victim&) = delete;
  Victim& operator=(const Victim&) = delete;
  ~Victim() {
    kill(id_, SIGKILL);
    int status = 0;
    waitpid(id_, &status, 0);
    CHECK(WIFSIGNALED(status));
  }

 private:
  pid_t id_;
};

/// Runs a command as if the disk had room for no larger file.
CliResult with_room(rlim_t bytes, const Words& command) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{bytes, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  CliResult result = cli(command, toys());
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  return result;
}

/// Runs a command as a user who is not root, since root may write anywhere.
CliResult as_plain_user(const Words& command) {
  const uid_t before = geteuid();
  constexpr uid_t nobody = 65534;
  if (before == 0) REQUIRE(seteuid(nobody) == 0);
  CliResult result = cli(command, toys());
  REQUIRE(seteuid(before) == 0);
  return result;
}

TEST_CASE("A kill at any moment leaves every model and state and recording readable") {
  const Job job;
  REQUIRE(cli(job.train, toys()).status == 0);
  const auto began = std::chrono::steady_clock::now();
  REQUIRE(cli(job.run, toys()).status == 0);
  const auto longest = std::min<Duration>(2 * (std::chrono::steady_clock::now() - began), 60ms);
  const Words before = job.results();

  Random random;
  int cut_short = 0;
  for (int trial = 0; trial < 200; ++trial) {
    {
      const Victim victim(trial % 4 == 0 ? job.train : job.run);
      std::this_thread::sleep_for(longest * random.index(1000) / 1000);
    }
    REQUIRE((job.read("model") == before.back()));
    REQUIRE(Model::read(job / "state").tensors().size() == 1);
    REQUIRE(summarise_recording(job / "out/recording.mcap").complete);
    REQUIRE_THAT(job.read("out/metrics.json"), has("\"count\": 3000"));
    const std::string cut = job / "out/unfinished/recording.mcap";
    if (!fs::exists(cut)) continue;
    const RecordingSummary left = summarise_recording(cut);
    cut_short += left.complete ? 0 : 1;
    // Up to where it ends, none of the ticks is missing.
    if (left.end > 0s) REQUIRE(std::cmp_equal(left.topics.at(0).messages, left.end / 100ms));
  }
  CHECK(cut_short > 0);
  CHECK(cli(job.run, toys()).status == 0);
}

TEST_CASE("A run keeps others out of its folder and a first recording has its usual name") {
  const Job job;
  const std::string recording = job / "out/recording.mcap";
  {
    const Victim victim({"run", job.scenario, "--out", job / "out", "--set", "a.count=50000000",
                         "--set", "a.period=1 ms"});
    for (int i = 0; i < 10000 && !fs::exists(recording); ++i) std::this_thread::sleep_for(1ms);
    CHECK_THAT(cli(job.run, toys()).err, has("another run is writing to this folder"));
  }
  CHECK(!summarise_recording(recording).complete);
}

TEST_CASE("A live agent that falls silent still writes its last messages") {
  const Scratch scratch;
  const std::string file = scratch / "live.mcap";
  Agent agent = rig("toy.relay", "", toys());
  agent.record(file);
  agent.push("in", Number{1});
  const std::jthread live([&] { agent.run_live(); });
  const auto written = [&] { return summarise_recording(file).topics.at(0).messages; };
  for (int i = 0; i < 1000 && written() == 0; ++i) std::this_thread::sleep_for(10ms);
  CHECK(written() == 1);
  agent.interrupt();
}

TEST_CASE("A full disk is named and destroys no earlier result") {
  Job job;
  REQUIRE(cli(job.train, toys()).status == 0);
  REQUIRE(cli(job.run, toys()).status == 0);
  const Words before = job.results();
  // The marker, the recording and the report are each in turn the first that does not fit.
  const auto [room, count] = GENERATE(table<rlim_t, int>({{9, 3}, {9000, 3000}, {9000, 3}}));
  job.run.insert(job.run.end(), {"--set", "a.count=" + std::to_string(count)});
  for (const CliResult& result : {with_room(room, job.run), with_room(9, job.train)}) {
    CHECK(result.status == 3);
    CHECK_THAT(result.err, has("cannot write " + job / "") && has("File too large"));
  }
  CHECK((job.results() == before));
  CHECK(Model::read(job / "state").type == "state");
}

TEST_CASE("A read-only folder is named before any work and keeps its results") {
  const Job job;
  REQUIRE(cli(job.train, toys()).status == 0);
  REQUIRE(cli(job.run, toys()).status == 0);
  const Words before = job.results();
  const int trained = trainings();
  const auto set_modes = [&](mode_t mode) {
    for (const char* folder : {"", "out"}) chmod((job / folder).c_str(), mode);
  };
  set_modes(0555);
  const Words stateless(job.run.begin(), job.run.end() - 2);
  for (const auto& [command, place] :
       {std::pair{job.train, "model"}, {job.run, "state"}, {stateless, "out/"}}) {
    const CliResult result = as_plain_user(command);
    CHECK(result.status == 3);
    CHECK_THAT(result.err, has(job / place) && has("Permission denied"));
  }
  set_modes(0755);
  CHECK(trainings() == trained);
  CHECK((job.results() == before));
}

TEST_CASE("A place that cannot be written to is named") {
  Job job;
  CHECK_THAT(cli({"run", job.scenario, "--out", job.scenario + "/out"}, toys()).err,
             has("cannot create " + job.scenario + "/out: Not a directory"));
  REQUIRE(mkfifo((job / "model").c_str(), 0600) == 0);
  CHECK_THAT(cli(job.train, toys()).err, has("model: it is a device or a pipe"));
  CHECK(fs::is_fifo(job / "model"));
}

}  // namespace
}  // namespace attune::test
