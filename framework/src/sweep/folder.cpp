#include "sweep/folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <thread>

#include "attune/files.hpp"
#include "attune/time.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;

constexpr std::array written{
    "results.csv", "summary.csv", "differences.csv", "curves.csv", "report.html", "resolved.json",
    "figures",     "files",       "journal",         "models",     "runs",        "slurm"};

InputError not_ours(const fs::path& folder, const std::string& name) {
  return {{folder.string()},
          fmt::format("no sweep wrote '{}' in this folder", name),
          "Give --out another folder, or move that away."};
}

/// The workers of a sweep that was just killed hold the lock for a moment longer.
bool wait_for_lock(std::FILE* file) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    // Some cluster file systems have no locks at all.
    if (flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    std::this_thread::sleep_for(10ms);
  }
  return false;
}

}  // namespace

Value read_record(const fs::path& folder) {
  const fs::path file = folder / record_name;
  Value record;
  Problems().attempt(
      [&] { record = parse_json(read_text(file, 256 * megabyte), {file.string()}); });
  if (!record.is_map() || record.find("attune_sweep") == nullptr)
    throw not_ours(folder, record_name);
  return record;
}

Folder::Folder(fs::path path) : path_(std::move(path)), lock_(nullptr, std::fclose) {
  if (fs::exists(path_) && !fs::is_directory(path_)) {
    throw InputError({path_.string()}, "this is a file, and results need a folder",
                     "Give --out another name.");
  }
  if (has_sweep()) {
    read_record(path_);
  } else {
    for (const char* name : written) {
      if (fs::exists(fs::symlink_status(path_ / name))) throw not_ours(path_, name);
    }
  }
  create_folder(path_);
  lock_.reset(std::fopen((path_ / ".lock").c_str(), "ae"));
  if (!lock_) throw write_failure(path_ / ".lock");
  if (!wait_for_lock(lock_.get())) {
    throw InputError({path_.string()}, "a sweep is running in this folder",
                     "Wait for it, or give --out another folder.");
  }
}

bool Folder::has_sweep() const { return fs::exists(path_ / record_name); }

bool Folder::owns(const fs::path& file) const {
  const fs::path inner = file.lexically_relative(fs::absolute(path_).lexically_normal());
  return !inner.empty() && std::ranges::contains(written, inner.begin()->string());
}

void Folder::clear() const {
  for (const char* name : written) fs::remove_all(path_ / name);
}

}  // namespace attune::sweep
