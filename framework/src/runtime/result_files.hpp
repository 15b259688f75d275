#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>

#include "attune/error.hpp"

namespace attune {

/// The files that components write into a run's folder.
class ResultFiles {
 public:
  /// The folder is made with the first file. With no folder, what is written goes nowhere.
  explicit ResultFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::ostream& open(const std::string& name);
  /// Throws RunError if any write failed, as often as it is called.
  void close();

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::ofstream> files_;
  std::optional<RunError> failure_;
};

}  // namespace attune
