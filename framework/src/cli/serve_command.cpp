#include <fmt/core.h>
#include <unistd.h>

#include <optional>
#include <ostream>
#include <thread>

#include "attune/agent.hpp"
#include "attune/transport.hpp"
#include "attune/value.hpp"
#include "cli/command.hpp"
#include "cli/load_board.hpp"
#include "cli/stop_signals.hpp"

namespace attune::cli {
namespace {

namespace fs = std::filesystem;

/// A live run cannot be had again, so what would lose its results is refused before it starts.
void check_destinations(const fs::path& recording, const fs::path& state) {
  if (fs::is_regular_file(recording)) {
    throw InputError({recording.string()}, "the file exists, and recording would replace it",
                     "Give --record a new name.");
  }
  if (state.empty()) return;
  const fs::path whole = fs::weakly_canonical(fs::absolute(state));
  if (!recording.empty() && whole == fs::weakly_canonical(fs::absolute(recording))) {
    throw InputError({state.string()}, "--state and --record name the same file",
                     "Give each its own.");
  }
  fs::path folder = whole.parent_path();
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || access(folder.c_str(), W_OK) != 0) {
    throw InputError({state.string()}, "state could not be saved here",
                     "Choose a folder that you can write to.");
  }
}

void show(Agent& agent, const std::string& output, LoadBoard& board, std::ostream& out) {
  const Agent::Ports outputs = agent.outputs();
  const auto found = outputs.find(output);
  if (found == outputs.end() || found->second == nullptr) {
    throw InputError({"--show"}, fmt::format("there is no output '{}'", output),
                     suggest(output, names_of(outputs)));
  }
  const MessageType& type = *found->second;
  agent.subscribe(output, type, [&, name = to_json(Value(output))](const Envelope& sent) {
    board.print(out, fmt::format(R"({{"time":{},"output":{},"message":{}}})",
                                 to_seconds(sent.stamp), name, to_json(type, sent.message.get())));
  });
}

/// Returns how it failed, if it did.
std::exception_ptr run_until_stopped(Agent& agent, LoadBoard& board) {
  const std::jthread watcher([&](const std::stop_token& ending) {
    for (; !ending.stop_requested(); std::this_thread::sleep_for(10ms)) {
      if (StopSignals::has_come()) agent.interrupt();
      board.update(agent);
    }
  });
  try {
    agent.run_live();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

Status serve(const Call& call) {
  LoadBoard board(call.console);
  Settings settings = call.settings();
  settings.work.on_notice = [&](std::string_view line) { board.print(call.console.err, line); };
  check_destinations(call.text("record"), settings.state_out);

  Agent agent = Agent::load(call.registry, call.text("FILE"), settings);
  for (const std::string& output : call.all("show")) show(agent, output, board, call.console.out);
  const StopSignals signals;
  std::optional<Gateway> gateway;
  if (call.has("listen")) {
    gateway.emplace(agent, call.text("listen"), settings.keys);
    settings.work.notice("Listening at " + gateway->endpoint());
  }
  if (call.has("record")) agent.record(call.text("record"));

  settings.work.notice(fmt::format("Serving {}. Ctrl-C stops it.", call.text("FILE")));
  board.begin();
  const std::exception_ptr failure = run_until_stopped(agent, board);
  board.close(agent);
  if (gateway && gateway->dropped() > 0) {
    settings.work.notice(
        fmt::format("Subscribers were too slow for {} messages.", gateway->dropped()));
  }
  // An unplugged microphone must not cost a day's learning.
  if (!settings.state_out.empty()) agent.save_state(settings.state_out);
  agent.stop();  // After a failure, this is what closes the recording.
  if (failure) std::rethrow_exception(failure);
  return success;
}

}  // namespace

Command serve_command(std::vector<Flag> shared) {
  shared.insert(shared.end(),
                {{"record", "FILE", "Record every message, in a new file"},
                 {"listen", "ENDPOINT", "Let other programs publish and subscribe there, in JSON"},
                 {"show", "OUTPUT", "Print this output's messages as JSON Lines", Flag::repeated}});
  return {"serve",
          "Run an agent and its devices on the wall clock, until Ctrl-C",
          {"FILE"},
          std::move(shared),
          serve};
}

}  // namespace attune::cli
