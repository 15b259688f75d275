#include "tallies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace attune::grounding {
namespace {

constexpr float cooling = 0.94F;
constexpr float credible = 2.5F;              // A chi-square.
constexpr std::uint32_t most_uses = 1 << 20;  // Then counts are halved, so that floats stay exact.

double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

}  // namespace

Id Tallies::find(const std::string& text) const {
  const auto found = unit_ids_.find(text);
  return found == unit_ids_.end() ? no_id : found->second;
}

double Tallies::association(double together, double uses, Id percept) const {
  const auto all = static_cast<double>(situations_);
  const double present = percepts_[percept].present;
  if (together * all <= uses * present) return 0;
  const double ratio =
      2 * (x_log_x(together) + x_log_x(uses - together) + x_log_x(present - together) +
           x_log_x(all - uses - present + together) + x_log_x(all) - x_log_x(uses) -
           x_log_x(all - uses) - x_log_x(present) - x_log_x(all - present));
  // Probabilities scatter less than yes and no do, so the same excess of them says more.
  const double rate = present / all;
  const double scatter = (percepts_[percept].squares / all - rate * rate) / (rate * (1 - rate));
  return ratio > 0 && scatter > 0 ? ratio / std::clamp(scatter, 0.3, 1.0) : 0;
}

void Tallies::observe(const std::vector<std::string>& words, const std::vector<Percept>& scene) {
  if (size_ > allowance_) forget_least_used();
  ++situations_;
  take_scene(scene);
  said_.clear();
  for (const std::string& word : words) said_.push_back(unit_for(word));
  find_phrases();

  // A word counts once in a situation, however often it is said.
  std::erase_if(said_, [&](Id id) {
    return std::exchange(units_[id].last_used, situations_) == situations_;
  });
  for (const Id id : said_) count_use(id);
  for (const Id percept : seen_) presence_[percept] = 0;
}

void Tallies::take_scene(const std::vector<Percept>& scene) {
  seen_.clear();
  for (const Percept& percept : scene) {
    const auto probability = static_cast<float>(percept.probability);
    if (probability <= 0) continue;
    const Id id = percept_for(percept.name);
    if (presence_[id] == 0) seen_.push_back(id);
    presence_[id] = std::max(presence_[id], probability);
  }
  for (const Id id : seen_) {
    PerceptTally& percept = percepts_[id];
    percept.present += presence_[id];
    percept.squares += presence_[id] * presence_[id];
    percept.leading_score *=
        1 - 0.01F * presence_[id];  // A name that falls out of use loses its lead.
  }
}

void Tallies::find_phrases() {
  const std::size_t words = said_.size();
  for (std::size_t first = 0; first < words; ++first) {
    Id unit = said_[first];
    for (std::size_t next = first + 1; next < std::min(words, first + longest_phrase); ++next) {
      unit = phrase_after(unit, said_[next]);
      if (unit == no_id) break;
      said_.push_back(unit);
    }
  }
}

Id Tallies::phrase_after(Id unit, Id word) {
  auto& followers = units_[unit].followers;
  auto* follower = std::ranges::find(followers, word, &Unit::Follower::word);
  if (follower == followers.end()) {
    // The rarest follower wears away, and a new one takes its place (Misra and Gries 1982).
    follower = std::ranges::min_element(followers, {}, &Unit::Follower::count);
    if (follower->count > 1) {
      --follower->count;
    } else {
      *follower = {word, no_id, 1};
    }
    return no_id;
  }
  const std::uint32_t earlier = std::min(follower->count++, most_uses);
  const Id rarer = units_[unit].uses < units_[word].uses ? unit : word;
  const bool cohere = unit != word && 3 * earlier >= units_[rarer].uses &&
                      12 * earlier >= std::max(units_[unit].uses, units_[word].uses);
  if (follower->phrase != no_id || !cohere || units_[rarer].uses == 0) return follower->phrase;

  const auto slot = static_cast<std::size_t>(follower - followers.begin());
  const Id id = unit_for(units_[unit].text + " " + units_[word].text);
  units_[unit].followers[slot].phrase = id;
  Unit& phrase = units_[id];
  if (phrase.is_phrase()) return id;
  // Its earlier uses were not counted apart. They are a share of those of its rarer part.
  phrase.parts = {unit, word};
  phrase.uses = std::min(earlier, units_[rarer].uses);
  const float share = static_cast<float>(phrase.uses) / static_cast<float>(units_[rarer].uses);
  phrase.candidates.clear();
  for (const Candidate& old : units_[rarer].candidates) {
    phrase.candidates.push_back({old.percept, share * old.together, old.recent, share * old.heat});
  }
  return id;
}

