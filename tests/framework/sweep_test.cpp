#include "attune/sweep.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include "attune/learner.hpp"
#include "attune/text.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words lines_in(const std::string& file) {
  Words lines;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

void append(const std::string& file, const std::string& line) {
  std::ofstream(file, std::ios::app) << line + "\n";
}

/// Draws a number, adds `shift`, and can be made to end badly.
class Trial : public Component {
 public:
  void declare(Declaration& self) override {
    self.option("shift", shift_, "Added to the draw");
    self.option("fate", fate_, "throw, crash, exit or kill, in the runs that draw over a half");
    self.option("log", log_, "Gets a line for each run. While LOG.hold exists, it takes ten");
    self.option("append", appends_, "Any other path to add a line to");
    self.metric("draw", draw_, "A random number");
    self.metric("value", value_, "The draw and the shift");
  }

  void start() override {
    draw_ = random().uniform();
    value_ = draw_ + shift_;
    if (!appends_.empty()) append(appends_, "# changed");
    if (fs::exists(log_ + ".hold") && lines_in(log_).size() >= 10) {
      append(log_ + ".waiting", "");
      pause();
    }
    if (!log_.empty()) append(log_, std::to_string(value_));
    if (draw_ < 0.5) return;
    if (fate_ == "throw") throw std::runtime_error("=it <b>met</b> its fate");
    if (fate_ == "exit") _exit(0);
    if (fate_ == "kill") raise(SIGKILL);
    const rlimit no_core{};
    if (fate_ == "crash" && setrlimit(RLIMIT_CORE, &no_core) == 0) raise(SIGSEGV);
  }

 private:
  double shift_ = 0;
  std::string fate_;
  std::string log_;
  std::string appends_;
  double draw_ = 0;
  double value_ = 0;
};

class Pupil : public Learner {
 public:
  void declare(Declaration& self) override {
    self.option("log", log_, "Gets a line for each training");
    self.option("level", level_, "Part of the recipe");
  }
  Needs needs() const override { return {.data = false}; }
  void train(const Training& /*training*/) override {
    std::this_thread::sleep_for(50ms);
    append(log_, std::to_string(level_));
  }
  void save(Model& /*model*/) const override {}
  void load(const Model& /*model*/) override {}
  void predict(const Prediction& /*prediction*/) override {}

 private:
  std::string log_;
  int level_ = 0;
};

const Registry& types() {
  static const Registry registry = [] {
    Registry all = toys();
    all.add<Trial>("toy.trial");
    all.add<Pupil>("toy.pupil");
    return all;
  }();
  return registry;
}

constexpr const char* trial = "components: {it: {type: toy.trial}}\n";
constexpr const char* counting = R"(
components:
  ticker: {type: toy.ticker}
  tally: {type: toy.tally}
links: [ticker.out -> tally.in]
)";

struct Lab : Scratch {
  explicit Lab(const std::string& scenario = trial) { write("scenario.yaml", scenario); }

  CliResult sweep(Words words, const std::string& out = "out") const {
    words.insert(words.begin(), {"sweep", *this / "scenario.yaml", "--out", *this / out});
    return cli(words, types());
  }

  SweepResults results(const std::string& seeds, Words vary) const {
    return run_sweep(types(), {.file = *this / "scenario.yaml",
                               .seeds = seeds,
                               .vary = std::move(vary),
                               .settings = {.cache = *this / "cache", .train = true, .work = {2}},
                               .folder = *this / "out"});
  }
};

}  // namespace

