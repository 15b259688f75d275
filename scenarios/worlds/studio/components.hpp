#pragma once

#include <memory>

#include "attune/component.hpp"
#include "attune/registry.hpp"

namespace attune {

std::unique_ptr<Component> make_example_recorder();

inline void add_studio_worlds(Registry& registry) {
  registry.add("studio.examples", make_example_recorder);
}

}  // namespace attune
