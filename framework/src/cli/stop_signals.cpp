#include "cli/stop_signals.hpp"

#include <atomic>

namespace attune::cli {
namespace {

std::atomic<bool> is_raised = false;

}  // namespace

StopSignals::StopSignals() {
  is_raised = false;
  struct sigaction action{};
  action.sa_handler = [](int) { is_raised = true; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGTSTP, SIGPIPE}) {
    sigaction(number, nullptr, &before_[number]);
    // nohup asks that a hang-up be ignored, and a service manager may ask it of a closed pipe.
    const bool may_be_ignored = number == SIGHUP || number == SIGPIPE;
    if (!may_be_ignored || before_[number].sa_handler != SIG_IGN)
      sigaction(number, &action, nullptr);
  }
}

StopSignals::~StopSignals() {
  for (const auto& [number, action] : before_) sigaction(number, &action, nullptr);
}

bool StopSignals::has_come() { return is_raised; }

}  // namespace attune::cli
