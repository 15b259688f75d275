#include "sweep/record.hpp"

#include <fmt/core.h>
#include <link.h>
#include <xxhash.h>

#include <algorithm>

#include "attune/files.hpp"
#include "sweep/folder.hpp"
#include "sweep/ranges.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;

/// As `xxh128sum` prints it.
std::string hash_of_file(const fs::path& file) {
  const std::string bytes = read_bytes(file, 4096 * megabyte);
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

/// The program, Attune's libraries and any plugin. The system's libraries are left out, since they
/// may differ among the nodes of a cluster.
std::set<fs::path> program_files() {
  std::set<fs::path> files{fs::read_symlink("/proc/self/exe")};
  const auto add = [](dl_phdr_info* loaded, std::size_t /*size*/, void* found) {
    const std::string name = loaded->dlpi_name;
    const bool is_system = name.starts_with("/lib") || name.starts_with("/usr/lib");
    std::error_code missing;
    if ((!is_system || name.contains("attune")) && fs::is_regular_file(name, missing))
      static_cast<std::set<fs::path>*>(found)->insert(name);
    return 0;
  };
  dl_iterate_phdr(add, &files);
  return files;
}

/// The name of an entry that one map lacks, or has with another value.
std::optional<std::string> first_difference(const Value& before, const Value& now) {
  std::map<std::string, std::string> unmatched;
  for (const Value::Entry& entry : before.entries()) unmatched[entry.name] = entry.value.text();
  for (const Value::Entry& entry : now.entries()) {
    if (unmatched[entry.name] != entry.value.text()) return entry.name;
    unmatched.erase(entry.name);
  }
  return unmatched.empty() ? std::nullopt : std::optional(unmatched.begin()->first);
}

/// Keeps their layout, so that the copy of the scenario finds the copies of its agents.
void copy_yaml_files(const Plan& plan, const fs::path& copies) {
  std::set<fs::path> files = plan.inputs;
  std::erase_if(files, [](const fs::path& file) {
    return file.extension() != ".yaml" && file.extension() != ".yml";
  });
  if (files.empty()) return;
  fs::path top = files.begin()->parent_path();
  const auto is_outside = [&](const fs::path& file) {
    return *file.lexically_relative(top).begin() == "..";
  };
  while (std::ranges::any_of(files, is_outside)) top = top.parent_path();
  for (const fs::path& file : files)
    write_atomically(copies / file.lexically_relative(top), read_bytes(file, 4096 * megabyte));
}

}  // namespace

Value make_record(const Plan& plan) {
  const Sweep& sweep = plan.sweep;
  // Paths are relative to the scenario, so that a project that has moved still resumes.
  const fs::path home = fs::absolute(sweep.file).lexically_normal().parent_path();
  Value files = Value::map();
  for (const fs::path& file : plan.inputs)
    files.entries().push_back({file.lexically_relative(home).string(), hash_of_file(file)});
  Value program = Value::map();
  for (const fs::path& file : program_files())
    program[file.filename().string()] = hash_of_file(file);
  std::vector<std::string> vary;
  for (const auto& [key, values] : plan.factors) vary.push_back(key + "=" + join(values, ","));

  return Value::map({{"attune_sweep", format_version},
                     {"version", version()},
                     {"command", sweep.command},
                     {"scenario", sweep.file.filename().string()},
                     {"seeds", as_ranges(plan.blank.seeds)},
                     {"set", sweep.settings.set},
                     {"vary", vary},
                     {"files", files},
                     {"program", program}});
}

void require_same_sweep(const fs::path& folder, const Value& record) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError({folder.string()}, cause,
                     "Give --out another folder, or add --restart to discard these results.");
  };
  const Value earlier = read_record(folder);
  // Through JSON, as the earlier one has been: that replaces any bytes that are not UTF-8.
  const Value now = parse_json(to_json(record), {});
  for (const char* key : {"attune_sweep", "version", "scenario", "seeds", "set", "vary"}) {
    const std::string was = to_json(earlier.at(key));
    if (was != to_json(now.at(key)))
      refuse(fmt::format("the folder holds another sweep, whose '{}' is {:.200}", key, was));
  }
  for (const char* key : {"files", "program"}) {
    if (const auto name = first_difference(earlier.at(key), now.at(key)))
      refuse(fmt::format("{} has changed since the runs in this folder", *name));
  }
}

void write_record(const Plan& plan, const Value& record) {
  const fs::path& folder = plan.sweep.folder;
  write_atomically(folder / record_name, to_json(record, JsonLayout::indented) + "\n");
  std::vector<std::string> conditions;
  for (const Checked& condition : plan.checked) conditions.push_back(condition.resolved);
  write_atomically(folder / "resolved.json", "[" + join(conditions, ",\n") + "]\n");
  copy_yaml_files(plan, folder / "files");
}

}  // namespace attune::sweep
