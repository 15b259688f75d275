#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "attune/cli.hpp"

namespace attune::cli {

/// Shows a task's progress on standard error: as a bar on a terminal, and elsewhere as a line
/// every half minute. A task that ends in a moment shows nothing.
class ProgressBar {
 public:
  explicit ProgressBar(const Console& console) : console_(console) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(std::string_view task, double done);
  /// Prints a line of its own. Any thread may call it.
  void say(std::string_view sentence);

 private:
  using Clock = std::chrono::steady_clock;
  void clear();

  const Console& console_;
  std::mutex mutex_;
  Clock::time_point last_shown_ = Clock::now();
  bool is_visible_ = false;
};

}  // namespace attune::cli
