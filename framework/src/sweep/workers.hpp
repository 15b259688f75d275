#pragma once

#include <functional>
#include <string>

#include "attune/work.hpp"

namespace attune::sweep {

/// How a worker process ended in the middle of a job.
struct Death {
  std::string cause;
  bool is_from_outside = false;  ///< Someone ended it, or the system ran out of memory.
};

struct Jobs {
  std::size_t count = 0;
  /// Called in a worker, with its share of the threads. An exception stops all the workers.
  std::function<void(std::size_t job, const Work& work)> run;
  /// Called in the parent. Another worker takes over the jobs that are left.
  std::function<void(std::size_t job, const Death& death)> on_death;
  /// Called in the parent, with how many jobs are done and the parts done of those under way.
  std::function<void(std::size_t done, double parts)> on_progress;
};

/// Does the jobs in up to `threads` forked processes, each of which takes the next job when it is
/// free. So a job that crashes takes nothing else with it, and none pays for starting a process.
/// Workers die with their parent. Throws RunError with the message of a job's exception.
void run_in_workers(const Jobs& jobs, unsigned threads);

}  // namespace attune::sweep
