#pragma once

// The plugin's own messages, for whoever sends or reads them.

#include "attune/message.hpp"

struct ParrotRemark {
  std::string text;
  std::int32_t number = 0;  ///< From 1.
  ATTUNE_MESSAGE(ParrotRemark, text, number)
};
