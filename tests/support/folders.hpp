#pragma once

// The folders that tests and benchmarks both use.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "attune/files.hpp"

namespace attune::test {

/// Where the real data is, if anywhere. A relative path is from the project's root.
inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("ATTUNE_DATA");
  return folder != nullptr ? folder : "../shared/data";
}

/// A temporary folder that is removed afterwards.
class Scratch {
 public:
  Scratch() {
    std::string pattern = (std::filesystem::temp_directory_path() / "attune-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  const std::filesystem::path& folder() const { return folder_; }
  /// The path of a file in it.
  std::string operator/(const std::string& name) const { return (folder_ / name).string(); }

  /// Returns the path.
  std::string write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << content;
    return *this / name;
  }

  std::string read(const std::string& name) const {
    return read_bytes(folder_ / name, 1024 * megabyte);
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace attune::test
