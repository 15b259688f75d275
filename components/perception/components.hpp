#pragma once

#include <memory>

#include "attune/component.hpp"

namespace attune {

std::unique_ptr<Component> make_things();
std::unique_ptr<Component> make_utterances();
std::unique_ptr<Component> make_voice();
std::unique_ptr<Component> make_walks();

}  // namespace attune
