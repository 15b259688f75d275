#include <numeric>

#include "attune/dialogue.hpp"

namespace attune {
namespace {

std::size_t index_of(Move move) { return static_cast<std::size_t>(move); }

}  // namespace

void ReplyHabits::count(Move to, Move reply, const std::string& first_word) {
  ++replies_[index_of(to)][index_of(reply)];
  ++words_[first_word][index_of(reply)];
}

double ReplyHabits::chance(Move to, Move reply) const {
  // One imagined reply of each kind, so that none is ruled out.
  const Counts& counts = replies_[index_of(to)];
  return (counts[index_of(reply)] + 1) /
         std::accumulate(counts.begin(), counts.end(), double{moves});
}

double ReplyHabits::chance(Move reply, const std::string& first_word) const {
  const auto found = words_.find(first_word);
  if (found == words_.end()) return 0;
  double total = 0;
  for (const Counts& counts : replies_) total += counts[index_of(reply)];
  return total > 0 ? found->second[index_of(reply)] / total : 0;
}

void ReplyHabits::save(Model& model) const {
  std::vector<double> flat;
  for (const Counts& counts : replies_) flat.append_range(counts);
  model.put("replies", flat, {moves, moves});
  flat.clear();
  for (const auto& [word, counts] : words_) flat.append_range(counts);
  model.put("first_words", flat, {words_.size(), moves});
  model.put_texts("words", words());
}

void ReplyHabits::load(const Model& model) {
  const auto words = model.get_texts("words");
  const auto replies = model.get<double>("replies", {moves, moves});
  const auto first_words = model.get<double>("first_words", {words.size(), moves});
  for (std::size_t i = 0; i < replies.size(); ++i) replies_[i / moves][i % moves] = replies[i];
  words_.clear();
  for (std::size_t i = 0; i < first_words.size(); ++i)
    words_[words[i / moves]][i % moves] = first_words[i];
}

}  // namespace attune
