#pragma once

#include <memory>

#include "attune/component.hpp"

namespace attune {

std::unique_ptr<Component> make_grounding_learner();
std::unique_ptr<Component> make_clusters();
std::unique_ptr<Component> make_glossary();

}  // namespace attune