TEST_CASE("A sweep has a row for each seed and combination") {
  const Lab lab(counting);
  const auto result = lab.sweep({"--seeds", "7,3", "--vary", "ticker.count=1,2", "--vary",
                                 "ticker.first=-1,2 m", "--keep-files"});
  CHECK(result.status == 0);
  CHECK(lab.read("out/results.csv") ==
        "seed,ticker.count,ticker.first,count,digits,sum,status,problem\n"
        "3,1,-1,1,-1,-1,passed,\n7,1,-1,1,-1,-1,passed,\n"
        "3,1,2 m,1,2,2,passed,\n7,1,2 m,1,2,2,passed,\n"
        "3,2,-1,2,-10,-1,passed,\n7,2,-1,2,-10,-1,passed,\n"
        "3,2,2 m,2,23,5,passed,\n7,2,2 m,2,23,5,passed,\n");
  const Words curves = lines_in(lab / "out/curves.csv");
  REQUIRE(curves.size() == 13);
  CHECK(curves.front() == "seed,ticker.count,ticker.first,component,view,line,axis,x,y");
  CHECK(curves.back() == "7,2,2 m,tally,Sum,sum,time (s),0.2,5");
  CHECK(lab.read("out/runs/8/tally.txt") == "5\n");
  CHECK_THAT(lab.read("out/figures/sum.svg"), has("ticker.count=2, ticker.first=2 m"));
  CHECK_THAT(lab.read("out/figures/tally-sum-sum.svg"), has("<polyline"));
  CHECK_THAT(lab.read("out/resolved.json"), has(R"("period": 0.1)"));
  CHECK(lab.read("out/files/scenario.yaml") == counting);
}

TEST_CASE("A sweep's runs are those of attune run on any number of cores") {
  const Lab lab;
  for (const char* threads : {"1", "2", "5"}) {
    lab.sweep({"--seeds", "1-40", "--vary", "it.shift=0,1", "--threads", threads}, threads);
    CHECK(lab.read(threads + std::string("/results.csv")) == lab.read("1/results.csv"));
  }
  const double alone =
      run_scenario(types(), lab / "scenario.yaml", settings({"it.shift=1"}, 40)).metric("value");
  CHECK(parse_number(split(lines_in(lab / "2/results.csv").back(), ",").at(3)) == alone);
}

TEST_CASE("Varied values may hold commas in brackets or quotes") {
  const Lab lab(counting);
  const auto results = lab.results("1", {"ticker={type: toy.ticker, count: 2}, {type: toy.ticker}",
                                         R"(tally.label=Ann's,"a, b",'it''s, too',b[1)"});
  REQUIRE(results.conditions.size() == 8);
  CHECK(results.conditions[1].values == Words{"{type: toy.ticker, count: 2}", R"("a, b")"});
  CHECK(results.conditions[2].values[1] == "'it''s, too'");
  CHECK(results.values("count", 7) == std::vector{3.0});
}

TEST_CASE("Bad input to a sweep is refused before anything is written") {
  const auto [words, message] = GENERATE(table<Words, std::string>({
      {{"--vary", "it.shfit=1,2"},
       "--vary it.shfit: 'it' (toy.trial) has no option 'shfit'. Did you mean 'shift'?"},
      {{"--vary", "ti.shift=1,2"}, "no parameter or component 'ti'"},
      {{"--vary", "it.shift=1,2,many"}, "must be a number"},
      {{"--vary", "it.type=toy.trial,toy.trail"}, "Did you mean 'toy.trial'?"},
      {{"--vary", "it.shift"}, "is not KEY=A,B"},
      {{"--vary", "it.shift=1,,2"}, "is not KEY=A,B"},
      {{"--vary", "it.shift=1,1"}, "a value is given twice"},
      {{"--vary", "it.shift=1,2", "--set", "it.shift=3"}, "also set or varied"},
      {{"--seeds", "5-1"}, "not a list of seeds"},
      {{"--seeds", "1-3,2"}, "the seed 2 is given twice"},
      {{"--seeds", "0-18446744073709551615"}, "more than 1000000 runs"},
      {{"--seeds", "1-600000", "--vary", "it.shift=1,2"}, "more than 1000000 runs"},
      {{"--partition", "short"}, "Add --slurm"},
  }));
  const Lab lab;
  const auto result = lab.sweep(words);
  CHECK(result.status == 2);
  CHECK_THAT(result.err, has(message));
  CHECK_FALSE(fs::exists(lab / "out"));
}

