#include "attune/memory_file.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "attune/error.hpp"

namespace attune {

MemoryFile::MemoryFile() : descriptor_(memfd_create("attune", MFD_CLOEXEC)) {
  if (descriptor_ < 0) throw RunError("cannot make a file in memory.");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

}  // namespace attune
