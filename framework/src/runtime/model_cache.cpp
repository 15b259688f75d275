#include "runtime/model_cache.hpp"

#include <sys/file.h>

#include <cstdio>

#include "store/write_failure.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

/// Held until it is closed. The system releases it if the process dies.
OpenFile lock_file(const fs::path& path) {
  create_folder(path.parent_path());
  OpenFile file(std::fopen(path.c_str(), "ae"), std::fclose);
  if (!file || flock(fileno(file.get()), LOCK_EX) != 0) throw write_failure(path);
  return file;
}

}  // namespace

std::string name_in_cache(const Part& part) {
  return part.type() + "-" + part.recipe_key() + ".model";
}

void load_from_cache(Part& part, const Settings& settings) {
  const fs::path file = settings.cache / name_in_cache(part);
  const std::string stem = fs::path(file).replace_extension().string();
  if (settings.cache.empty() || !fs::exists(file)) {
    if (!settings.train) {
      throw InputError(part.where(), "the model of this recipe has not been trained",
                       "Name a model file from 'attune train', or set Settings::train.");
    }
    if (settings.cache.empty()) {
      part.load(part.train(settings.work, {}));
      return;
    }
    const OpenFile lock = lock_file(stem + ".lock");
    if (!fs::exists(file)) {
      part.train(settings.work, stem + ".checkpoint").write(file);
      fs::remove(stem + ".checkpoint");
    }
  }
  part.load(Model::read(file));
}

}  // namespace attune
