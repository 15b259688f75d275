#include "rule.hpp"

#include <algorithm>

#include "attune/text.hpp"

namespace attune {

void set_slot(std::vector<Slot>& slots, const Slot& slot) {
  std::erase_if(slots, [&](const Slot& old) { return old.name == slot.name; });
  slots.push_back(slot);
}

void Rule::declare(Options& options) {
  options
      .option("when", when,
              "An event: a command's name, a belief's matter, a modality, a state of the drive, "
              "intention, start, timeout, or unknown_place")
      .required();
  options.option("in", in, "Only in this state");
  options.option("with", with, "Only if these slots have these values");
  options.option("recall", recall,
                 "Only if these facts are known. Each in turn fills a slot, as in "
                 "[place: 'place of {thing}']");
  options.option("halt", halt, "Cancel the goal");
  options.option("go_to", go_to, "The name of a place");
  options.option("meet", meet, "Drive to this far from the person's middle, wherever they go")
      .unit("m")
      .above(0);
  options.option("act", act, "The name of an action for the body");
  options.option("object", object, "What that action is done to");
  options.option("say", say, "Text to speak");
  options.option("find_out", find_out, "A matter for the dialogue to ask about");
  options.option("ask", ask, "A yes/no question for that, in place of the dialogue's own");
  options.option("wait", wait, "Until the event timeout, unless a rule with 'then' acts first")
      .above(0);
  options.option("then", then, "The next state");
}

void Rule::check(const std::vector<std::string>& states) const {
  if (!in.empty() && !std::ranges::contains(states, in))
    throw InputError({}, "no rule leads to the state '" + in + "'", suggest(in, states));
  const std::string rule = "a rule for '" + when + "' has ";
  if (!ask.empty() && find_out.empty())
    throw InputError({}, rule + "'ask' and no 'find_out'", "Name the matter that it asks about.");
  if (!object.empty() && act.empty())
    throw InputError({}, rule + "'object' and no 'act'", "Name the action.");
  if (meet && !go_to.empty())
    throw InputError({}, rule + "both 'meet' and 'go_to'", "Give it one goal.");
}

std::optional<std::vector<Slot>> Rule::fit(const std::string& event, const std::string& state,
                                           const std::vector<Slot>& slots,
                                           const Facts& facts) const {
  const auto holds = [&](const auto& condition) {
    const auto slot = std::ranges::find(slots, condition.first, &Slot::name);
    return slot != slots.end() && fold_case(slot->value) == fold_case(condition.second);
  };
  if ((!in.empty() && in != state) || fold_case(when) != fold_case(event) ||
      !std::ranges::all_of(with, holds)) {
    return std::nullopt;
  }
  std::vector<Slot> filled = slots;
  for (const auto& step : recall) {
    for (const auto& [slot, matter] : step) {
      const auto fact = facts.find(fold_case(fill_slots(matter, filled)));
      if (fact == facts.end() || fact->second.empty()) return std::nullopt;
      set_slot(filled, {slot, fact->second});
    }
  }
  return filled;
}

}  // namespace attune
