#include "context.hpp"

#include <algorithm>

namespace attune {

Context::Context(DialogueOptions settings, ReplyHabits learned)
    : options(std::move(settings)),
      habits(std::move(learned)),
      grammar(std::make_unique<Grammar>(options, vocabulary)) {
  for (const auto& [about, value] : options.beliefs) beliefs[key_of(about)] = value;
}

std::string Context::belief_about(const std::string& about) const {
  const auto found = beliefs.find(key_of(about));
  return found == beliefs.end() ? "" : found->second;
}

bool Context::may_come_next(std::optional<Move> move) const {
  return !moves.empty() &&
         std::ranges::any_of(options.exchanges, [&](const std::vector<Move>& pattern) {
           return pattern.size() > moves.size() &&
                  std::equal(moves.begin(), moves.end(), pattern.begin()) &&
                  (!move || pattern[moves.size()] == *move);
         });
}

bool Context::awaits(const Sentence& sentence) const {
  if (!may_come_next(sentence.phrase->move)) return false;
  if (sentence.phrase->move != Move::statement) return true;
  if (!is_asking) return !sentence.is_bare_answer();
  const Question& question = inquiries.front().question;
  return sentence.is_bare_answer() ? sentence.slots.front().name == question.answer
                                   : key_of(sentence.about()) == key_of(question.about);
}

const Sentence* Context::reading_of(const Tokens& tokens) const {
  const Sentence* best = nullptr;
  for (const Sentence& sentence : grammar->starting_with(tokens)) {
    if (sentence.tokens != tokens) break;
    if (awaits(sentence)) return &sentence;
    if (best == nullptr && !sentence.is_bare_answer()) best = &sentence;
  }
  return best;
}

std::optional<Move> Context::habitual_meaning(const std::string& word) const {
  constexpr double nearly_always = 0.8;
  constexpr double not_a_fluke = 0.01;  // Of all the times that the move is made.
  if (moves.empty()) return std::nullopt;
  const auto evidence = [&](Move move) {
    return habits.chance(moves.back(), move) * habits.chance(move, word);
  };
  double total = 0;
  for (std::size_t i = 0; i < choice_names<Move>().size(); ++i)
    total += evidence(static_cast<Move>(i));
  for (const Move move : {Move::yes, Move::no}) {
    if (may_come_next(move) && habits.chance(move, word) > not_a_fluke &&
        evidence(move) > nearly_always * total)
      return move;
  }
  return std::nullopt;
}

bool Context::can_hear_answers() const {
  const auto is_known = [&](const std::string& way) {
    return std::ranges::contains(vocabulary, key_of(way), key_of);
  };
  return !knows_vocabulary ||
         (std::ranges::any_of(options.yes, is_known) && std::ranges::any_of(options.no, is_known));
}

}  // namespace attune
