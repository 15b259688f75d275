#pragma once

#include <memory>

#include "attune/component.hpp"

namespace attune {

std::unique_ptr<Component> make_map_source();
std::unique_ptr<Component> make_place_source();

}  // namespace attune
