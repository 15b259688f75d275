#pragma once

#include <filesystem>

#include "attune/component.hpp"
#include "attune/registry.hpp"
#include "attune/version.hpp"

// Each of these lays out the standard containers in its own way.
#if defined(_LIBCPP_VERSION)
#define ATTUNE_ABI "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define ATTUNE_ABI "libstdc++ in debug mode"
#elif !_GLIBCXX_USE_CXX11_ABI
#define ATTUNE_ABI "libstdc++ with the old ABI"
#else
#define ATTUNE_ABI "libstdc++"
#endif

/// What a plugin and its host must agree on.
#define ATTUNE_BUILD "Attune " ATTUNE_VERSION " (" ATTUNE_ABI ")"
/// Comes before that in a plugin's file. Every release looks for it, so it never changes.
#define ATTUNE_PLUGIN_MARK "@(#)attune plugin for "

/// Makes a shared library a plugin. The message types of its components come with them.
///
///     ATTUNE_PLUGIN(registry) { registry.add<Greeter>("my.greeter"); }
#define ATTUNE_PLUGIN(registry)                                                             \
  extern "C" ATTUNE_API const char attune_plugin_stamp[] = ATTUNE_PLUGIN_MARK ATTUNE_BUILD; \
  extern "C" ATTUNE_API void attune_plugin_add(attune::Registry& registry)

namespace attune {

/// Adds a plugin's types, unless the registry has them from the same plugin already. It stays
/// loaded until the process ends. Throws InputError if the file is no plugin, if a type is taken,
/// or, before any of its code runs, if it was built for another version or ABI.
ATTUNE_API void load_plugin(Registry& registry, const std::filesystem::path& file);

}  // namespace attune
