#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <string>

#include "attune/error.hpp"

namespace attune {

/// A file with no name, which a program can seek in as it cannot in a pipe.
class MemoryFile {
 public:
  MemoryFile() : descriptor_(memfd_create("attune-audio", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw RunError("cannot make a file in memory for audio.");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace attune
