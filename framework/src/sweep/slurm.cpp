#include "sweep/slurm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <thread>

#include "attune/files.hpp"
#include "store/hash.hpp"
#include "sweep/ranges.hpp"
#include "sweep/shell.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;

/// By default Slurm accepts a job that asks for more than its partition allows, and then holds it
/// for ever, with one of these reasons.
constexpr std::array hopeless{"BadConstraints",
                              "InvalidAccount",
                              "InvalidQOS",
                              "MaxMemPerLimit",
                              "PartitionConfig",
                              "PartitionNodeLimit",
                              "PartitionTimeLimit",
                              "AssocMaxWallDurationPerJobLimit",
                              "QOSMaxWallDurationPerJobLimit"};

/// A line for each group of tasks that is queued: "reason=None".
Reply look_up(const std::string& name) {
  return call({"squeue", "--all", "--noheader", "--name=" + name, "--format=reason=%r"});
}

bool has_tasks(const Reply& queue) { return queue.text.contains("reason="); }

/// In a log's name Slurm expands '%', and after a backslash it expands nothing, not even the task.
std::string log_pattern(const fs::path& folder) {
  const char special = folder.string().contains('\\') ? '\\' : '%';
  std::string pattern;
  for (const char letter : folder.string()) pattern.append(letter == special ? 2 : 1, letter);
  return pattern + (special == '%' ? "/%A_%a.log" : "/tasks.log");
}

/// No user's text goes in an #SBATCH line, which has other rules than the shell's.
std::string script_for(const Plan& plan, std::size_t tasks) {
  return fmt::format("#!/bin/sh\ncd {} || exit\nexec {} --task \"$SLURM_ARRAY_TASK_ID/{}\"\n",
                     shell_line({fs::current_path().string()}), shell_line(plan.sweep.command),
                     tasks);
}

}  // namespace

SlurmJob::SlurmJob(const Plan& plan)
    : plan_(plan), folder_(fs::canonical(plan.sweep.folder) / "slurm") {
  Hash hash;
  hash.add(folder_.string());
  name_ = "attune-" + hash.hex().substr(0, 12);
}

void SlurmJob::require_slurm() {
  if (call({"sh", "-c", "command -v sbatch && command -v squeue"}).status == 0) return;
  throw RunError(
      "Slurm's sbatch and squeue are not on the PATH. Run this on a cluster's login node, or leave "
      "out --slurm.");
}

bool SlurmJob::is_queued() const {
  if (!fs::exists(folder_)) return false;
  const Reply queue = look_up(name_);
  if (queue.status != 0 && queue.status != Reply::not_installed) {
    plan_.note("Slurm cannot tell whether this sweep still has tasks there: " + queue.text);
  }
  return has_tasks(queue);
}

void SlurmJob::submit(const std::vector<std::size_t>& runs, const SlurmRequest& request) const {
  const std::size_t count = std::min(plan_.run_count(), request.most_tasks);
  std::set<std::uint64_t> tasks;
  for (const std::size_t run : runs) tasks.insert(run % count);
  write_atomically(folder_ / "task.sh", script_for(plan_, count));

  std::vector<std::string> words{"sbatch", "--parsable", "--output=" + log_pattern(folder_)};
  words.append_range(request.options);
  words.insert(words.end(),
               {"--job-name=" + name_, "--array=" + as_ranges({tasks.begin(), tasks.end()}),
                (folder_ / "task.sh").string()});
  const Reply reply = call(words);
  if (reply.status != 0) withdraw("Slurm refused the sweep:\n" + reply.text);
  plan_.note(fmt::format(
      "Slurm has them as job {}, in {} tasks. If you stop this command they go on: repeat it to "
      "collect them, or end them with 'scancel --name {}'.",
      split(reply.text, "\n").back(), tasks.size(), name_));
}

void SlurmJob::wait(Journal& journal) const {
  // A cluster's controller should not be asked often, nor a short sweep wait long.
  constexpr Duration longest_pause = 30s;
  constexpr int most_silences = 10;
  int silences = 0;
  for (Duration pause = 200ms;; pause = std::min(pause + pause / 8, longest_pause)) {
    const Reply queue = look_up(name_);
    silences = queue.status == 0 ? 0 : silences + 1;
    if (silences == most_silences) {
      throw RunError("Slurm no longer answers. Repeat this command when it does.\n" + queue.text);
    }
    for (const std::string reason : hopeless) {
      if (queue.text.contains("reason=" + reason))
        withdraw("Slurm would never start the sweep, for the reason " + reason + ".");
    }
    journal.read();
    if (queue.status == 0 && !has_tasks(queue)) break;
    const auto left = std::ranges::count(journal.runs(), Run::Status::interrupted, &Run::status);
    plan_.show_progress(plan_.run_count() - static_cast<std::size_t>(left));
    std::this_thread::sleep_for(pause);
  }
  if (std::ranges::contains(journal.runs(), Run::Status::interrupted, &Run::status))
    plan_.note("Some tasks ended early. Their logs are in " + folder_.string() + ".");
}

void SlurmJob::withdraw(const std::string& cause) const {
  // An sbatch that timed out may have queued the job all the same.
  call({"scancel", "--name=" + name_});
  throw RunError(cause + "\nNothing is left queued.");
}

}  // namespace attune::sweep
