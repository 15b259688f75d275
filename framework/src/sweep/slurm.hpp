#pragma once

#include "sweep/journal.hpp"
#include "sweep/plan.hpp"

namespace attune::sweep {

/// The job array of one sweep. Slurm knows it by a name that derives from the sweep's folder, so it
/// is found again however the process that submitted it ended.
class SlurmJob {
 public:
  explicit SlurmJob(const Plan& plan);

  /// Throws RunError unless Slurm's commands are installed.
  static void require_slurm();

  /// Whether tasks of this folder's are waiting or running.
  bool is_queued() const;
  /// Throws RunError, with nothing left queued, if Slurm refuses.
  void submit(const std::vector<std::size_t>& runs, const SlurmRequest& request) const;
  /// Until no task is left. Throws RunError, with nothing left queued, if they can never start.
  void wait(Journal& journal) const;

 private:
  [[noreturn]] void withdraw(const std::string& cause) const;

  const Plan& plan_;
  std::filesystem::path folder_;  ///< Of the script and the tasks' logs.
  std::string name_;
};

}  // namespace attune::sweep
