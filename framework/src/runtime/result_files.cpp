#include "runtime/result_files.hpp"

#include "store/write_failure.hpp"

namespace attune {

std::ostream& ResultFiles::open(const std::string& name) {
  const auto [entry, is_new] = files_.try_emplace(name);
  std::ofstream& file = entry->second;
  if (is_new && !folder_.empty()) {
    create_folder(folder_);
    file.imbue(std::locale::classic());
    file.open(folder_ / name, std::ios::binary);
    if (!file) throw RunError(failure_.emplace(write_failure(folder_ / name)));
  }
  return file;
}

void ResultFiles::close() {
  for (auto& [name, file] : files_) {
    if (!file.is_open()) continue;
    file.close();
    if (!file && !failure_) failure_ = write_failure(folder_ / name);
  }
  if (failure_) throw RunError(*failure_);
}

}  // namespace attune
