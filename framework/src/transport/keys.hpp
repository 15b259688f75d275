#pragma once

#include <set>
#include <string>

#include "attune/settings.hpp"

namespace attune::transport {

/// CURVE keys, each as its 32 bytes. With none, a socket is open to all who can reach it.
struct Keyring {
  /// Throws InputError for a bad file, or if only one side of the trust is given.
  explicit Keyring(const Keys& files);
  bool is_empty() const { return own_secret.empty(); }

  std::string own_secret;
  std::string own_public;
  std::set<std::string> trusted;
};

}  // namespace attune::transport
