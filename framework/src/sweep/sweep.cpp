#include "attune/sweep.hpp"

#include <fmt/core.h>

#include "sweep/analysis.hpp"
#include "sweep/folder.hpp"
#include "sweep/local.hpp"
#include "sweep/page.hpp"
#include "sweep/record.hpp"
#include "sweep/slurm.hpp"
#include "sweep/tables.hpp"

namespace attune {
namespace sweep {
namespace {

Journal journal_of(const Plan& plan) {
  return {plan.sweep.folder, plan.run_count(), plan.blank.metrics.size()};
}

std::vector<std::size_t> runs_to_do(const Plan& plan, const Journal& journal,
                                    SweepShare share = {}) {
  const bool retries = plan.sweep.earlier == Sweep::Earlier::retry_failed;
  std::vector<std::size_t> runs;
  for (std::size_t i = share.index; i < plan.run_count(); i += share.count) {
    const Run::Status status = journal.runs()[i].status;
    if (status == Run::Status::interrupted || (retries && status == Run::Status::failed))
      runs.push_back(i);
  }
  return runs;
}

/// Makes the folder this sweep's, or makes sure that it is.
void begin(const Plan& plan, const Folder& folder, const Value& record, bool is_queued) {
  const Sweep& sweep = plan.sweep;
  for (const std::filesystem::path& file : plan.inputs) {
    if (!folder.owns(file)) continue;
    throw InputError({file.string()}, "the sweep reads this file, and would also replace it",
                     "Give --out another folder.");
  }
  if (sweep.earlier == Sweep::Earlier::discard && is_queued) {
    throw InputError({sweep.folder.string()}, "Slurm still has tasks of the sweep in this folder",
                     "End them with scancel, or wait for them.");
  }
  // Where no run has ended, as after Slurm has refused, there is nothing to keep apart.
  const bool has_runs = is_queued || std::filesystem::exists(sweep.folder / "journal");
  if (folder.has_sweep() && has_runs && sweep.earlier != Sweep::Earlier::discard) {
    require_same_sweep(sweep.folder, record);
    return;
  }
  folder.clear();
  write_record(plan, record);
}

SweepResults complete(const Plan& plan) {
  const Sweep& request = plan.sweep;
  check_expectations(plan);
  if (request.slurm) SlurmJob::require_slurm();
  const LocalRunner local(plan);
  const Value record = make_record(plan);

  const Folder folder(request.folder);
  const SlurmJob job(plan);
  const bool is_queued = job.is_queued();
  begin(plan, folder, record, is_queued);
  Journal journal = journal_of(plan);
  if (is_queued) {
    plan.note("Waiting for the tasks that Slurm already has.");
    job.wait(journal);
  }
  const std::vector<std::size_t> runs = runs_to_do(plan, journal);
  plan.note(fmt::format("Runs: {} to do, and {} done before.", runs.size(),
                        plan.run_count() - runs.size()));
  if (!runs.empty() && request.slurm) {
    job.submit(runs, *request.slurm);
    job.wait(journal);
  } else if (!runs.empty()) {
    local.train();
    local.run(runs);
    journal.read();
  }
  plan.show_progress(plan.run_count());

  SweepResults results = analyse(plan, journal.runs());
  write_tables(request.folder, results);
  write_report(plan, results, write_curves(request.folder, results, journal), record);
  return results;
}

}  // namespace
}  // namespace sweep

SweepResults run_sweep(const Registry& registry, const Sweep& request) {
  return sweep::complete(sweep::Plan(registry, request));
}

void run_sweep_share(const Registry& registry, const Sweep& request, SweepShare share) {
  const sweep::Plan plan(registry, request);
  const sweep::LocalRunner local(plan);
  sweep::require_same_sweep(request.folder, sweep::make_record(plan));
  local.run(sweep::runs_to_do(plan, sweep::journal_of(plan), share));
}

}  // namespace attune
