#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <ostream>

#include "attune/time.hpp"

namespace attune::cli {

void ProgressBar::show(std::string_view task, double done) {
  const std::scoped_lock lock(mutex_);
  if (done >= 1) {
    clear();
    return;
  }
  const auto now = Clock::now();
  if (now - last_shown_ < (console_.is_terminal ? 100ms : 30'000ms)) return;
  last_shown_ = now;
  const double share = done > 0 ? done : 0;
  if (!console_.is_terminal) {
    console_.err << fmt::format("{}: {:.0f}%\n", task, 100 * share);
    return;
  }
  constexpr std::size_t width = 28;
  console_.err << fmt::format("\r\033[K{:.40} [{:<{}}] {:3.0f}%", task,
                              std::string(static_cast<std::size_t>(share * width), '#'), width,
                              100 * share)
               << std::flush;
  is_visible_ = true;
}

void ProgressBar::say(std::string_view sentence) {
  const std::scoped_lock lock(mutex_);
  clear();
  console_.err << sentence << "\n" << std::flush;
}

void ProgressBar::clear() {
  if (is_visible_) console_.err << "\r\033[K" << std::flush;
  is_visible_ = false;
}

}  // namespace attune::cli
