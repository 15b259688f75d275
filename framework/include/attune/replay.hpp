#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "attune/registry.hpp"
#include "attune/settings.hpp"

namespace attune {

struct ReplayOptions {
  std::string agent;             ///< Its name in the recording, if that has several.
  bool keeps_seed = true;        ///< Else the seed is that of the settings.
  std::filesystem::path record;  ///< Where to record the replay, which then runs to its end.
};

struct Difference {
  Time time{};
  std::string output;
  std::size_t number = 0;  ///< Among that output's messages, from 1.
  std::string field;       ///< The first that differs, if both messages exist.
  std::string recorded;    ///< As JSON. Empty if there was no such message at that time.
  std::string replayed;
};

struct Replay {
  std::size_t compared = 0;
  std::optional<Difference> first_difference;
};

/// Feeds an agent what the recorded one was fed, from the state that it started with, and compares
/// each output that both have, byte for byte. Throws InputError if the recording lacks an input.
ATTUNE_API Replay replay(const Registry& registry, const std::filesystem::path& recording,
                         const std::filesystem::path& agent, Settings settings = {},
                         const ReplayOptions& options = {});

}  // namespace attune
