#pragma once

#include "attune/component.hpp"

namespace attune::planner {

std::unique_ptr<Component> make_wave();
std::unique_ptr<Component> make_graph();
std::unique_ptr<Component> make_gas();

}  // namespace attune::planner
