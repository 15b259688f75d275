#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "attune/options.hpp"
#include "attune/text.hpp"
#include "cli/markdown.hpp"
#include "cli/sweep_command.hpp"

namespace attune::cli {
namespace {

namespace fs = std::filesystem;

/// A row of the table.
struct Figure {
  std::string what;
  std::string published;
  std::string reproduced;
  std::string by_default;
  std::string note;

  void declare(Options& options) {
    options.option("what", what, "What is measured").required();
    options.option("published", published, "As the paper gives it");
    options.option("reproduced", reproduced, "'metric, key=value, ...' for the model as published");
    options.option("default", by_default, "The same for Attune's default");
    options.option("note", note, "Why it differs, or cannot be reproduced");
  }
};

struct Experiment {
  std::string name;
  std::optional<fs::path> scenario;
  std::string seeds = "1";
  std::vector<std::string> set;
  std::vector<std::string> vary;
  std::map<std::string, std::string> data;
  bool slow = false;
  std::vector<Figure> figures;

  void declare(Options& options) {
    options.option("name", name, "Of its folder, and for --only").required();
    options.option("scenario", scenario, "Without one, its figures cannot be reproduced");
    options.option("seeds", seeds, "As for --seeds");
    options.option("set", set, "Each as for --set");
    options.option("vary", vary, "Each as for --vary");
    options.option("data", data, "Keys to set to files under --data");
    options.option("slow", slow, "It runs only if --only names it");
    options.option("figures", figures, "The rows of the table").required();
  }
};

struct Paper {
  std::string title;
  std::vector<Experiment> experiments;

  void declare(Options& options) {
    options.option("title", title, "Such as its authors and year").required();
    options.option("experiments", experiments, "Each is one sweep").required();
  }
};

struct Papers {
  std::vector<Paper> papers;

