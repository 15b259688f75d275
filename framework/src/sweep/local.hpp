#pragma once

#include "sweep/plan.hpp"

namespace attune::sweep {

/// Does runs on this machine, and adds each to the journal.
class LocalRunner {
 public:
  /// Notes how the plan's files stand. A run that ends after one of them has changed does not
  /// count.
  explicit LocalRunner(const Plan& plan);

  /// Trains the models that the cache lacks, each once, and with all the cores between them.
  void train() const;
  void run(const std::vector<std::size_t>& runs) const;

 private:
  const std::filesystem::path* changed_file(std::size_t condition) const;

  const Plan& plan_;
  std::map<std::filesystem::path, std::filesystem::file_time_type> times_;
};

}  // namespace attune::sweep
