#pragma once

#include <functional>
#include <string_view>

#include "attune/api.hpp"

namespace attune {

/// What a long job may use. By default it stays on the caller's thread and reports to no one.
struct ATTUNE_API Work {
  unsigned threads = 1;
  /// Hears how far a task has come, from 0 to 1. Calls never overlap.
  std::function<void(std::string_view task, double done)> on_progress;
  /// Hears a sentence that whoever watches a run should know, such as that a peer has died.
  /// Any thread may call it.
  std::function<void(std::string_view sentence)> on_notice;

  void notice(std::string_view sentence) const {
    if (on_notice) on_notice(sentence);
  }

  void progress(std::string_view task, double done) const {
    if (on_progress) on_progress(task, done);
  }

  /// Calls `piece(0)` to `piece(count - 1)` on up to `threads` threads, and reports progress if
  /// `task` is not empty. Results repeat if each piece writes only its own part. If pieces throw,
  /// the exception of the lowest is passed on.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& piece,
                std::string_view task = {}) const;
};

}  // namespace attune
