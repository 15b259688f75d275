#include "components.hpp"

#include "attune/sound.hpp"

namespace attune {

void add_sound(Registry& registry) {
#ifdef ATTUNE_HAS_PORTAUDIO
  registry.add("sound.microphone", make_microphone);
#endif
  registry.add("sound.stdin", make_raw_input);
  registry.add("sound.speaker", make_speaker);
}

}  // namespace attune
