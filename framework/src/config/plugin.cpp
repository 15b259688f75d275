#include "attune/plugin.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <cstring>
#include <typeinfo>

#include "attune/files.hpp"
#include "attune/input_log.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_size = 2048 * megabyte;

InputError no_plugin(const fs::path& file) {
  return {{file.string()},
          "this is not an Attune plugin",
          "Name a shared library that has ATTUNE_PLUGIN in it. 'attune new' writes one."};
}

/// The loader would crash on a copy that was broken off. The table of sections comes last.
void require_whole_library(const fs::path& file, std::string_view bytes) {
  ElfW(Ehdr) header{};
  if (!bytes.starts_with(ELFMAG) || bytes.size() < sizeof header) throw no_plugin(file);
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize <= bytes.size()) return;
  throw InputError({file.string()}, "the library is cut short, or is for another kind of machine",
                   "Copy or build it again.");
}

/// From the bytes, because loading would run the plugin's constructors, or fail for want of another
/// release's libraries.
void require_same_build(const fs::path& file, std::string_view bytes) {
  constexpr std::string_view mark = ATTUNE_PLUGIN_MARK;
  const std::size_t start = bytes.find(mark);
  if (start == bytes.npos) throw no_plugin(file);
  std::string_view build = bytes.substr(start + mark.size(), 100);
  build = build.substr(0, build.find('\0'));
  if (build.empty()) throw no_plugin(file);
  if (build == ATTUNE_BUILD) return;
  throw InputError({file.string()},
                   fmt::format("the plugin was built for {}, and this is {}", build, ATTUNE_BUILD),
                   "Build it again, against this Attune and with the same standard library.");
}

/// Whether a type's code is in a file of this content. Two bundles may each have a copy.
bool comes_from(const Registry& registry, const std::string& type, std::string_view bytes) {
  const auto made = registry.create(type);
  const Component& component = *made;
  Dl_info owner{};
  if (dladdr(&typeid(component), &owner) == 0 || !fs::exists(owner.dli_fname)) return false;
  const InputLog not_an_input;
  return read_bytes(owner.dli_fname, max_size) == bytes;
}

}  // namespace

void load_plugin(Registry& registry, const fs::path& file) {
  const std::string bytes = read_bytes(file, max_size);
  require_whole_library(file, bytes);
  require_same_build(file, bytes);
  // Never closed: messages, factories and exceptions all point into it.
  void* library = dlopen(fs::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw InputError({file.string()}, fmt::format("the plugin does not load: {}", dlerror()),
                     "Install what it needs, or build it again on this machine.");
  }
  const auto add = reinterpret_cast<void (*)(Registry&)>(dlsym(library, "attune_plugin_add"));
  if (add == nullptr) throw no_plugin(file);

  Registry own;
  add(own);
  const auto taken = registry.types();
  for (const std::string& type : own.types()) {
    if (!std::ranges::binary_search(taken, type)) continue;
    if (comes_from(registry, type, bytes)) return;
    throw InputError({file.string()}, fmt::format("the component type '{}' is taken", type),
                     "Rename it in the plugin, or leave out the other plugin that has it.");
  }
  add(registry);
}

}  // namespace attune
