#include "cli/load_board.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <ostream>

#include "cli/columns.hpp"

namespace attune::cli {
namespace {

std::string in_milliseconds(Duration span) {
  return fmt::format("{:.2f} ms", 1000 * to_seconds(span));
}

/// Calls, load and latency are over the `span` since `before`. The rest are of the whole run.
std::string table(const Agent& agent, const std::vector<Load>& loads, std::vector<Load> before,
                  Duration span) {
  before.resize(loads.size());
  Rows rows{{"component", "calls", "load", "latency", "worst", "dropped"}};
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const Load& load = loads[i];
    const auto calls = static_cast<Duration::rep>(load.calls - before[i].calls);
    const Duration latency = load.total_latency - before[i].total_latency;
    rows.push_back(
        {load.component, std::to_string(calls),
         fmt::format("{:.1f}%", 100 * to_seconds(load.busy - before[i].busy) / to_seconds(span)),
         calls == 0 ? "-" : in_milliseconds(latency / calls), in_milliseconds(load.worst_latency),
         std::to_string(load.dropped)});
  }
  for (const auto& [input, count] : agent.dropped())
    rows.push_back({input, "-", "-", "-", "-", std::to_string(count)});
  return columns(rows);
}

}  // namespace

void LoadBoard::begin() {
  const std::scoped_lock lock(mutex_);
  began_ = last_shown_ = Clock::now();
}

void LoadBoard::update(const Agent& agent) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  const auto now = Clock::now();
  if (!lock || now - last_shown_ < (console_.is_terminal ? 1s : 60s)) return;
  if (pollfd err{STDERR_FILENO, POLLOUT, 0}; poll(&err, 1, 0) != 1) return;
  auto loads = agent.loads();
  const std::string text = table(agent, loads, last_loads_, now - last_shown_);
  erase();
  console_.err << text << std::flush;
  if (console_.is_terminal) on_screen_ = text;
  last_shown_ = now;
  last_loads_ = std::move(loads);
}

void LoadBoard::close(const Agent& agent) {
  const std::scoped_lock lock(mutex_);
  erase();
  on_screen_.clear();
  const Duration span = Clock::now() - began_;
  console_.err << fmt::format("Stopped after {:.1f} s.\n", to_seconds(span))
               << table(agent, agent.loads(), {}, span) << std::flush;
}

void LoadBoard::print(std::ostream& stream, std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase();
  stream << line << "\n" << std::flush;
  console_.err << on_screen_ << std::flush;
}

void LoadBoard::erase() {
  if (on_screen_.empty()) return;
  console_.err << fmt::format("\r\033[{}A\033[J", std::ranges::count(on_screen_, '\n'))
               << std::flush;
}

}  // namespace attune::cli
