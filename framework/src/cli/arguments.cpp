#include "cli/arguments.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <climits>
#include <cstdlib>

#include "attune/recording.hpp"
#include "attune/text.hpp"
#include "cli/columns.hpp"
#include "config/whole_number.hpp"

namespace attune::cli {
namespace {

namespace po = boost::program_options;

std::string spelling(const Flag& flag) {
  return std::string(trim("--" + flag.name + " " + flag.value));
}

std::string usage(const Command& command) {
  std::string text = "Usage: attune " + command.name + " " + join(command.operands, " ");
  for (const Flag& flag : command.flags) {
    text += flag.count == Flag::required ? " " + spelling(flag) : " [" + spelling(flag) + "]";
    if (flag.count == Flag::repeated) text += "...";
  }
  return text;
}

std::vector<po::option> tokenise(const Command& command, const std::vector<std::string>& words) {
  po::options_description known;
  std::vector<std::string> spellings;
  for (const Flag& flag : command.flags) {
    known.add_options()(flag.name.c_str(), new po::untyped_value(flag.value.empty()));
    spellings.push_back("--" + flag.name);
  }
  try {
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(known).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string name = split(error.get_option_name(), "=").front();
    throw InputError({}, fmt::format("'attune {}' has no flag {}", command.name, name),
                     suggest(name, spellings));
  } catch (const po::error& error) {
    throw InputError({}, error.what(), usage(command));
  }
}

/// Those that this process may use, which under Slurm are fewer than the machine has.
unsigned cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? static_cast<unsigned>(CPU_COUNT(&allowed))
             : 1;
}

std::filesystem::path cache_folder() {
  for (const auto& [variable, below] :
       {std::pair{"ATTUNE_CACHE", ""}, std::pair{"XDG_CACHE_HOME", "attune"},
        std::pair{"HOME", ".cache/attune"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != 0) return std::filesystem::path(folder) / below;
  }
  return {};
}

}  // namespace

std::uint64_t Call::whole(const std::string& flag, std::uint64_t least,
                          std::uint64_t otherwise) const {
  if (!has(flag)) return otherwise;
  const auto number = parse_whole(text(flag));
  if (number >= least) return *number;
  throw InputError({"--" + flag},
                   fmt::format("'{}' is not a whole number from {} up", text(flag), least),
                   fmt::format("Write it like --{} 2.", flag));
}

std::filesystem::path Call::results_folder(const std::string& suffix) const {
  if (!text("out").empty()) return text("out");
  return "runs/" + std::filesystem::path(text("FILE")).stem().string() + suffix;
}

Settings Call::settings() const {
  Settings settings{.seed = whole("seed", 0, 1),
                    .set = all("set"),
                    .cache = cache_folder(),
                    .train = true,
                    .work = work};
  settings.work.threads = std::min<std::uint64_t>(whole("threads", 1, cores()), UINT_MAX);
  settings.state_out = text("state");
  if (std::filesystem::exists(settings.state_out)) settings.state = settings.state_out;
  if (is_recording(settings.state)) {
    throw InputError({text("state")}, "this is a recording, and saving state would replace it",
                     "Give --state a file of its own.");
  }
  settings.keys.own = text("key");
  for (const std::string& key : all("trust")) settings.keys.trusted.emplace_back(key);
  settings.peer_command = {"/proc/self/exe", "join"};
  for (const std::string& plugin : all("plugin"))
    settings.peer_command.push_back("--plugin=" + plugin);
  return settings;
}

std::map<std::string, std::vector<std::string>> parse_arguments(
    const Command& command, const std::vector<std::string>& words) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError({}, cause, usage(command));
  };
  std::map<std::string, std::vector<std::string>> arguments;
  std::size_t operands = 0;
  for (const po::option& word : tokenise(command, words)) {
    const std::string value = word.value.empty() ? "" : word.value.front();
    const bool is_operand = word.string_key.empty();
    if (is_operand && operands == command.operands.size())
      refuse("'" + value + "' is one word too many");
    arguments[is_operand ? command.operands[operands++] : word.string_key].push_back(value);
  }
  if (operands < command.operands.size() && !command.operands[operands].starts_with('[')) {
    refuse(command.operands[operands] + " is missing");
  }
  for (const Flag& flag : command.flags) {
    const auto given = arguments.find(flag.name);
    const std::size_t count = given == arguments.end() ? 0 : given->second.size();
    if (count == 0 && flag.count == Flag::required) refuse("--" + flag.name + " is missing");
    if (count > 1 && flag.count != Flag::repeated) refuse("--" + flag.name + " is given twice");
  }
  return arguments;
}

std::string help_for(const Command& command) {
  Rows rows;
  for (const Flag& flag : command.flags) rows.push_back({spelling(flag), flag.help});
  return command.summary + ".\n\n" + usage(command) + "\n" + (rows.empty() ? "" : "\n") +
         columns(rows);
}

}  // namespace attune::cli
