#pragma once

#include <optional>
#include <string>
#include <vector>

#include "attune/memory_file.hpp"

namespace attune {

/// Another program, found on the PATH and started with no shell, so that its arguments stay as they
/// are. Destroying this ends it.
class ATTUNE_API Program {
 public:
  struct Setting {
    /// With either file it reads no input. Without, it has this process's own streams.
    const MemoryFile* output = nullptr;
    const MemoryFile* errors = nullptr;
    bool is_spared_ctrl_c = false;
  };

  /// Throws RunError if it cannot be started.
  Program(std::vector<std::string> words, const Setting& setting);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// Its exit status once it has ended. As in a shell, a signal gives 128 plus its number.
  std::optional<int> status();
  int wait();

 private:
  std::optional<int> reap(int options);

  int id_ = 0;
  std::optional<int> status_;
};

}  // namespace attune
