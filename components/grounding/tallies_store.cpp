// How tallies are kept: within their allowance of memory, and in a model.

#include <algorithm>
#include <cmath>

#include "tallies.hpp"

namespace attune::grounding {
namespace {

/// With its place in the index, and the slack of a growing vector.
std::size_t size_of(const Unit& unit) {
  return 2 * sizeof(Unit) + 96 + 2 * unit.text.size() + Tallies::max_candidates * sizeof(Candidate);
}

std::size_t size_of(const PerceptTally& percept) {
  return 2 * sizeof(PerceptTally) + 96 + 2 * percept.name.size();
}

/// Keeps the most valued items that fit, in their order. Returns each one's new id, or no_id.
template <class Item>
std::vector<Id> keep_best(std::vector<Item>& items, std::size_t allowance, const auto& value_of) {
  std::vector<std::pair<double, Id>> ranked;
  for (Id id = 0; id < items.size(); ++id) ranked.emplace_back(value_of(items[id]), id);
  std::ranges::sort(ranked, std::greater());
  std::vector<Id> new_ids(items.size(), no_id);
  std::size_t size = 0;
  for (const auto& [value, id] : ranked) {
    if ((size += size_of(items[id])) > allowance) break;
    new_ids[id] = id;
  }
  Id kept = 0;
  for (Id id = 0; id < items.size(); ++id) {
    if (new_ids[id] == no_id) continue;
    new_ids[id] = kept;
    std::swap(items[kept++], items[id]);
  }
  items.resize(kept);
  return new_ids;
}

/// Calls `visit` on each number of a unit or percept but its candidates, in one fixed order.
void visit_numbers(auto& item, const auto& visit) {
  if constexpr (requires { item.uses; }) {
    visit(item.uses, item.last_used, item.parts[0], item.parts[1]);
    for (auto& follower : item.followers) visit(follower.word, follower.phrase, follower.count);
  } else if constexpr (requires { item.present; }) {
    visit(item.present, item.squares, item.leading_name, item.leading_score, item.leading_share);
  } else {
    visit(item.percept, item.together, item.recent, item.heat, item.standing_in, item.answers);
  }
}

void append(std::vector<double>& numbers, const auto& item) {
  visit_numbers(
      item, [&](const auto&... number) { (numbers.push_back(static_cast<double>(number)), ...); });
}

/// Takes back the numbers of one tensor, in the order in which they were appended.
class Unpacker {
 public:
  Unpacker(const Model& model, const std::string& name)
      : model_(model), numbers_(model.get<double>(name)) {}

  template <class T>
  void take(T& target) {
    using Limits = std::numeric_limits<T>;
    model_.require(next_ < numbers_.size() &&
                       numbers_[next_] >= static_cast<double>(Limits::lowest()) &&
                       numbers_[next_] <= std::min(1e18, static_cast<double>(Limits::max())),
                   "a count is missing or out of range");
    target = static_cast<T>(numbers_[next_++]);
  }

  void fill(auto& item) {
    visit_numbers(item, [&](auto&... number) { (take(number), ...); });
  }

