#pragma once

#include <memory>

#include "attune/device.hpp"

namespace attune {

/// A robot that is deaf for this long could not be told to stop, so its run fails.
constexpr Duration longest_deafness = 2s;

std::unique_ptr<Component> make_microphone();
std::unique_ptr<Component> make_raw_input();
std::unique_ptr<Component> make_speaker();

}  // namespace attune
