#pragma once

#include "attune/component.hpp"
#include "attune/registry.hpp"

namespace attune {

std::unique_ptr<Component> make_queries();
std::unique_ptr<Component> make_errand();
std::unique_ptr<Component> make_crowd();
std::unique_ptr<Component> make_explorer();
std::unique_ptr<Component> make_path_score();
std::unique_ptr<Component> make_trip_score();
std::unique_ptr<Component> make_annihilation_score();

inline void add_planning_worlds(Registry& registry) {
  registry.add("world.queries", make_queries);
  registry.add("world.errand", make_errand);
  registry.add("world.crowd", make_crowd);
  registry.add("world.explorer", make_explorer);
  registry.add("score.paths", make_path_score);
  registry.add("score.trip", make_trip_score);
  registry.add("score.annihilation", make_annihilation_score);
}

}  // namespace attune
