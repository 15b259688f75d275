#pragma once

#include <memory>

#include "attune/work.hpp"

namespace attune {

/// The threads of a Work, kept for a loop of many short steps. Starting them anew at each step
/// would lose their caches. The Work must outlive it.
class ATTUNE_API Crew {
 public:
  /// No more threads start than there will be pieces.
  Crew(const Work& work, std::size_t most_pieces);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// With the caller's thread.
  std::size_t size() const;
  /// As Work::for_each. Calls must not overlap or nest.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& piece,
                std::string_view task = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace attune