TEST_CASE("A run that fails is listed and takes no other with it") {
  const auto [fate, status, problem] = GENERATE(table<std::string, std::string, std::string>({
      {"throw", "failed", "its fate"},
      {"crash", "failed", "crashed with signal SEGV"},
      {"exit", "failed", "ended its process"},
      {"kill", "interrupted", "was killed"},
  }));
  const Lab lab;
  const Words words{
      "--seeds", "1-12", "--vary", "it.fate=none," + fate, "--set", "it.log=" + lab / "log"};
  const auto result = lab.sweep(words);
  CHECK(result.status == 3);
  const Words rows = lines_in(lab / "out/results.csv");
  REQUIRE(rows.size() == 25);
  std::size_t failures = 0;
  for (std::size_t seed = 1; seed <= 12; ++seed) {
    const bool is_doomed = parse_number(split(rows[seed], ",")[2]) >= 0.5;
    failures += is_doomed ? 1 : 0;
    CHECK_THAT(rows[12 + seed], is_doomed ? has(",,," + status + ",") : has(",passed,"));
    if (is_doomed)
      CHECK_THAT(result.err, has("failed: seed " + std::to_string(seed) + ", it.fate="));
  }
  REQUIRE(failures > 0);
  CHECK_THAT(result.err, has(problem));
  CHECK_THAT(lab.read("out/report.html"), has(problem));

  // Only one that was ended from outside is worth another try unasked.
  lab.sweep(words);
  const std::size_t runs = lines_in(lab / "log").size();
  CHECK(runs == 24 + (fate == "kill" ? failures : 0));
  Words again = words;
  again.emplace_back("--retry");
  lab.sweep(again);
  CHECK(lines_in(lab / "log").size() == runs + failures);
}

TEST_CASE("A sweep that is killed half-way resumes and redoes no finished run") {
  const Lab lab;
  const Words words{"--seeds", "1-20", "--threads", "2", "--set", "it.log=" + lab / "log"};
  lab.write("log.hold", "");
  const pid_t child = fork();
  if (child == 0) _exit(lab.sweep(words).status);
  for (int i = 0; i < 6000 && lines_in(lab / "log.waiting").size() < 2; ++i)
    std::this_thread::sleep_for(10ms);
  const auto meanwhile = lab.sweep(words);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  CHECK_THAT(meanwhile.err, has("a sweep is running in this folder"));
  REQUIRE(lines_in(lab / "log").size() < 20);
  std::ofstream(fs::directory_iterator(lab / "out/journal")->path(), std::ios::app)
      << "[19,\"passed\",\"\",[0.5,0.5]]\t[";  // As a kill in the middle of a write leaves it.

  fs::remove(lab / "log.hold");
  CHECK(lab.sweep(words).status == 0);
  const Words log = lines_in(lab / "log");
  CHECK(log.size() == 20);
  CHECK(std::set(log.begin(), log.end()).size() == 20);
  lab.sweep(words, "whole");
  CHECK(lab.read("out/results.csv") == lab.read("whole/results.csv"));
}

