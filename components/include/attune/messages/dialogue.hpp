#pragma once

#include <algorithm>
#include <map>

#include "attune/error.hpp"
#include "attune/message.hpp"

namespace attune {

/// What an utterance does in a conversation.
ATTUNE_CHOICE(Move, statement, yes_no_question, wh_question, yes, no, acknowledgement, command);

struct Slot {
  std::string name;
  std::string value;
  ATTUNE_MESSAGE(Slot, name, value)
};

/// Something that the person said, understood.
struct Utterance {
  Move move = Move::statement;
  std::string about;  ///< The name of a command, or the belief that is stated or asked for.
  std::vector<Slot> slots;
  std::string text;
  double confidence = 1;
  ATTUNE_MESSAGE(Utterance, move, about, slots, text, confidence)
};

/// What the robot holds about one matter: "has mug" is "yes", "place of mug" is "kitchen".
/// An empty value means that it does not know, as when a question went unanswered.
struct Belief {
  std::string about;
  std::string value;
  ATTUNE_MESSAGE(Belief, about, value)
};

/// What to publish when values by matter have changed. One that is gone becomes empty.
inline std::vector<Belief> changed_beliefs(std::map<std::string, std::string> before,
                                           std::map<std::string, std::string> after) {
  for (const auto& [about, value] : before) after.try_emplace(about);
  std::vector<Belief> changes;
  for (const auto& [about, value] : after) {
    if (before[about] != value) changes.push_back({about, value});
  }
  return changes;
}

/// An intention to know something. The dialogue answers each with a Belief.
struct Inquiry {
  std::string about;
  std::string question;  ///< A yes/no question to put. If empty, the dialogue uses one of its own.
  ATTUNE_MESSAGE(Inquiry, about, question)
};

/// The text with each {name} replaced by that slot's value. Throws InputError if there is none.
inline std::string fill_slots(std::string text, const std::vector<Slot>& slots) {
  for (std::size_t open = 0; (open = text.find('{', open)) != std::string::npos;) {
    const std::size_t close = std::min(text.find('}', open), text.size());
    const std::string name = text.substr(open + 1, close - open - 1);
    const auto slot = std::ranges::find(slots, name, &Slot::name);
    if (slot == slots.end()) {
      throw InputError({}, "there is no slot '" + name + "' for '" + text + "'",
                       suggest(name, names_of(slots)));
    }
    text.replace(open, close + 1 - open, slot->value);
    open += slot->value.size();
  }
  return text;
}

}  // namespace attune
