#include "config/stock_files.hpp"

#include <dlfcn.h>

#include "attune/error.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

fs::path locate_library() {
  static const char anchor = 0;
  Dl_info library{};
  dladdr(&anchor, &library);
  std::error_code gone;
  return fs::canonical(library.dli_fname, gone).parent_path();
}

// At load: the loader's path may be relative, and the host may change its directory later.
const fs::path libraries = locate_library();

std::optional<fs::path> existing(const fs::path& name) {
  std::error_code missing;
  const fs::path file = fs::canonical(libraries / "attune" / name, missing);
  return missing ? std::nullopt : std::optional(file);
}

}  // namespace

fs::path library_folder() { return libraries; }

std::optional<fs::path> find_stock(const fs::path& name, Prefer prefer) {
  if (name.is_absolute() || name.string().starts_with('.')) return std::nullopt;
  for (const char* folder : {"", prefer == Prefer::agent ? "agents" : "scenarios", "agents"}) {
    if (auto file = existing(folder / name)) return file;
  }
  return std::nullopt;
}

fs::path stock_file(const fs::path& name) {
  if (const auto file = existing(name)) return *file;
  throw InputError({}, "there is no stock file '" + name.string() + "'",
                   "They are in " + (libraries / "attune").string() + ".");
}

}  // namespace attune
