#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "attune/messages/percepts.hpp"
#include "attune/model.hpp"

namespace attune::grounding {

using Id = std::uint32_t;
constexpr Id no_id = UINT32_MAX;
constexpr std::size_t longest_phrase = 4;  // Words.

/// What is known of one word with one percept.
struct Candidate {
  Id percept = no_id;
  float together = 0;  ///< The percept's probability, summed over the word's uses.
  std::uint32_t recent =
      0;           ///< A bit for each of the word's last uses, newest lowest: was it there?
  float heat = 0;  ///< `together`, fading. The coldest candidate gives way to a new one.
  /// The log of how much likelier its uses are if it stands in for the percept's leading name,
  /// as a synonym does, than if the two are said independently, as "pig" and "oink" are.
  float standing_in = 0;
  std::int32_t answers = 0;
};

/// A word, or a phrase: a word or phrase and the word that often follows it.
struct Unit {
  struct Follower {
    Id word = no_id;
    Id phrase = no_id;
    std::uint32_t count = 0;
  };

  std::string text;
  std::uint32_t uses = 0;
  std::array<Id, 2> parts{no_id, no_id};
  std::array<Follower, 4> followers;
  std::uint64_t last_used = 0;  ///< The number of the situation.
  std::vector<Candidate> candidates;

  bool is_phrase() const { return parts[0] != no_id; }
};

struct PerceptTally {
  std::string name;
  double present = 0;  ///< Its probability, summed over all situations,
  double squares = 0;  ///< and the square of that.
  Id leading_name = no_id;
  float leading_score = 0;
  float leading_share = 0;  ///< P(leading name | percept)
};

/// Counts of words and percepts together, updated in constant time and kept within a size.
class Tallies {
 public:
  /// A word keeps at most this many candidates.
  static constexpr std::size_t max_candidates = 32;
  /// How many uses `Candidate::recent` holds.
  static constexpr std::uint32_t recent_uses = 32;

  explicit Tallies(double megabytes) : allowance_(static_cast<std::size_t>(megabytes * 1e6)) {}

  void observe(const std::vector<std::string>& words, const std::vector<Percept>& scene);
  void answer(const std::string& word, const std::string& percept, bool is_right);

  /// How much more often than by chance the two go together: the log-likelihood ratio G2 of
  /// Dunning 1993, or zero if they go together less often.
  double association(double together, double uses, Id percept) const;
  double base_rate(Id percept) const {
    return percepts_[percept].present / static_cast<double>(situations_);
  }

  const std::vector<Unit>& units() const { return units_; }
  const std::vector<PerceptTally>& percepts() const { return percepts_; }
  Id find(const std::string& text) const;

  void save(Model& model) const;
  void load(const Model& model);

 private:
  Id unit_for(const std::string& text);
  Id percept_for(const std::string& name);
  void take_scene(const std::vector<Percept>& scene);
  void find_phrases();
  Id phrase_after(Id unit, Id word);
  void count_use(Id id);
  void weigh_against_leader(Id id, Candidate& candidate);
  Candidate& make_room(Unit& unit);
  void drop_outdated(Unit& unit) const;
  void forget_least_used();
  void reindex();

  std::size_t allowance_;
  std::size_t size_ = 0;
  std::uint64_t situations_ = 0;
  std::vector<Unit> units_;
  std::vector<PerceptTally> percepts_;
  std::unordered_map<std::string, Id> unit_ids_;
  std::unordered_map<std::string, Id> percept_ids_;

  // Of the situation in hand.
  std::vector<Id> said_;
  std::vector<Id> seen_;
  std::vector<float> presence_;  ///< By percept.
  std::vector<Id> unmatched_;
};

}  // namespace attune::grounding
