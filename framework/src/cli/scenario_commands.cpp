#include <fmt/core.h>

#include <ostream>

#include "attune/replay.hpp"
#include "attune/scenario.hpp"
#include "cli/columns.hpp"
#include "cli/command.hpp"

namespace attune::cli {

Status run(const Call& call) {
  const std::filesystem::path folder = call.results_folder();
  const Outcome outcome = run_scenario(call.registry, call.text("FILE"), call.settings(), folder);

  Rows rows{{"metric", "value", "expected", ""}};
  for (const Score& score : outcome.scores) {
    const char* verdict = score.met ? "ok" : "FAILED";
    rows.push_back({score.name, fmt::format("{:.6g}", score.value), score.expected,
                    score.expected.empty() ? "" : verdict});
  }
  if (!outcome.scores.empty()) call.console.out << columns(rows) << "\n";
  call.console.out << fmt::format(
      "{} after {:.6g} simulated seconds. Report: {}\n", outcome.passed() ? "Passed" : "Failed",
      to_seconds(outcome.simulated),
      std::filesystem::absolute(folder / "report.html").lexically_normal().string());
  return outcome.passed() ? success : unmet_expectation;
}

Status replay(const Call& call) {
  Settings settings = call.settings();
  const auto [compared, difference] = attune::replay(
      call.registry, call.text("RECORDING"), call.text("AGENT"), settings,
      {.agent = call.text("as"), .keeps_seed = !call.has("seed"), .record = call.text("record")});
  if (!difference) {
    call.console.out << fmt::format("All {} messages are the same.\n", compared);
    return success;
  }
  const auto shown = [](const std::string& json) {
    constexpr std::size_t longest = 400;
    return json.empty()            ? "nothing"
           : json.size() > longest ? json.substr(0, longest) + "..."
                                   : json;
  };
  call.console.out << fmt::format(
      "The first difference is at {} s, in message {} of '{}'{}.\n  recorded: {}\n  replayed: {}\n",
      to_seconds(difference->time), difference->number, difference->output,
      difference->field.empty() ? "" : ", in its field '" + difference->field + "'",
      shown(difference->recorded), shown(difference->replayed));
  return unmet_expectation;
}

Status check(const Call& call) {
  check_file(call.registry, call.text("FILE"), call.settings());
  call.console.out << call.text("FILE") << ": no problems.\n";
  return success;
}

Status graph(const Call& call) {
  call.console.out << wiring_graph(call.registry, call.text("FILE"), call.settings());
  return success;
}

}  // namespace attune::cli
