#pragma once

#include <memory>

#include "attune/component.hpp"
#include "attune/messages/map.hpp"
#include "attune/registry.hpp"

namespace attune {

/// A thing, where it is kept, and what the guest calls it.
struct Ware {
  std::string thing;  ///< As the detector names it.
  Place station;
  std::vector<std::string> words;
  ATTUNE_MESSAGE(Ware, thing, station, words)
};

struct Menu {
  std::vector<Ware> wares;
  ATTUNE_MESSAGE(Menu, wares)
};

/// An errand opens with `sets_off` or `asks`, and closes with one of the last three.
/// A walk's `half_way` comes early if the guest turns back before then, and `offered` when they
/// have heard the right thing offered.
ATTUNE_CHOICE(ErrandStage, sets_off, asks, half_way, offered, served, wrong_thing, unserved);

/// A step in getting the guest one thing that they want.
struct Errand {
  ErrandStage stage = ErrandStage::asks;
  Ware ware;
  bool is_hurried = false;
  Duration walk_left{};  ///< Until the guest would reach the station.
  ATTUNE_MESSAGE(Errand, stage, ware, is_hurried, walk_left)

  bool is_over() const { return stage >= ErrandStage::served; }
};

std::unique_ptr<Component> make_hall();
std::unique_ptr<Component> make_guest();
std::unique_ptr<Component> make_errand_scorer();
std::unique_ptr<Component> make_wits_scorer();
std::unique_ptr<Component> make_walk_log();

inline void add_cafe_worlds(Registry& registry) {
  registry.add("world.hall", make_hall);
  registry.add("world.guest", make_guest);
  registry.add("world.walk_log", make_walk_log);
  registry.add("score.errands", make_errand_scorer);
  registry.add("score.wits", make_wits_scorer);
}

}  // namespace attune
