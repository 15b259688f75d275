#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "attune/agent.hpp"
#include "attune/cli.hpp"

namespace attune::cli {

/// Shows each component's load, latency and drops on standard error: redrawn every second on a
/// terminal, and elsewhere printed every minute. Any thread may use it.
class LoadBoard {
 public:
  explicit LoadBoard(const Console& console) : console_(console) {}

  /// Forgets the time that has passed, such as in training.
  void begin();
  /// Shows the figures since they were last shown, if it is time to. It does not wait for a
  /// terminal that is frozen, or a pipe that nobody reads.
  void update(const Agent& agent);
  /// Shows those of the whole run, for good.
  void close(const Agent& agent);
  /// Writes a line to one of the console's streams, above the table.
  void print(std::ostream& stream, std::string_view line);

 private:
  using Clock = std::chrono::steady_clock;
  void erase();

  const Console& console_;
  std::mutex mutex_;
  Clock::time_point began_;
  Clock::time_point last_shown_;
  std::vector<Load> last_loads_;
  std::string on_screen_;
};

}  // namespace attune::cli
