#pragma once

#include <csignal>
#include <map>

namespace attune::cli {

/// While it lives, the signals that would end or freeze the program only raise a flag, so that a
/// robot can be stopped first. One may live at a time.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  /// Any thread may call it.
  static bool has_come();

 private:
  std::map<int, struct sigaction> before_;
};

}  // namespace attune::cli
