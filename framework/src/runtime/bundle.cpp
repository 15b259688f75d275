#include "attune/bundle.hpp"

#include <unistd.h>

#include <algorithm>

#include "attune/files.hpp"
#include "attune/input_log.hpp"
#include "config/unfolding.hpp"
#include "config/yaml_writer.hpp"
#include "runtime/assembly.hpp"
#include "runtime/model_cache.hpp"
#include "store/write_failure.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

/// Gives the path by which a bundle names one of the originals.
using Naming = std::function<fs::path(const fs::path& original)>;

fs::path whole(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

bool is_within(const fs::path& path, const fs::path& folder) {
  return *whole(path).lexically_relative(folder).begin() != "..";
}

/// `shape` is as Options::describe gives it.
void rename_files(Value& value, const Value& shape, const Naming& name) {
  const Value* item = shape.find("of");
  if (value.is_scalar()) {
    if (shape.at("type").text() == "file" && !value.text().empty())
      value = name(value.path()).string();
  } else if (value.is_list() && item != nullptr) {
    for (Value& inner : value.items()) rename_files(inner, *item, name);
  } else if (value.is_map() && item != nullptr) {
    for (Value::Entry& entry : value.entries()) rename_files(entry.value, *item, name);
  } else if (const Value* options = shape.find("options"); options != nullptr && value.is_map()) {
    for (const Value& option : options->items()) {
      const std::string& key = option.at("name").text();
      if (value.find(key) != nullptr) rename_files(value[key], option, name);
    }
  }
}

/// Builds a bundle in a folder, which is removed unless it has been moved away.
class Packer {
 public:
  Packer(const Registry& registry, Assembly assembly, Settings settings, fs::path folder)
      : registry_(registry),
        assembly_(std::move(assembly)),
        settings_(std::move(settings)),
        folder_(std::move(folder)) {
    settings_.set.clear();  // The assembly has them in it.
  }
  Packer(const Packer&) = delete;
  Packer& operator=(const Packer&) = delete;
  ~Packer() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  void pack() {
    for (std::size_t i = 0; i < assembly_.parts.size(); ++i)
      pack_model(*assembly_.parts[i], assembly_.blueprint.parts[i]);
    // A draft that has its models shows which files are still read once training is over.
    write_agents([](const fs::path& original) { return fs::absolute(original); });
    write_agents(copy(files_read_outside()));
    for (const fs::path& file : files_read_outside()) {
      throw InputError({file.string()}, "the bundle would still read this file from where it is",
                       "If a map or a list names it, make that path relative. If a model brings "
                       "it as an option, give the option in the agent.");
    }
  }

 private:
  void pack_model(Part& part, Blueprint::Part& plan) const {
    const Value own_options = part.declaration().values();
    if (part.has_recipe()) load_from_cache(part, settings_);
    if (part.model() == nullptr) return;
    Model model = *part.model();
    // A cached model has the run-time options of whichever agent trained it first.
    if (part.has_recipe()) model.options = own_options;
    const std::string file = "models/" + plan.name + ".model";
    model.write(folder_ / file);
    const Value trained_with = part.declaration().values(Options::Scope::training);
    for (const Value::Entry& option : trained_with.entries()) plan.options.take(option.name);
    plan.options["model"] = Value::plain(file);
  }

  void write_agents(const Naming& name) const {
    Blueprint blueprint = assembly_.blueprint;
    for (fs::path& plugin : blueprint.plugins) plugin = name(plugin);
    for (std::size_t i = 0; i < blueprint.parts.size(); ++i) {
      const Value shape = Value::map({{"options", assembly_.parts[i]->declaration().describe()}});
      rename_files(blueprint.parts[i].options, shape, name);
    }
    for (const auto& [file, root] : unfold(blueprint))
      write_atomically(folder_ / file, to_yaml(root));
  }

  std::set<fs::path> files_read_outside() const {
    InputLog log;
    const Assembly loaded(registry_, read_yaml(folder_ / outermost_file), settings_);
    std::erase_if(log.files, [&](const fs::path& file) { return is_within(file, folder_); });
    return log.files;
  }

  /// Keeps their layout, so that a map still finds its image, and a list its clips.
  Naming copy(const std::set<fs::path>& originals) const {
    fs::path top = originals.empty() ? "" : whole(*originals.begin()).parent_path();
    for (const fs::path& original : originals) {
      while (!is_within(original, top)) top = top.parent_path();
    }
    const auto name = [top](const fs::path& original) {
      return "files" / whole(original).lexically_relative(top);
    };
    std::map<fs::path, fs::path> sources;
    for (const fs::path& original : originals) {
      const fs::path& first = sources.emplace(name(original), original).first->second;
      if (!fs::equivalent(first, original)) {
        throw InputError({original.string()}, "a bundle cannot tell this from " + first.string(),
                         "Name it without '..' after a symbolic link.");
      }
      if (fs::is_directory(original) && is_within(folder_, whole(original))) {
        throw InputError({original.string()}, "the bundle would be inside a folder that it packs",
                         "Put it somewhere else.");
      }
      const fs::path target = folder_ / name(original);
      create_folder(target.parent_path());
      fs::copy(original, target, fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
    return name;
  }

  const Registry& registry_;
  Assembly assembly_;
  Settings settings_;
  fs::path folder_;
};

}  // namespace

fs::path bundle(const Registry& registry, const fs::path& file, const fs::path& folder,
                const Settings& settings, const std::vector<fs::path>& plugins) {
  const fs::path target = whole(folder / "").parent_path();
  if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
    throw InputError({folder.string()}, "this exists already",
                     "Remove it, or give the bundle another folder.");
  }
  Value root = read_yaml(file);
  for (const fs::path& plugin : plugins) root["plugins"].push_back(fs::absolute(plugin).string());
  const fs::path draft = target.string() + ".part" + std::to_string(getpid());
  Packer packer(registry, Assembly(registry, std::move(root), settings), settings, draft);
  packer.pack();
  fs::rename(draft, target);
  return folder / outermost_file;
}

}  // namespace attune