  void declare(Options& options) { options.option("papers", papers, "In order").required(); }
};

Papers read_papers(const Call& call) {
  Papers file;
  read_options(file, read_yaml(call.text("FILE")), "a file of papers");
  std::vector<std::string> names;
  for (const Paper& paper : file.papers) {
    for (const Experiment& experiment : paper.experiments) {
      const std::string& name = experiment.name;
      if (name.empty() || name.find_first_of("/.") != name.npos ||
          std::ranges::count(names, name)) {
        throw InputError({call.text("FILE")}, fmt::format("'{}' cannot name an experiment", name),
                         "Give each a name of its own, with no dot or slash.");
      }
      names.push_back(name);
    }
  }
  if (call.has("data") && !fs::is_directory(call.text("data")))
    throw InputError({call.text("data")}, "there is no such folder", "Check --data.");
  if (!call.has("only")) return file;

  const auto wanted = call.all("only");
  for (const std::string& name : wanted) {
    if (std::ranges::contains(names, name)) continue;
    throw InputError({"--only"}, fmt::format("there is no experiment '{}'", name),
                     suggest(name, names));
  }
  for (Paper& paper : file.papers) {
    std::erase_if(paper.experiments,
                  [&](const Experiment& one) { return !std::ranges::contains(wanted, one.name); });
  }
  return file;
}

/// Why it is not run. Empty if it is.
std::string obstacle_to(const Experiment& experiment, const Call& call) {
  if (experiment.slow && !call.has("only"))
    return fmt::format("Runs only with --only {}.", experiment.name);
  for (const auto& [key, file] : experiment.data) {
    if (!call.has("data") || !fs::exists(fs::path(call.text("data")) / file))
      return fmt::format("Not run: it needs {} under --data.", file);
  }
  return "";
}

SweepResults run_experiment(const Experiment& experiment, const fs::path& scenario,
                            const Call& call, const fs::path& folder) {
  Sweep sweep = sweep_for(call);
  sweep.file = scenario;
  sweep.seeds = experiment.seeds;
  sweep.vary = experiment.vary;
  sweep.settings.set = experiment.set;
  for (const auto& [key, file] : experiment.data)
    sweep.settings.set.push_back(key + "=" + (fs::path(call.text("data")) / file).string());
  sweep.folder = folder / experiment.name;
  sweep.command = {"attune",    "sweep", scenario.string(),    "--seeds",
                   sweep.seeds, "--out", sweep.folder.string()};
  for (const std::string& setting : sweep.settings.set)
    sweep.command.insert(sweep.command.end(), {"--set", setting});
  for (const std::string& factor : sweep.vary)
    sweep.command.insert(sweep.command.end(), {"--vary", factor});
  for (const std::string& plugin : call.all("plugin"))
    sweep.command.insert(sweep.command.end(), {"--plugin", plugin});
  call.console.err << experiment.name << ": ";
  return run_sweep(call.registry, sweep);
}

/// Conditions that the choice leaves open, such as the seeds of training, count as more runs.
Estimate estimate_of(const std::string& choice, const SweepResults& results) {
  if (choice.empty()) return {};
  const std::vector<std::string> parts = split(choice, ",");
  std::vector<double> values;
  for (std::size_t i = 0; i < results.conditions.size(); ++i) {
    const std::string label = ", " + results.conditions[i].label + ",";
    const auto holds = [&](const auto& part) { return label.contains(", " + part + ","); };
    if (!std::all_of(parts.begin() + 1, parts.end(), holds)) continue;
    for (const double value : results.values(parts.front(), i)) values.push_back(value);
  }
  if (values.empty()) {
    throw InputError({}, fmt::format("the experiment has no condition for '{}'", choice),
                     "Write each key and value as in its 'vary'.");
  }
  return Estimate::of(values);
}

void add_rows(const Experiment& experiment, const std::optional<SweepResults>& results,
              const std::string& obstacle, Rows& rows) {
  for (const auto& [what, published, reproduced, by_default, note] : experiment.figures) {
    std::vector<std::string> cells{what, published};
    std::vector<std::string> counts;
    for (const std::string& choice : {reproduced, by_default}) {
      cells.emplace_back();
      if (!results || choice.empty()) continue;
      const Estimate estimate = estimate_of(choice, *results);
      cells.back() = estimate.text();
      if (counts.empty() || counts[0] != std::to_string(estimate.count))
        counts.push_back(std::to_string(estimate.count));
    }
    cells.insert(cells.end(), {join(counts, ", "), note + " " + obstacle});
    std::ranges::transform(cells, cells.begin(), escape_markdown);
    rows.push_back(std::move(cells));
  }
}

Status reproduce(const Call& call) {
  const fs::path folder = call.results_folder();
  Status status = success;
  std::vector<std::string> tables;
  for (const auto& [title, experiments] : read_papers(call).papers) {
    if (experiments.empty()) continue;
    Rows rows{{"Figure", "Published", "Reproduced", "By default", "Runs", "Note"}};
    for (const Experiment& experiment : experiments) {
      const std::string obstacle = obstacle_to(experiment, call);
      std::optional<SweepResults> results;
      if (experiment.scenario && obstacle.empty()) {
        results = run_experiment(experiment, *experiment.scenario, call, folder);
        if (list_failures(*results, call.console)) status = failure;
      }
      add_rows(experiment, results, obstacle, rows);
    }
    tables.push_back("### " + title + "\n\n" + markdown_table(rows));
  }
  call.console.out << join(tables, "\n");
  return status;
}

}  // namespace

Command reproduce_command() {
  return {"reproduce",
          "Run the experiments of some papers, and print published beside reproduced figures",
          {"FILE"},
          with_sweep_flags(
              {{"data", "DIR", "Folder of real data. Experiments that lack theirs say so"},
               {"only", "NAME", "Run just this experiment", Flag::repeated},
               {"out", "DIR", "Folder for a sweep of each experiment (default runs/NAME)"}}),
          reproduce};
}

}  // namespace attune::cli