void Tallies::count_use(Id id) {
  Unit& unit = units_[id];
  ++unit.uses;
  unmatched_ = seen_;
  for (Candidate& candidate : unit.candidates) {
    const float presence = presence_[candidate.percept];
    candidate.together += presence;
    candidate.heat = cooling * candidate.heat + presence;
    candidate.recent = candidate.recent << 1 | (presence >= 0.5F ? 1 : 0);
    if (presence == 0) continue;
    std::erase(unmatched_, candidate.percept);
    weigh_against_leader(id, candidate);
  }
  drop_outdated(unit);
  for (const Id percept : unmatched_) {
    const float presence = presence_[percept];
    make_room(unit) = {percept, presence, presence >= 0.5F ? 1U : 0U, presence};
  }
  if (unit.uses < most_uses) return;
  unit.uses /= 2;
  for (Candidate& candidate : unit.candidates) candidate.together /= 2;
  for (Unit::Follower& follower : unit.followers) follower.count /= 2;
}

void Tallies::weigh_against_leader(Id id, Candidate& candidate) {
  const Unit& unit = units_[id];
  PerceptTally& percept = percepts_[candidate.percept];
  const auto uses = static_cast<float>(unit.uses);
  const auto base = static_cast<float>(base_rate(candidate.percept));
  const float excess = candidate.together - uses * base;

  const Id leader = percept.leading_name;
  // An early leader is often a word like "is", which is said with everything.
  const bool is_credible = percept.leading_score > credible * base * (1 - base);
  if (is_credible && leader != no_id && leader != id && leader != unit.parts[0] &&
      leader != unit.parts[1]) {
    // Synonyms are said together a tenth as often as by chance, say.
    constexpr float slip = 0.1F;
    const float share = percept.leading_share;
    const float step = units_[leader].last_used == situations_
                           ? std::log(slip)
                           : std::log((1 - slip * share) / (1 - share));
    candidate.standing_in =
        std::clamp(candidate.standing_in + presence_[candidate.percept] * step, -2.0F, 12.0F);
  }
  const float score = excess > 0 ? excess * excess / uses : 0;
  if (unit.is_phrase() || (leader != id && score <= percept.leading_score)) return;
  percept.leading_name = id;
  percept.leading_score = score;
  percept.leading_share =
      std::min(0.9F, candidate.together / static_cast<float>(percept.present + 1));
}

Candidate& Tallies::make_room(Unit& unit) {
  if (unit.candidates.size() < max_candidates) return unit.candidates.emplace_back();
  Candidate* coldest = unit.candidates.data();
  float least = HUGE_VALF;
  for (Candidate& candidate : unit.candidates) {
    if (candidate.heat < least && candidate.answers == 0) {
      least = candidate.heat;
      coldest = &candidate;
    }
  }
  return *coldest;
}

/// When a word's usual percept has been absent for longer than luck allows, the word has changed
/// its meaning. Only the uses since then still count.
void Tallies::drop_outdated(Unit& unit) const {
  constexpr std::uint32_t shortest_run = 4;
  for (const Candidate& usual : unit.candidates) {
    if (3 * usual.together < static_cast<float>(unit.uses)) continue;
    const auto run = static_cast<std::uint32_t>(std::countr_zero(usual.recent));
    if (run < shortest_run || run >= std::min(unit.uses, recent_uses)) continue;
    const double before = unit.uses - run;
    const double rate = std::min(usual.together / (before + 2), 0.95);
    const double luck = std::pow(1 - rate, run) * before;
    if (rate < 0.6 || luck > 1e-4 || association(usual.together, before, usual.percept) < 10)
      continue;

    unit.uses = run;
    for (Candidate& candidate : unit.candidates) {
      candidate.recent &= (1U << run) - 1;
      const auto kept = static_cast<float>(std::popcount(candidate.recent));
      candidate = {candidate.percept, kept, candidate.recent, kept};
    }
    return;
  }
}

void Tallies::answer(const std::string& word, const std::string& percept, bool is_right) {
  if (word.empty()) return;
  if (size_ > allowance_) forget_least_used();
  const Id percept_id = percept_for(percept);
  Unit& unit = units_[unit_for(word)];
  const auto known = std::ranges::find(unit.candidates, percept_id, &Candidate::percept);
  Candidate& candidate = known != unit.candidates.end() ? *known : make_room(unit) = {percept_id};
  candidate.answers += is_right ? 1 : -1;
}

}  // namespace attune::grounding
