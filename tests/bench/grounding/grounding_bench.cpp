// The word learner on a Zipf corpus: how an update scales, and learning beside NLTK's IBM Model 1.

#include <sys/resource.h>

#include <ctime>
#include <fstream>

#include "attune/grounding.hpp"
#include "attune/random.hpp"
#include "compare.hpp"

namespace attune::bench {
namespace {

/// Six of 50,000 words in each utterance. Every other word names a percept, which is then in the
/// scene, and one more percept is there by chance.
class ZipfCorpus {
 public:
  ZipfCorpus() {
    double total = 0;
    for (int rank = 1; rank <= 50'000; ++rank) running_.push_back(total += 1.0 / rank);
  }

  std::vector<Situation> next(std::size_t count) {
    std::vector<Situation> situations(count);
    for (auto& [utterance, percepts] : situations) {
      for (int i = 0; i < 6; ++i) {
        const auto word = draw();
        utterance += fmt::format("w{}x ", word);
        if (word % 2 == 1) percepts.push_back({fmt::format("p{}", word)});
      }
      percepts.push_back({fmt::format("p{}", draw() | 1)});
    }
    return situations;
  }

 private:
  std::ptrdiff_t draw() {
    return std::ranges::lower_bound(running_, random_.uniform(0, running_.back())) -
           running_.begin();
  }

  std::vector<double> running_;
  Random random_;
};

double cpu_seconds(const std::function<void()>& work) {
  const std::clock_t began = std::clock();
  work();
  return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

void compare_sizes() {
  ZipfCorpus corpus;
  WordLearner learner;
  constexpr std::size_t batch = 10'000;
  std::vector<double> per_update;
  while (per_update.size() <= 100) {
    const auto situations = corpus.next(batch);
    per_update.push_back(cpu_seconds([&] {
                           for (const Situation& situation : situations) learner.observe(situation);
                         }) /
                         batch);
  }
  show("update after 10,000 situations, microseconds", 1e6 * per_update[1]);
  show("update after 1,000,000, microseconds", 1e6 * per_update.back());
  show_at_most("  over that after 10,000", per_update.back() / per_update[1], 2);
  show("working out the whole lexicon then, ms", 1e3 * cpu_seconds([&] { learner.lexicon(); }));
  double right = 0;
  double wrong = 0;
  for (const Mapping& mapping : learner.lexicon().mappings) {
    if (mapping.confirmed)
      ++(mapping.word == "w" + mapping.percept.substr(1) + "x" ? right : wrong);
  }
  show("names confirmed, of 25,000", right, fmt::format("and {} false", wrong));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  show_at_most("peak memory of the process, MB", static_cast<double>(usage.ru_maxrss) / 1000, 500);
}

void compare_with_nltk() {
  const auto situations = ZipfCorpus().next(50'000);
  const test::Scratch scratch;
  const std::string file = scratch / "situations.txt";
  std::ofstream text(file);
  for (const auto& [utterance, percepts] : situations)
    text << utterance << "|" << join(names_of(percepts), " ") << "\n";
  text.close();
  const auto theirs =
      numbers_from(fmt::format("/usr/bin/python3 tests/bench/grounding/ibm_model_1.py '{}'", file));

  const double ours = seconds_per_call([&] {
    WordLearner learner;
    for (const Situation& situation : situations) learner.observe(situation);
    learner.lexicon();
  });
  show("50,000 situations to a lexicon, s", ours);
  show("NLTK's IBM Model 1, 5 rounds, s", theirs.at(0));
  show_at_least("  over ours", theirs.at(0) / ours, 20);
  show("  with a single round, over ours", theirs.at(1) / ours);
}

}  // namespace
}  // namespace attune::bench

int main() {
  attune::bench::compare_sizes();
  attune::bench::compare_with_nltk();
}
