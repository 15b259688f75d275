#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "attune/work.hpp"

namespace attune {

/// For sockets. Beyond this machine's loopback, both are required.
struct Keys {
  std::filesystem::path own;  ///< A secret key from `attune keys`.
  /// Public keys, or folders of them: of those who may connect, or of the one agent to connect to.
  std::vector<std::filesystem::path> trusted;
};

/// How to load an agent or a scenario.
struct Settings {
  std::uint64_t seed = 1;

  /// Changes to the file, each `KEY=VALUE` as for `--set`.
  std::vector<std::string> set;

  /// Where the models of recipes are kept.
  std::filesystem::path cache;

  /// Whether a recipe that is not in the cache may be trained. If not, it is refused: a robot
  /// should not spend minutes learning when it was asked to start.
  bool train = false;

  Work work;

  /// How many pushed messages may wait at each input. Past that, the oldest is dropped and counted.
  std::size_t queue_capacity = 1024;

  /// Saved state to start from, or a recording, for the state that its run started from.
  std::filesystem::path state;
  /// Where a scenario saves its state, if it comes to its end.
  std::filesystem::path state_out;

  Keys keys;
  /// The command that hosts a component placed `at: process`, less the endpoint to join. With
  /// none, such a file is refused.
  std::vector<std::string> peer_command;
};

}  // namespace attune
