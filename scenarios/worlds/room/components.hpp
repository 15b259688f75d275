#pragma once

#include <memory>

#include "attune/component.hpp"
#include "attune/messages/audio.hpp"
#include "attune/registry.hpp"

namespace attune {

/// What a person has just begun to say.
struct Spoken {
  std::string text;
  std::string manner;
  Audio sound;  ///< A loudness of 1 is played at the room's `person_level`.
  ATTUNE_MESSAGE(Spoken, text, manner, sound)
};

std::unique_ptr<Component> make_room();
std::unique_ptr<Component> make_script();

inline void add_room_worlds(Registry& registry) {
  registry.add("world.room", make_room);
  registry.add("world.script", make_script);
}

}  // namespace attune
