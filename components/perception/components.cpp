#include "components.hpp"

#include "attune/perception.hpp"

namespace attune {

void add_perception(Registry& registry) {
  registry.add("perception.things", make_things);
  registry.add("perception.utterances", make_utterances);
  registry.add("perception.voice", make_voice);
  registry.add("perception.walks", make_walks);
}

}  // namespace attune
