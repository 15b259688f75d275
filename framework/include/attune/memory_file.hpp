#pragma once

#include <string>

#include "attune/api.hpp"

namespace attune {

/// A file with no name, which a program can seek in as it cannot in a pipe.
class ATTUNE_API MemoryFile {
 public:
  MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return descriptor_; }
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace attune
