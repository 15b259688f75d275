// The work is done by two components. This only wires them, and runs them live.

#include <ostream>

#include "attune/agent.hpp"
#include "attune/value.hpp"
#include "cli/command.hpp"

namespace attune::cli {
namespace {

Status record(const Call& call) {
  const auto give = [&](Value& component, const std::string& option, const std::string& flag) {
    if (call.has(flag)) component[option] = call.text(flag);
  };
  Value source = Value::map({{"type", call.has("stdin") ? "sound.stdin" : "sound.microphone"}});
  Value examples = Value::map({{"type", "studio.examples"}});
  give(examples, "words", "WORDS");
  give(examples, "folder", "out");
  give(source, "device", "device");
  if (call.has("rate")) source["rate"] = Value::plain(call.text("rate"));
  if (call.has("takes")) examples["takes"] = Value::plain(call.text("takes"));
  const Value file =
      Value::map({{"components", Value::map({{"microphone", source}, {"examples", examples}})},
                  {"links", Value::list({"microphone.audio -> examples.audio"})}});

  Agent agent = Agent::parse(call.registry, to_json(file), call.settings());
  agent.run_live();
  if (const double left = agent.metrics().at("takes_left"); left > 0) {
    throw RunError(std::to_string(static_cast<int>(left)) +
                   " recordings are still to be made. The same command carries on from here.");
  }
  call.console.out << "Every word is recorded in " << call.text("out") << "\n";
  return success;
}

}  // namespace

Command record_command() {
  return {"record",
          "Prompt for each word of a list, and record examples to train on",
          {"WORDS"},
          {{"out", "DIR", "Gets a subfolder for each word. What is there is kept", Flag::required},
           {"takes", "N", "Recordings of each word (default 10)"},
           {"device", "NAME", "Part of the microphone's name (default: the system's)"},
           {"stdin", "", "Take raw 16-bit mono audio from standard input instead"},
           {"rate", "HZ", "Samples a second (default: the microphone's, or 16000 with --stdin)"}},
          record};
}

}  // namespace attune::cli
