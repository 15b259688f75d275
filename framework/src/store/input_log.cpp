#include "attune/input_log.hpp"

namespace attune {
namespace {

thread_local InputLog* innermost = nullptr;

}  // namespace

void note_input(const std::filesystem::path& file) {
  if (innermost != nullptr) innermost->files.insert(file);
}

InputLog::InputLog() : outer_(innermost) { innermost = this; }

InputLog::~InputLog() { innermost = outer_; }

}  // namespace attune
