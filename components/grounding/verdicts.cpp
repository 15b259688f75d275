#include "verdicts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace attune::grounding {
namespace {

/// Twice the log of 500: as if one answer in 500 were wrong or misheard.
constexpr double weight_of_answer = 12.4;
/// Below this a best guess is not worth listing.
constexpr double least_tentative = 1.5;
/// The G2 of p = 0.001.
constexpr double significant = 10.8;
/// This share of the best name's evidence is as good as a tie.
constexpr double nearly_best = 0.9;

struct Claim {
  Id unit = no_id;
  const Candidate* candidate = nullptr;
  double evidence = 0;
  bool is_clear = true;  ///< No other percept explains the word as well.
  bool is_confirmed = false;

  Id percept() const { return candidate->percept; }
};

/// One spelling holds the other, or they differ only in their ending: pig, piggies; bunny, bunnies.
bool are_forms_of_one_word(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  const auto letters =
      std::ranges::count_if(a, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
  return (letters >= 3 && b.contains(a)) ||
         (letters >= 5 && b.starts_with(a.substr(0, a.size() - 1)));
}

class Weighing {
 public:
  explicit Weighing(const Tallies& tallies) : tallies_(tallies), units_(tallies.units()) {}

  Lexicon decide(double false_discovery_rate) {
    for (Id id = 0; id < units_.size(); ++id) {
      if (units_[id].is_phrase()) weigh_phrase(id);
    }
    std::erase_if(claims_, [&](const Claim& claim) {
      return inside_phrases_.contains({claim.unit, claim.percept()});
    });
    for (Id id = 0; id < units_.size(); ++id) {
      if (!units_[id].is_phrase()) weigh_word(id);
    }
    confirm_significant(false_discovery_rate);
    hold_contest();
    admit_other_forms();

    for (const Claim& claim : claims_) {
      if (!claim.is_confirmed && claim.evidence < least_tentative) continue;
      const Unit& unit = units_[claim.unit];
      lexicon_.mappings.push_back({unit.text, tallies_.percepts()[claim.percept()].name,
                                   claim.is_confirmed, claim.evidence, claim.candidate->together,
                                   static_cast<double>(unit.uses), claim.candidate->answers});
    }
    return std::move(lexicon_);
  }

 private:
  double evidence_for(const Unit& unit, const Candidate& candidate) const {
    return tallies_.association(candidate.together, unit.uses, candidate.percept) +
           weight_of_answer * candidate.answers;
  }

  /// The unit's candidates that go with it more than by chance, best first.
  const std::vector<Claim>& rank(Id id) {
    const Unit& unit = units_[id];
    ranked_.clear();
    for (const Candidate& candidate : unit.candidates) {
      // A lone meeting is no match for a percept met often, and logarithms are the cost here.
      if (candidate.answers == 0 && candidate.together <= 1 && unit.uses > 12) continue;
      const double evidence = evidence_for(unit, candidate);
      if (evidence > 0 && !inside_phrases_.contains({id, candidate.percept}))
        ranked_.push_back({id, &candidate, evidence});
    }
    std::ranges::stable_sort(ranked_, std::greater(), &Claim::evidence);
    return ranked_;
  }

  /// A phrase has a meaning of its own if each part goes with the percept, but only inside it.
  void weigh_phrase(Id id) {
    const Unit& phrase = units_[id];
    if (rank(id).empty()) return;
    const Claim claim = ranked_.front();
    const auto needs_phrase = [&](Id part_id) {
      const Unit& part = units_[part_id];
      const auto own = std::ranges::find(part.candidates, claim.percept(), &Candidate::percept);
      if (own == part.candidates.end()) return false;
      const double share = evidence_for(part, *own) / claim.evidence;
      if (share < 0.2 || share > 1 / nearly_best) return false;
      const double uses_outside = static_cast<double>(part.uses) - phrase.uses;
      const double halfway = (tallies_.base_rate(claim.percept()) +
                              claim.candidate->together / static_cast<float>(phrase.uses)) /
                             2;
      return own->together - claim.candidate->together <=
             halfway * uses_outside + 0.1 * phrase.uses;
    };
    // Two words that met a few times are not yet a phrase.
    constexpr std::uint32_t least_uses = 5;
    if (phrase.uses < least_uses || claim.evidence < significant ||
        !std::ranges::all_of(phrase.parts, needs_phrase))
      return;
    const auto words = split(phrase.text, " ");
    const Id first_word = tallies_.find(words.front());
    if (first_word == no_id || !needs_phrase(first_word)) return;  // As in "the coffee cup".
    claims_.push_back(claim);
    for (auto first = words.begin(); first != words.end(); ++first) {
      for (auto last = first + 1; last <= words.end() && last - first < std::ssize(words); ++last) {
        inside_phrases_.insert({tallies_.find(join({first, last}, " ")), claim.percept()});
        if (last == words.end()) break;
      }
    }
  }

  void weigh_word(Id id) {
    const Unit& word = units_[id];
    if (is_auxiliary(word)) {
      lexicon_.auxiliary.push_back(word.text);
      return;
    }
    if (rank(id).empty()) return;
    const std::size_t best = claims_.size();
    claims_.push_back(ranked_.front());
    std::uint32_t explained = ranked_.front().candidate->recent;
    for (const Claim& other : std::span(ranked_).subspan(1)) {
      if (is_second_meaning(word, *other.candidate, explained)) {
        claims_.push_back(other);
        explained |= other.candidate->recent;
      } else if (other.evidence > claims_[best].evidence - 0.5) {
        claims_[best].is_clear = false;
      }
    }
  }

  /// It has been used often enough to show that no percept goes with it much.
  bool is_auxiliary(const Unit& word) const {
    constexpr std::uint32_t least_uses = 30;
    return word.uses >= least_uses &&
           std::ranges::all_of(word.candidates, [&](const Candidate& candidate) {
             const double base = tallies_.base_rate(candidate.percept);
             const double lift = candidate.together / static_cast<float>(word.uses) - base;
             return candidate.answers <= 0 &&
                    (lift <= 0 || (lift < 0.15 * (1 - base) &&
                                   lift + std::sqrt(base / word.uses) < 0.1 + 0.1 * base));
           });
  }

  /// A homonym's other percept is there when its first is not. One that merely keeps the first
  /// company is not.
  bool is_second_meaning(const Unit& word, const Candidate& other, std::uint32_t explained) const {
    if (other.answers != 0) return other.answers > 0;
    const double unexplained =
        std::min(word.uses, Tallies::recent_uses) - static_cast<double>(std::popcount(explained));
    const double covered = std::popcount(other.recent & ~explained);
    return covered >= 3 && covered >= 0.5 * unexplained &&
           tallies_.association(covered, std::max(covered, unexplained), other.percept) >
               significant;
  }

  void confirm_significant(double false_discovery_rate) {
    const auto is_tested = [](const Unit& unit) { return unit.uses >= 2 && !unit.is_phrase(); };
    const auto tests =
        static_cast<double>(std::max<std::ptrdiff_t>(1, std::ranges::count_if(units_, is_tested)));
    const auto percepts = static_cast<double>(tallies_.percepts().size());
    std::ranges::stable_sort(claims_, std::greater(), &Claim::evidence);
    double passed = 0;
    double bar = HUGE_VAL;
    for (const Claim& claim : claims_) {
      if (!is_testable(claim)) continue;
      // The chance that the best of all the percepts would look this good by luck.
      const double luck = percepts * std::erfc(std::sqrt(claim.evidence / 2)) / 2;
      if (luck <= false_discovery_rate * ++passed / tests) bar = claim.evidence;
    }
    for (Claim& claim : claims_) {
      // However many words there are to test, a yes that nothing speaks against is enough.
      const bool was_affirmed = claim.candidate->answers > 0 && !is_contradicted(claim);
      claim.is_confirmed = claim.candidate->answers > 0
                               ? was_affirmed
                               : is_testable(claim) && claim.is_clear && claim.evidence >= bar;
    }
  }

  bool is_testable(const Claim& claim) const {
    return units_[claim.unit].uses >= 2 || claim.candidate->answers > 0;
  }

  /// Many uses have shown no sign of the percept.
  bool is_contradicted(const Claim& claim) const {
    const Unit& unit = units_[claim.unit];
    return unit.uses > 30.0 * claim.candidate->answers &&
           claim.evidence < weight_of_answer * claim.candidate->answers + least_tentative;
  }

  /// Words that only belong to a percept's topic go with it too, but less than its name does.
  void hold_contest() {
    std::vector<double> best(tallies_.percepts().size());
    for (Claim& claim : claims_) {
      if (!claim.is_confirmed) continue;
      double& leading = best[claim.percept()];
      leading = std::max(leading, claim.evidence);
      const double share = claim.evidence / leading;
      claim.is_confirmed = share >= nearly_best || claim.candidate->answers > 0 ||
                           claim.candidate->standing_in >= 0.5 - std::log(share);
    }
  }

  void admit_other_forms() {
    std::vector<std::vector<std::string_view>> names(tallies_.percepts().size());
    std::vector<bool> is_settled(units_.size());
    for (const Claim& claim : claims_) {
      if (!claim.is_confirmed) continue;
      is_settled[claim.unit] = true;
      if (!units_[claim.unit].is_phrase())
        names[claim.percept()].push_back(units_[claim.unit].text);
    }
    std::vector<Claim> forms;
    for (Id id = 0; id < units_.size(); ++id) {
      const Unit& word = units_[id];
      if (is_settled[id] || word.is_phrase() || word.uses == 0) continue;
      for (const Candidate& candidate : word.candidates) {
        const auto is_form = [&](std::string_view name) {
          return are_forms_of_one_word(word.text, name);
        };
        if (candidate.answers < 0 || 4 * candidate.together < 3 * static_cast<float>(word.uses) ||
            std::ranges::none_of(names[candidate.percept], is_form) ||
            inside_phrases_.contains({id, candidate.percept})) {
          continue;
        }
        forms.push_back({id, &candidate, evidence_for(word, candidate), true, true});
        break;
      }
    }
    std::set<Id> replaced;
    for (const Claim& form : forms) replaced.insert(form.unit);
    std::erase_if(claims_, [&](const Claim& claim) { return replaced.contains(claim.unit); });
    claims_.append_range(forms);
  }

  const Tallies& tallies_;
  const std::vector<Unit>& units_;
  std::vector<Claim> claims_;
  std::vector<Claim> ranked_;
  std::set<std::pair<Id, Id>>
      inside_phrases_;  ///< Units that go with a percept only as part of one.
  Lexicon lexicon_;
};

}  // namespace

Lexicon lexicon_from(const Tallies& tallies, double false_discovery_rate) {
  return Weighing(tallies).decide(false_discovery_rate);
}

}  // namespace attune::grounding
