#include "team.hpp"

#include <algorithm>

namespace attune::voice {
namespace {

/// In log loss. A smaller one is likely to be luck, and the larger team is then the safer.
constexpr double clear_gain = 0.005;

}  // namespace

Team cross_validate(std::vector<Candidate>& trials, const Examples& examples, const Folds& folds,
                    const Random& random, const Work& work) {
  std::vector<Matrix> scored(trials.size() * folds.count);
  work.for_each(
      scored.size(),
      [&](std::size_t job) {
        const auto fold = static_cast<int>(job % folds.count);
        const auto scorer = trials[job / folds.count].make();
        scorer->fit(
            examples.rows_where([&](std::size_t row) { return folds.of_example[row] != fold; }),
            random, {});
        scored[job] = scorer->scores(
            examples.rows_where([&](std::size_t row) { return folds.of_example[row] == fold; })
                .inputs);
      },
      "Cross-validating");
  Team team;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    Matrix& all = trials[i].held_out = {examples.inputs.rows, scored[i * folds.count].columns};
    std::vector<Index> taken(folds.count);
    for (Index row = 0; row < all.rows; ++row) {
      const int fold = folds.of_example[row];
      std::copy_n(scored[i * folds.count + fold].row(taken[fold]++), all.columns, all.row(row));
    }
    team.push_back(&trials[i]);
  }
  return team;
}

Matrix side_by_side(const Matrix& left, const Matrix& right) {
  Matrix both{right.rows, left.columns + right.columns};
  for (Index i = 0; i < both.rows; ++i) {
    std::copy_n(right.row(i), right.columns, std::copy_n(left.row(i), left.columns, both.row(i)));
  }
  return both;
}

Examples scores_of(const Team& team, const Examples& examples) {
  Examples scores{{}, examples.classes, examples.speakers, examples.targets, examples.class_count};
  for (const Candidate* member : team)
    scores.inputs = side_by_side(scores.inputs, member->held_out);
  return scores;
}

Team best_of(Team team, const Examples& examples, const Folds& folds, bool balance,
             const Work& work) {
  const auto loss_of = [&](const Team& team) {
    const Examples scores = scores_of(team, examples);
    return Assessment(scores, opinions_in(scores), folds, folds.count, balance).log_loss;
  };
  for (double loss = loss_of(team); team.size() > 1;) {
    std::vector<Team> smaller(team.size(), team);
    std::vector<double> losses(team.size());
    work.for_each(team.size(), [&](std::size_t i) {
      std::erase(smaller[i], team[i]);
      losses[i] = loss_of(smaller[i]);
    });
    const auto least = std::ranges::min_element(losses);
    if (*least > loss - clear_gain) break;
    loss = *least;
    team = smaller[least - losses.begin()];
  }
  return team;
}

}  // namespace attune::voice
