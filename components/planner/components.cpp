#include "components.hpp"

#include "attune/planner.hpp"

void attune::add_planner(Registry& registry) {
  registry.add("planner.wave", planner::make_wave);
  registry.add("planner.graph", planner::make_graph);
  registry.add("planner.gas", planner::make_gas);
}
