#include "components.hpp"

#include "attune/grounding.hpp"

namespace attune {

void add_grounding(Registry& registry) {
  registry.add("grounding.learner", make_grounding_learner);
  registry.add("grounding.clusters", make_clusters);
  registry.add("grounding.glossary", make_glossary);
}

}  // namespace attune
