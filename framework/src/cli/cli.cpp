#include "attune/cli.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "attune/plugin.hpp"
#include "attune/text.hpp"
#include "attune/transport.hpp"
#include "cli/arguments.hpp"
#include "cli/columns.hpp"
#include "cli/progress_bar.hpp"

namespace attune {
namespace cli {
namespace {

const Flag seed{"seed", "N", "Seed of every random stream (default 1)"};
const Flag threads{"threads", "N",
                   "Threads for long work (default: every core). Results do not depend on it"};
const Flag json{"json", "", "Print JSON"};
const Flag set_in_file{"set", "KEY=VALUE", "Set a parameter, or an option by its dotted path",
                       Flag::repeated};
const Flag set_option{"set", "KEY=VALUE", "Set an option of the component", Flag::repeated};
const Flag state{"state", "FILE",
                 "Start from what was learned in earlier runs, and save it again at the end"};
const Flag key{"key", "FILE", "Own secret key, for sockets beyond this machine"};
const Flag trust{"trust", "FILE", "A public key, or a folder of them, to let in", Flag::repeated};

std::vector<Command> with_plugin_flags(std::vector<Command> commands) {
  for (Command& command : commands) {
    if (!command.needs_types) continue;
    command.flags.push_back({"plugin", "FILE", "A shared library that adds types", Flag::repeated});
  }
  return commands;
}

std::vector<Command> all_commands() {
  std::vector<Command> commands{
      {"run",
       "Run a scenario, and write its metrics, recording and report",
       {"FILE"},
       {seed,
        set_in_file,
        {"out", "DIR", "Folder for the results (default runs/NAME)"},
        state,
        threads,
        key,
        trust},
       run},
      {"replay",
       "Feed a recording's inputs to an agent, and name the first message that differs",
       {"RECORDING", "AGENT"},
       {{"as", "NAME", "Which of the recording's agents it is, if there are several"},
        {"seed", "N", "Seed of every random stream (default: the recording's)"},
        set_in_file,
        {"record", "FILE", "Record the replay, to its end"}},
       replay},
      {"check",
       "Report every problem in a scenario or agent, without running or training",
       {"FILE"},
       {set_in_file, key, trust},
       check},
      serve_command({seed, set_in_file, state, threads, key, trust}),
      record_command(),
      messages_command(),
      sweep_command(),
      reproduce_command(),
      {"components",
       "List the component types, or show one's ports and options",
       {"[TYPE]"},
       {json, {"markdown", "", "Print reference pages in Markdown"}},
       components},
      {"graph",
       "Print the wiring of a scenario or agent as Graphviz",
       {"FILE"},
       {set_in_file},
       graph},
      {"train",
       "Train a component that learns, and write its model",
       {"TYPE"},
       {{"data", "FILE", "What to learn from"},
        {"out", "MODEL", "The model file to write", Flag::required},
        seed,
        set_option,
        threads},
       train},
      {"predict",
       "Run a model over data, and print CSV",
       {"MODEL"},
       {{"data", "FILE", "What to run over", Flag::required},
        {"stream", "", "Take each item for an unsegmented signal"},
        {"spreadsheet", "", "Put an apostrophe before text that starts like a formula"},
        set_option,
        threads},
       predict},
      {"inspect", "Describe a model or a recording", {"FILE"}, {json}, inspect, false},
      {"echo",
       "Print one topic of a recording as JSON Lines",
       {"RECORDING", "TOPIC"},
       {},
       echo,
       false},
      bundle_command({set_in_file, threads, key, trust}),
      new_command(),
      {"join",
       "Host the component that an agent has placed at an endpoint",
       {"ENDPOINT"},
       {key, trust, threads},
       join_agent},
      {"keys", "Make a pair of keys, for sockets beyond this machine", {"NAME"}, {}, keys, false},
      schema_command(),
      completion_command(),
  };
  return with_plugin_flags(std::move(commands));
}

/// Puts the stock file in place of an operand that names one, and no file of the user's.
void use_stock_files(const Command& command, Call& call) {
  for (const std::string& operand : command.operands) {
    const auto prefer = stock_kind(command, operand);
    std::error_code unreadable;
    if (!prefer || std::filesystem::exists(call.text(operand), unreadable)) continue;
    const auto stock = find_stock(call.text(operand), *prefer);
    if (!stock || !std::filesystem::is_regular_file(*stock)) continue;
    call.console.err << "Using the stock file " << stock->string() << "\n";
    call.arguments[operand] = {stock->string()};
  }
}

std::string overview(const std::vector<Command>& commands) {
  Rows rows;
  for (const Command& command : commands) rows.push_back({command.name, command.summary});
  return "Attune: a cognitive architecture for social robots.\n\nUsage: attune COMMAND ...\n\n" +
         columns(rows) +
         "\n'attune COMMAND --help' tells more, and 'attune --version' gives the release.\n"
         "Exit status: 0 success, 1 an expectation failed, 2 bad input, 3 a failure while "
         "running.\n";
}

Status dispatch(const Registry& registry, const std::vector<std::string>& words,
                const Console& console) {
  const auto commands = all_commands();
  if (words.empty()) {
    console.err << overview(commands);
    return bad_input;
  }
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help") {
    console.out << overview(commands);
    return success;
  }
  if (name == "--version") {
    console.out << "attune " << version() << "\n";
    return success;
  }
  if (name == "--complete")
    return complete(registry, commands, {words.begin() + 1, words.end()}, console);
  const auto command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) {
    throw InputError({}, fmt::format("there is no command '{}'", name),
                     suggest(name, names_of(commands)));
  }
  if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) {
    console.out << help_for(*command);
    return success;
  }
  ProgressBar bar(console);
  Registry types = registry;
  add_transport(types);
  Call call{types, console, parse_arguments(*command, {words.begin() + 1, words.end()}), words};
  for (const std::string& plugin : call.all("plugin")) load_plugin(types, plugin);
  use_stock_files(*command, call);
  call.work.on_progress = [&bar](std::string_view task, double done) { bar.show(task, done); };
  call.work.on_notice = [&bar](std::string_view sentence) { bar.say(sentence); };
  return command->run(call);
}

}  // namespace

std::optional<Prefer> stock_kind(const Command& command, const std::string& operand) {
  if (operand == "AGENT") return Prefer::agent;
  return operand == "FILE" && command.needs_types ? std::optional(Prefer::scenario) : std::nullopt;
}

}  // namespace cli

int run_cli(const Registry& registry, const std::vector<std::string>& arguments,
            const Console& console) {
  try {
    const cli::Status status = cli::dispatch(registry, arguments, console);
    if (!console.out.flush()) throw RunError("cannot write to standard output.");
    return status;
  } catch (const InputError& error) {
    constexpr std::size_t most_shown = 100;
    const auto& problems = error.problems();
    for (std::size_t i = 0; i < std::min(problems.size(), most_shown); ++i) {
      console.err << "error: " << InputError({problems[i]}).what() << "\n";
    }
    if (problems.size() > 1) console.err << problems.size() << " problems.\n";
    return cli::bad_input;
  } catch (const std::bad_alloc&) {
    console.err << "error: there is not enough memory. Give it less input, or more memory.\n";
    return cli::failure;
  } catch (const std::exception& error) {
    console.err << "error: " << error.what() << "\n";
    return cli::failure;
  }
}

int run_cli(const Registry& registry, int argc, char** argv) {
  return run_cli(registry, {argv + 1, argv + argc},
                 {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}

}  // namespace attune
