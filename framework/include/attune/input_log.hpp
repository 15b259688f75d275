#pragma once

#include <filesystem>
#include <set>

#include "attune/api.hpp"

namespace attune {

/// Says that results depend on this file, so that a sweep records its hash and notices a change.
/// Options that name a file, `read_bytes`, `read_text` and `read_clips` say so by themselves. Call
/// it from `prepare` for a file that is found and read in another way.
ATTUNE_API void note_input(const std::filesystem::path& file);

/// Collects the files that its thread notes while it exists.
class InputLog {
 public:
  InputLog();
  InputLog(const InputLog&) = delete;
  InputLog& operator=(const InputLog&) = delete;
  ~InputLog();

  std::set<std::filesystem::path> files;

 private:
  InputLog* outer_;
};

}  // namespace attune
