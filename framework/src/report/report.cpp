#include "report/report.hpp"

#include "attune/files.hpp"
#include "report/diagram.hpp"
#include "report_page.hpp"  // The build makes it from the files in page/.

namespace attune {
namespace {

/// These keep the page under 20 MB, however long the run.
constexpr std::size_t allowance_of_all = 16 * megabyte;
constexpr std::size_t allowance_of_one = 2 * megabyte;

/// With no '<' in it, JSON cannot close the script element that holds it.
std::string safe_in_script(const std::string& json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char letter : json) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace

Report::Report(const Assembly& assembly, const Time& clock)
    : assembly_(assembly), pool_{allowance_of_all} {
  for (std::size_t i = 0; i < assembly.parts.size(); ++i) {
    for (const auto& [title, view] : assembly.parts[i]->declaration().views) {
      tracks_.emplace_back(title, assembly.blueprint.parts[i].name, *view, clock, allowance_of_one,
                           &pool_);
    }
  }
}

std::string Report::page(const RunHeading& heading, const Outcome& outcome) const {
  Value scores = Value::list();
  for (const auto& [name, help, value, expected, met] : outcome.scores) {
    scores.push_back(Value::map(
        {{"name", name}, {"help", help}, {"value", value}, {"expected", expected}, {"met", met}}));
  }
  std::string run = to_json(Value::map({{"title", heading.title},
                                        {"about", assembly_.blueprint.about},
                                        {"seed", std::to_string(heading.seed)},
                                        {"set", heading.set},
                                        {"version", version()},
                                        {"failure", heading.failure},
                                        {"passed", outcome.passed()},
                                        {"duration", to_seconds(outcome.simulated)},
                                        {"scores", scores},
                                        {"wiring", to_value(Diagram(assembly_))}}));
  std::vector<std::string> views;
  for (const Track& track : tracks_) {
    if (!track.is_empty()) views.push_back(track.json());
  }
  run.insert(run.size() - 1, R"(,"views":[)" + join(views, ",") + "]");

  constexpr std::string_view slot = "{{run}}";
  std::string page(report_page, sizeof report_page - 1);
  return page.replace(page.find(slot), slot.size(), safe_in_script(run));
}

}  // namespace attune
