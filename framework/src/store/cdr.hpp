#pragma once

#include <string>
#include <string_view>

#include "attune/wire.hpp"

namespace attune {

/// Decodes by the fields' kinds alone. Throws std::runtime_error if the bytes do not fit them.
std::string cdr_to_json(const MessageType& type, std::string_view bytes);

}  // namespace attune
