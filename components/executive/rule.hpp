#pragma once

#include "attune/messages/dialogue.hpp"
#include "attune/options.hpp"

namespace attune {

/// Values by matter, in lower case. An empty one is not known.
using Facts = std::map<std::string, std::string>;

/// Replaces the slot of that name, or adds it.
void set_slot(std::vector<Slot>& slots, const Slot& slot);

/// One of the executive's rules: its conditions, and then its effects.
struct Rule {
  std::string when;
  std::string in;
  std::map<std::string, std::string> with;
  std::vector<std::map<std::string, std::string>> recall;

  bool halt = false;
  std::string go_to;
  std::optional<double> meet;
  std::string act;
  std::string object;
  std::string say;
  std::string find_out;
  std::string ask;
  std::optional<Duration> wait;
  std::string then;

  void declare(Options& options);
  /// Throws InputError if it could never act, or its effects do not fit together.
  void check(const std::vector<std::string>& states) const;
  /// If its conditions hold, the slots with those that it has recalled.
  std::optional<std::vector<Slot>> fit(const std::string& event, const std::string& state,
                                       const std::vector<Slot>& slots, const Facts& facts) const;
};

}  // namespace attune
