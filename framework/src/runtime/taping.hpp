#pragma once

#include <filesystem>

#include "runtime/system.hpp"
#include "store/recorder.hpp"

namespace attune {

/// Records a system's run, with all that a replay of its agents needs.
class Taping {
 public:
  /// Before the run starts. The system keeps pointers to it.
  Taping(System& system, const std::filesystem::path& file);
  Taping(const Taping&) = delete;
  Taping& operator=(const Taping&) = delete;

  Recorder& recorder() { return recorder_; }
  void close();

 private:
  void tap(Channel& channel);

  System& system_;
  Recorder recorder_;
};

}  // namespace attune
