#pragma once

#include "validation.hpp"

namespace attune::voice {

/// A scorer on trial, with its scores for the examples that it was not fitted on.
struct Candidate {
  std::string name;
  std::function<std::unique_ptr<Scorer>()> make;
  Matrix held_out;
};

using Team = std::vector<const Candidate*>;

/// Gives each candidate its held-out scores, and returns them all.
Team cross_validate(std::vector<Candidate>& trials, const Examples& examples, const Folds& folds,
                    const Random& random, const Work& work);

/// Drops one member at a time for as long as that clearly helps.
Team best_of(Team team, const Examples& examples, const Folds& folds, bool balance,
             const Work& work);

/// The examples, with the team's held-out scores as their inputs.
Examples scores_of(const Team& team, const Examples& examples);

/// Each opinion of a team has a score for every class but the last.
inline Index opinions_in(const Examples& scores) {
  return scores.inputs.columns / (scores.class_count - 1);
}

Matrix side_by_side(const Matrix& left, const Matrix& right);

}  // namespace attune::voice