TEST_CASE("A sweep never resumes into other results") {
  const Lab lab("components: {agent: {type: agent.yaml}}\n");
  lab.write("agent.yaml", trial);
  REQUIRE(lab.sweep({"--seeds", "1-3"}).status == 0);
  const std::string table = lab.read("out/results.csv");
  CHECK_THAT(lab.sweep({"--seeds", "1,2,3"}).err, has("0 to do, and 3 done before"));
  CHECK_THAT(lab.sweep({"--seeds", "1-4"}).err, has("another sweep, whose 'seeds' is \"1-3\""));
  CHECK_THAT(lab.sweep({"--seeds", "1-3", "--set", "agent.it.shift=1"}).err, has("another sweep"));
  lab.write("agent.yaml", "components: {it: {type: toy.trial, shift: 1}}\n");
  const auto refused = lab.sweep({"--seeds", "1-3"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, has("agent.yaml has changed"));
  CHECK(lab.read("out/results.csv") == table);

  lab.write("out/notes.txt", "mine");
  CHECK(lab.sweep({"--seeds", "1-3", "--restart"}).status == 0);
  CHECK(lab.read("out/results.csv") != table);
  CHECK(lab.read("out/notes.txt") == "mine");
}

TEST_CASE("A sweep stops if a file changes under it") {
  const Lab lab;
  fs::last_write_time(lab / "scenario.yaml", fs::file_time_type::clock::now() - 60s);
  const auto result = lab.sweep({"--set", "it.append=" + lab / "scenario.yaml"});
  CHECK(result.status == 3);
  CHECK_THAT(result.err, has("scenario.yaml changed while the sweep ran"));
  CHECK_FALSE(fs::exists(lab / "out/journal"));
}

TEST_CASE("A sweep replaces nothing that it did not write") {
  const std::string name = GENERATE("results.csv", "report.html", "figures/mine.svg", "sweep.json");
  const Lab lab;
  lab.write("out/" + name, "{}");
  const auto result = lab.sweep({"--restart"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, has("no sweep wrote"));
  CHECK(lab.read("out/" + name) == "{}");
  CHECK(std::distance(fs::directory_iterator(lab / "out"), {}) == 1);
}

TEST_CASE("Parallel runs train each model once") {
  const Lab lab;
  lab.write("scenario.yaml",
            "components:\n  it: {type: toy.trial}\n  pupil: {type: toy.pupil, model: {}, log: " +
                lab / "log" + "}\n");
  const auto results = lab.results("1-4", {"pupil.level=1,2", "it.shift=0,1"});
  CHECK(results.count(SweepResults::Run::Status::passed) == 16);
  CHECK(lines_in(lab / "log").size() == 2);
}

TEST_CASE("Intervals and p values are Student's") {
  // The differences in Student's (1908) sleep data, against SciPy's ttest_1samp.
  const auto estimate = Estimate::of({1.2, 2.4, 1.3, 1.3, 0, 1, NAN, 1.8, 0.8, 4.6, 1.4});
  CHECK(estimate.count == 10);
  CHECK(estimate.low == Approx(0.7001142));
  CHECK(estimate.high == Approx(2.4598858));
  CHECK(estimate.p_value() == Approx(0.00283289));
  CHECK(estimate.text() == "1.6 [0.7, 2.5]");
  CHECK(Estimate::of({0.1, 0.1, 0.1}).text() == "0.1");
  CHECK(std::isnan(Estimate::of({3}).low));
  CHECK(Estimate::of({}).text() == "none");
}

TEST_CASE("Differences between conditions are paired by seed") {
  const Lab lab;
  const auto results = lab.results("1-10", {"it.shift=0,0.01,0.03", "it.fate=a,b"});
  REQUIRE(results.differences.size() == 2 * (3 * 2 + 3));
  for (const auto& [metric, condition, baseline, estimate] : results.differences) {
    const auto shift = [&](std::size_t i) { return std::stod(results.conditions[i].values[0]); };
    const double expected = metric == 0 ? 0 : shift(condition) - shift(baseline);
    CHECK(estimate.low == Approx(expected).margin(1e-12));
    CHECK(estimate.high == Approx(expected).margin(1e-12));
  }
  CHECK_THAT(lab.read("out/differences.csv"),
             has(R"(value,"it.shift=0.03, it.fate=b","it.shift=0.01, it.fate=b",10,0.0)"));
  CHECK_THAT(lab.read("out/figures/value.svg"), has(">it.shift</text>"));
}

TEST_CASE("A scenario states expectations over a sweep") {
  const auto [expectation, status, shown] = GENERATE(table<std::string, int, std::string>({
      {"at_least: 0.2", 0, "mean at least 0.2  ok"},
      {"at_least: 1", 1, "FAILED"},
      {"at_least: 1, where: {it.shift: 1.0}", 0, "value (it.shift=1)"},
      {"at_most: 0.999, interval: true, where: {it.shift: 0}", 0, "interval at most 0.999  ok"},
      {"at_least: 0.999, minus: {it.shift: 0}, interval: true", 0,
       "value (it.shift=1) minus value (it.shift=0)"},
      {"at_most: 0.5, minus: {it.shift: 0}", 1, "FAILED"},
      {"equals: 0, minus_metric: draw, where: {it.shift: 0}", 0, "minus draw"},
      {"at_least: 9, where: {it.shift: 2}", 0, "not in this sweep"},
      {"at_least: 9, where: {it.shfit: 1}", 2, "Did you mean 'shift'?"},
      {"at_least: 9, minus_metric: drew", 2, "Did you mean 'draw'?"},
      {"interval: true", 2, "nothing is expected"},
  }));
  const Lab lab(trial + ("expect: {value: {sweep: [{" + expectation + "}]}}\n"));
  const auto result = lab.sweep({"--seeds", "1-20", "--vary", "it.shift=0,1"});
  CHECK(result.status == status);
  CHECK_THAT(result.out + result.err, has(shown));
  if (status != 2) CHECK(run_scenario(types(), lab / "scenario.yaml").passed());
}

TEST_CASE("A mean does not pass on the strength of the runs that survived") {
  const Lab lab(trial + std::string("expect: {value: {at_most: 0.9, sweep: [{at_least: 0}]}}\n"));
  const auto results = lab.results("1-40", {"it.fate=none,throw"});
  CHECK(results.verdicts.at(0).met == true);
  CHECK(results.verdicts.at(1).met == false);
  CHECK_THAT(lab.read("out/results.csv"), has(",unmet,value is not at most 0.9"));
}

TEST_CASE("A user's text stays text in all that a sweep writes") {
  const Lab lab(counting + std::string("about: <script>alert(1)</script>\n"));
  REQUIRE(lab.sweep({"--vary", "tally.label==1+1,@SUM(A1),-2.5,-x,+3,<script>&\x01\xff"}).status ==
          0);
  Words labels;
  for (const std::string& row : lines_in(lab / "out/results.csv"))
    labels.push_back(split(row, ",")[1]);
  labels.pop_back();
  CHECK(labels == Words{"tally.label", "'=1+1", "'@SUM(A1)", "-2.5", "'-x", "+3"});
  CHECK_THAT(lab.read("out/curves.csv"), has("1,'=1+1,tally,Sum,'=1+1,"));
  CHECK_THAT(lab.read("out/summary.csv"), has("\n'=1+1,sum,"));
  for (const char* file : {"out/report.html", "out/figures/sum.svg"}) {
    CHECK_THAT(lab.read(file), !has("<script") && !has("\x01") && !has("\xff"));
    CHECK_THAT(lab.read(file), has("&#60;script&#62;&#38;"));
  }
}

TEST_CASE("Reproduce prints published beside reproduced figures") {
  const Lab lab(counting);
  const std::string file = lab.write("papers.yaml", R"(
papers:
  - title: Counting
    experiments:
      - name: sums
        scenario: scenario.yaml
        vary: ["ticker.count=1,3", "ticker.first=1,2"]
        figures:
          - {what: a | b, published: 7, reproduced: "sum, ticker.count=3", default: "count, ticker.count=1"}
      - name: real
        scenario: scenario.yaml
        data: {tally.label: voices.csv}
        figures: [{what: Voices, published: 1, reproduced: sum}]
      - name: private
        figures: [{what: Secrets, published: 2, note: The data is private.}]
)");
  const auto result = cli({"reproduce", file, "--out", lab / "out"}, types());
  CHECK(result.status == 0);
  CHECK_THAT(result.out, has(R"(| a \| b | 7 | 8 [-12, 27] | 1 | 2 |  |)"));
  CHECK_THAT(result.out,
             has("| Voices | 1 |  |  |  | Not run: it needs voices.csv under --data. |"));
  CHECK_THAT(result.out, has("| Secrets | 2 |  |  |  | The data is private. |"));
  CHECK_THAT(cli({"reproduce", file, "--only", "summs"}, types()).err, has("Did you mean 'sums'?"));
}

}  // namespace attune::test
