#pragma once

#include <filesystem>

#include "attune/value.hpp"
#include "store/write_failure.hpp"

namespace attune::sweep {

/// The file that marks a folder as a sweep's.
constexpr const char* record_name = "sweep.json";

/// Throws InputError if the folder has no record that a sweep wrote.
Value read_record(const std::filesystem::path& folder);

/// A sweep's folder, which no other sweep can take while this exists.
class Folder {
 public:
  /// Throws InputError if a sweep is running there, or if it would replace what no sweep wrote.
  explicit Folder(std::filesystem::path path);

  bool has_sweep() const;
  /// Whether a sweep may replace or remove this file, given as an absolute path.
  bool owns(const std::filesystem::path& file) const;
  /// Removes all that a sweep wrote, but for its record.
  void clear() const;

 private:
  std::filesystem::path path_;
  OpenFile lock_;
};

}  // namespace attune::sweep
