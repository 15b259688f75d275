#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "attune/cli.hpp"
#include "attune/settings.hpp"

namespace attune::cli {

enum Status : std::uint8_t { success = 0, unmet_expectation = 1, bad_input = 2, failure = 3 };

/// One call of a command, with its arguments parsed.
struct Call {
  const Registry& registry;
  const Console& console;
  /// By the name of a flag or an operand. A switch that is on has one empty value.
  std::map<std::string, std::vector<std::string>> arguments;
  std::vector<std::string> words;  ///< As they were typed, from the command's name on.
  Work work;

  bool has(const std::string& name) const { return arguments.contains(name); }
  /// Empty if it was not given.
  std::string text(const std::string& name) const {
    return has(name) ? arguments.at(name).front() : "";
  }
  /// From the flags that commands share, with the user's model cache.
  Settings settings() const;
};

struct Flag {
  std::string name;
  std::string value;  ///< How the help names its value. Empty for a switch.
  std::string help;
  enum Count : std::uint8_t { optional, required, repeated } count = optional;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> operands;  ///< In capitals. One in brackets may be left out.
  std::vector<Flag> flags;
  Status (*run)(const Call& call);
};

Status run(const Call& call);
Status replay(const Call& call);
Status check(const Call& call);
Status graph(const Call& call);
Status components(const Call& call);
Status train(const Call& call);
Status predict(const Call& call);
Status inspect(const Call& call);
Status echo(const Call& call);

Command sweep_command();
Command reproduce_command();

}  // namespace attune::cli
