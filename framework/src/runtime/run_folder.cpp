#include "runtime/run_folder.hpp"

#include <sys/file.h>

#include <algorithm>
#include <cerrno>

#include "attune/files.hpp"
#include "attune/text.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

constexpr const char* marker = ".attune-run";
constexpr const char* metrics = "metrics.json";
constexpr const char* recording = "recording.mcap";

std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

void write_marker(const fs::path& folder, const std::set<std::string>& names) {
  std::string text = "A later run may replace these:\n";
  for (const std::string& name : names) text += name + "\n";
  write_atomically(folder / marker, text);
}

}  // namespace

RunFolder::RunFolder(fs::path folder) : folder_(std::move(folder)) {
  if (fs::exists(folder_) && !fs::is_directory(folder_)) {
    throw InputError({folder_.string()}, "this is a file, and results need a folder",
                     "Give --out another name.");
  }
  create_folder(folder_);
  lock_.reset(std::fopen(folder_.c_str(), "re"));
  if (!lock_) throw write_failure(folder_);
  // Any other error means a file system with no locks, which is no reason to refuse.
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError({folder_.string()}, "another run is writing to this folder",
                     "Wait for it, or give --out another folder.");
  }
  if (fs::exists(folder_ / marker)) {
    const auto listed = split(read_bytes(folder_ / marker, megabyte), "\n");
    // By what is there, so that no line of the marker can name a file elsewhere.
    for (const std::string& name : names_in(folder_)) {
      if (std::ranges::contains(listed, name)) own_.insert(name);
    }
  }
  claim({metrics, recording, "report.html", "timing.json", unfinished({}).string()},
        "Give --out another folder, or move that away.");
  fs::remove_all(unfinished(folder_));
  create_folder(unfinished(folder_));
}

void RunFolder::claim(const std::set<std::string>& names, const std::string& remedy) {
  const std::size_t known = own_.size();
  for (const std::string& name : names) {
    if (own_.insert(name).second && fs::exists(fs::symlink_status(folder_ / name))) {
      throw InputError({folder_.string()}, "no run wrote the " + name + " in this folder", remedy);
    }
  }
  if (own_.size() > known) write_marker(folder_, own_);
}

fs::path RunFolder::blank_recording() const { return unfinished(folder_) / "recording.mcap.part"; }

void RunFolder::show_recording() const {
  const bool has_results = fs::exists(folder_ / metrics);
  fs::rename(blank_recording(), (has_results ? unfinished(folder_) : folder_) / recording);
}

void RunFolder::finish() {
  const fs::path fresh = unfinished(folder_);
  std::set<std::string> names = names_in(fresh);
  claim(names, "Move it away. This run's results are in " + fresh.string() + ".");
  // The metrics go last, so that new ones always have the rest of their run beside them.
  for (const std::string& name : names) {
    if (name != metrics) fs::rename(fresh / name, folder_ / name);
  }
  fs::rename(fresh / metrics, folder_ / metrics);

  names.insert(recording);
  for (const std::string& name : own_) {
    if (!names.contains(name)) fs::remove(folder_ / name);
  }
  write_marker(folder_, names);
}

}  // namespace attune
