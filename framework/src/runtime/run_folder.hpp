#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "store/write_failure.hpp"

namespace attune {

/// One run's hold on its folder. The run writes into a subfolder, so that whatever stops it leaves
/// an earlier run's results whole. A marker file lists the results, and no other file is replaced.
class RunFolder {
 public:
  /// Where a run writes until it has finished.
  static std::filesystem::path unfinished(const std::filesystem::path& folder) {
    return folder / "unfinished";
  }

  /// Throws InputError if the folder is in use, or has files of a run's names that no run wrote.
  explicit RunFolder(std::filesystem::path folder);

  /// Where to begin the recording.
  std::filesystem::path blank_recording() const;
  /// Gives the recording its name once it opens: in the folder itself, unless results are there.
  void show_recording() const;

  /// Puts the new results in place of the old. Throws InputError, and moves nothing, if one has the
  /// name of a file that no run wrote.
  void finish();

 private:
  void claim(const std::set<std::string>& names, const std::string& remedy);

  std::filesystem::path folder_;
  OpenFile lock_{nullptr, std::fclose};
  std::set<std::string> own_;
};

}  // namespace attune
