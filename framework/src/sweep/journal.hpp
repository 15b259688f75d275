#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "attune/sweep.hpp"
#include "store/write_failure.hpp"

namespace attune::sweep {

using Run = SweepResults::Run;

/// "passed", "unmet", "failed" or "interrupted".
const char* name_of(Run::Status status);

/// Adds runs to a sweep's journal as they end, a line each. Every writer has a file of its own, so
/// none waits for another, and a kill can only tear a last line.
class JournalWriter {
 public:
  explicit JournalWriter(const std::filesystem::path& sweep_folder);

  /// `curves` is a JSON list of tracks. Throws RunError.
  void add(std::size_t index, const Run& run, const std::string& curves = "[]");

 private:
  std::filesystem::path path_;
  OpenFile file_;  ///< Made with the first line.
};

/// One line of a Curves view, in one run.
struct Curve {
  std::string component;
  std::string view;
  std::string line;
  std::string axis;
  std::vector<std::array<double, 2>> points;
};

/// The runs that all writers have added.
class Journal {
 public:
  Journal(const std::filesystem::path& sweep_folder, std::size_t run_count,
          std::size_t metric_count);

  /// Takes in what has been added since the last call.
  void read();

  /// One that is not in the journal counts as interrupted.
  const std::vector<Run>& runs() const { return runs_; }
  std::vector<Curve> curves_of(std::size_t run) const;

 private:
  /// Curves can outgrow the memory, so they stay on the disk until they are asked for.
  struct Place {
    const std::filesystem::path* file = nullptr;
    std::size_t offset = 0;
  };

  void take(std::string_view line, Place place);

  std::filesystem::path folder_;
  std::size_t metric_count_;
  std::map<std::filesystem::path, std::size_t> bytes_read_;
  std::vector<Run> runs_;
  std::vector<Place> curves_;
};

}  // namespace attune::sweep