 private:
  const Model& model_;
  std::vector<double> numbers_;
  std::size_t next_ = 0;
};

}  // namespace

Id Tallies::unit_for(const std::string& text) {
  const auto [entry, is_new] = unit_ids_.try_emplace(text, units_.size());
  if (is_new) size_ += size_of(units_.emplace_back(Unit{text}));
  return entry->second;
}

Id Tallies::percept_for(const std::string& name) {
  const auto [entry, is_new] = percept_ids_.try_emplace(name, percepts_.size());
  if (is_new) {
    size_ += size_of(percepts_.emplace_back(PerceptTally{name}));
    presence_.push_back(0);
  }
  return entry->second;
}

void Tallies::forget_least_used() {
  // Well below the allowance, so that this is rare and its cost for each update constant.
  const auto new_percepts = keep_best(percepts_, allowance_ / 5,
                                      [](const PerceptTally& percept) { return percept.present; });
  const auto new_units = keep_best(units_, allowance_ * 3 / 5, [&](const Unit& unit) {
    const bool was_taught =
        std::ranges::any_of(unit.candidates, [](const Candidate& c) { return c.answers > 0; });
    // Uses count for less as they age, or no new word could ever earn a place.
    return (unit.uses + (was_taught ? 100.0 : 0)) /
           std::sqrt(static_cast<double>(situations_ - unit.last_used + 10));
  });
  const auto renumber = [&](Id& id) { id = id == no_id ? no_id : new_units[id]; };
  for (PerceptTally& percept : percepts_) {
    renumber(percept.leading_name);
    if (percept.leading_name == no_id) percept.leading_score = 0;
  }
  for (Unit& unit : units_) {
    std::ranges::for_each(unit.parts, renumber);
    if (unit.text.contains(' ') && std::ranges::count(unit.parts, no_id) == 1) {
      unit = {unit.text};  // A phrase cannot be weighed without its parts.
    }
    for (Unit::Follower& follower : unit.followers) {
      renumber(follower.word);
      renumber(follower.phrase);
      if (follower.word == no_id) follower = {};
    }
    for (Candidate& candidate : unit.candidates)
      candidate.percept = new_percepts[candidate.percept];
    std::erase_if(unit.candidates,
                  [](const Candidate& candidate) { return candidate.percept == no_id; });
  }
  reindex();
}

void Tallies::reindex() {
  unit_ids_.clear();
  percept_ids_.clear();
  size_ = 0;
  for (Id id = 0; id < units_.size(); ++id) {
    unit_ids_[units_[id].text] = id;
    size_ += size_of(units_[id]);
  }
  for (Id id = 0; id < percepts_.size(); ++id) {
    percept_ids_[percepts_[id].name] = id;
    size_ += size_of(percepts_[id]);
  }
  presence_.assign(percepts_.size(), 0);
}

void Tallies::save(Model& model) const {
  std::vector<std::string> texts;
  std::vector<double> numbers{static_cast<double>(situations_)};
  for (const PerceptTally& percept : percepts_) append(numbers, percept);
  for (const Unit& unit : units_) {
    texts.push_back(unit.text);
    append(numbers, unit);
    numbers.push_back(static_cast<double>(unit.candidates.size()));
    for (const Candidate& candidate : unit.candidates) append(numbers, candidate);
  }
  model.put_texts("words", texts);
  model.put_texts("percepts", names_of(percepts_));
  model.put("tallies", numbers);
  model.facts["situations"] = situations_;
  model.facts["words"] = std::ranges::count(units_, false, &Unit::is_phrase);
}

void Tallies::load(const Model& model) {
  const auto texts = model.get_texts("words");
  const auto require_word = [&](Id id) {
    model.require(id == no_id || id < texts.size(), "a word is missing");
  };
  Unpacker numbers(model, "tallies");
  numbers.take(situations_);
  for (const std::string& name : model.get_texts("percepts")) {
    numbers.fill(percepts_.emplace_back(PerceptTally{name}));
    require_word(percepts_.back().leading_name);
  }
  for (const std::string& text : texts) {
    Unit& unit = units_.emplace_back(Unit{text});
    numbers.fill(unit);
    std::ranges::for_each(unit.parts, require_word);
    model.require((unit.parts[0] == no_id) == (unit.parts[1] == no_id), "a phrase lacks a part");
    for (const Unit::Follower& follower : unit.followers)
      std::ranges::for_each(std::array{follower.word, follower.phrase}, require_word);
    std::uint8_t count = 0;
    numbers.take(count);
    unit.candidates.resize(count);
    for (Candidate& candidate : unit.candidates) {
      numbers.fill(candidate);
      model.require(candidate.percept < percepts_.size(), "a percept is missing");
    }
  }
  reindex();
}

}  // namespace attune::grounding
