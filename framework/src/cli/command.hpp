#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "attune/cli.hpp"
#include "attune/settings.hpp"
#include "config/stock_files.hpp"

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
  /// Each value of a repeated flag.
  std::vector<std::string> all(const std::string& name) const {
    return has(name) ? arguments.at(name) : std::vector<std::string>();
  }
  /// Throws InputError unless the flag's value is a whole number of at least `least`.
  std::uint64_t whole(const std::string& flag, std::uint64_t least, std::uint64_t otherwise) const;
  /// --out, or else a folder under runs/ that is named after FILE.
  std::filesystem::path results_folder(const std::string& suffix = {}) const;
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
  bool needs_types = true;  ///< If so, it takes --plugin.
};

/// The kind of stock file that an operand may name, if any.
std::optional<Prefer> stock_kind(const Command& command, const std::string& operand);

/// Prints what the last of the words could become, one to a line.
Status complete(const Registry& registry, const std::vector<Command>& commands,
                std::vector<std::string> words, const Console& console);

Status run(const Call& call);
Status replay(const Call& call);
Status check(const Call& call);
Status graph(const Call& call);
Status components(const Call& call);
Status train(const Call& call);
Status predict(const Call& call);
Status inspect(const Call& call);
Status echo(const Call& call);
Status join_agent(const Call& call);
Status keys(const Call& call);

Command serve_command(std::vector<Flag> shared);
Command record_command();
Command messages_command();
Command sweep_command();
Command reproduce_command();
Command bundle_command(std::vector<Flag> flags);
Command new_command();
Command schema_command();
Command completion_command();

}  // namespace attune::cli
