#include "cli/sweep_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "attune/text.hpp"
#include "cli/columns.hpp"
#include "config/whole_number.hpp"

namespace attune::cli {
namespace {

namespace fs = std::filesystem;
using RunStatus = SweepResults::Run::Status;

/// Past this, the terminal gets a count and the files have the rest.
constexpr std::size_t most_listed = 20;

std::optional<SlurmRequest> slurm_request(const Call& call) {
  SlurmRequest request;
  for (const std::string flag : {"partition", "time", "mem", "sbatch", "tasks"}) {
    if (!call.has(flag)) continue;
    if (!call.has("slurm")) throw InputError({"--" + flag}, "this is for Slurm", "Add --slurm.");
    for (const std::string& value : call.all(flag)) {
      if (flag == "tasks") {
        request.most_tasks = call.whole(flag, 1, request.most_tasks);
      } else if (flag == "sbatch") {
        request.options.push_back(value.starts_with('-') ? value : "--" + value);
      } else {
        request.options.push_back(fmt::format("--{}={}", flag, value));
      }
    }
  }
  if (call.has("threads")) request.options.push_back("--cpus-per-task=" + call.text("threads"));
  return call.has("slurm") ? std::optional(request) : std::nullopt;
}

Status run_share(const Call& call, Sweep sweep) {
  const auto numbers = split(call.text("task"), "/");
  const SweepShare share{parse_whole(numbers.front()).value_or(SIZE_MAX),
                         parse_whole(numbers.back()).value_or(0)};
  if (share.index >= share.count)
    throw InputError({"--task"}, "this names no share of the sweep",
                     "Write it like 0/4, up to 3/4.");
  // On a cluster that does not confine its tasks, each would see all of its node's cores.
  if (!call.has("threads")) sweep.settings.work.threads = 1;
  run_sweep_share(call.registry, sweep, share);
  return success;
}

std::string means_of(const SweepResults& results) {
  const std::size_t shown = std::min(results.conditions.size(), most_listed);
  Rows rows{{"metric"}};
  rows[0].insert(rows[0].end(), results.keys.begin(), results.keys.end());
  rows[0].insert(rows[0].end(), {"runs", "mean [95% interval]"});
  for (const SweepResults::Metric& metric : results.metrics) {
    for (std::size_t i = 0; i < shown; ++i) {
      const Estimate estimate = Estimate::of(results.values(metric.name, i));
      auto& row = rows.emplace_back(results.conditions[i].values);
      row.insert(row.begin(), i == 0 ? metric.name : "");
      row.insert(row.end(), {std::to_string(estimate.count), estimate.text()});
    }
  }
  if (shown < results.conditions.size())
    rows.push_back({fmt::format("summary.csv has all {} conditions.", results.conditions.size())});
  return columns(rows);
}

std::string verdicts_of(const SweepResults& results) {
  Rows rows{{"over the sweep", "found", "expected", ""}};
  for (const auto& [subject, expected, estimate, met] : results.verdicts) {
    rows.push_back({subject, estimate.text(), expected,
                    !met   ? "not in this sweep"
                    : *met ? "ok"
                           : "FAILED"});
  }
  return columns(rows);
}

Status sweep(const Call& call) {
  Sweep sweep = sweep_for(call);
  sweep.file = call.text("FILE");
  if (call.has("seeds")) sweep.seeds = call.text("seeds");
  sweep.vary = call.all("vary");
  sweep.folder = call.results_folder("-sweep");
  sweep.command = {fs::read_symlink("/proc/self/exe").string()};
  sweep.command.append_range(call.words);
  sweep.keep_files = call.has("keep-files");
  sweep.slurm = slurm_request(call);
  if (call.has("task")) return run_share(call, sweep);

  const SweepResults results = run_sweep(call.registry, sweep);
  if (!results.metrics.empty()) call.console.out << means_of(results) << "\n";
  if (!results.verdicts.empty()) call.console.out << verdicts_of(results) << "\n";
  const bool has_failures = list_failures(results, call.console);
  const std::size_t passed = results.count(RunStatus::passed);
  const std::size_t unmet = results.count(RunStatus::unmet);
  call.console.out << fmt::format(
      "Runs: {} passed, {} missed an expectation, {} failed. Report: {}\n", passed, unmet,
      results.runs.size() - passed - unmet,
      fs::absolute(sweep.folder / "report.html").lexically_normal().string());
  if (has_failures) return failure;
  const auto is_unmet = [](const auto& verdict) { return !verdict.met.value_or(true); };
  return unmet > 0 || std::ranges::any_of(results.verdicts, is_unmet) ? unmet_expectation : success;
}

}  // namespace

std::vector<Flag> with_sweep_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"threads", "N", "Runs at once (default: one on every core)"},
                {"retry", "", "Also run again those that failed before"},
                {"restart", "", "Discard the results of an earlier sweep in the folder"}});
  return flags;
}

Sweep sweep_for(const Call& call) {
  Sweep sweep{.settings = call.settings()};
  if (call.has("retry")) sweep.earlier = Sweep::Earlier::retry_failed;
  if (call.has("restart")) sweep.earlier = Sweep::Earlier::discard;
  return sweep;
}

bool list_failures(const SweepResults& results, const Console& console) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < results.runs.size(); ++i) {
    if (!results.runs[i].has_ended() && ++count <= most_listed)
      console.err << fmt::format("failed: {}: {}\n", results.name_of(i), results.runs[i].error);
  }
  if (count > most_listed)
    console.err << fmt::format("And {} more, in results.csv.\n", count - most_listed);
  if (count > 0) console.err << "To run them again, repeat the command with --retry.\n";
  return count > 0;
}

Command sweep_command() {
  std::vector<Flag> flags = with_sweep_flags(
      {{"seeds", "LIST", "Such as 1-50 or 1,4,10-12 (default 1)"},
       {"vary", "KEY=A,B", "Try each value of a parameter, option or type", Flag::repeated},
       {"set", "KEY=VALUE", "Set a parameter or option in every run", Flag::repeated},
       {"out", "DIR", "Folder for the results, where it also resumes (default runs/NAME-sweep)"},
       {"keep-files", "", "Keep the files that components write, in DIR/runs/ROW"}});
  flags.insert(
      flags.end(),
      {{"slurm", "", "Run as a Slurm job array, with --threads cores a task (default 1)"},
       {"partition", "NAME", "Slurm's partition"},
       {"time", "LIMIT", "Slurm's time limit for each task, such as 2:00:00"},
       {"mem", "SIZE", "Slurm's memory for each task, such as 4G"},
       {"sbatch", "OPTION", "Any other option of sbatch: account=lab", Flag::repeated},
       {"tasks", "N", "The most tasks in the array; runs are grouped to fit (default 100)"},
       {"task", "K/N", "Do one task's share. The sweep's Slurm script passes it"}});
  return {"sweep",
          "Run a scenario for many seeds and settings, and write tables, figures and a report",
          {"FILE"},
          std::move(flags),
          sweep};
}

}  // namespace attune::cli
