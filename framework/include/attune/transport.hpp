#pragma once

// Between processes, over ZeroMQ: the target attune::transport. An endpoint is `tcp://HOST:PORT` or
// `ipc://PATH`. Beyond loopback it needs Keys, and is refused without them.

#include <filesystem>
#include <memory>
#include <string>

#include "attune/agent.hpp"

namespace attune {

/// Lets files place components with `at`, and adds the type `external`.
ATTUNE_API void add_transport(Registry& registry);

/// Hosts the component that an agent has placed at the endpoint, until that agent ends.
/// Throws RunError if the agent does not answer, refuses it, or vanishes.
ATTUNE_API void host_component(const Registry& registry, const std::string& endpoint,
                               const Keys& keys = {}, const Work& work = {});

/// Writes a new secret key to NAME.key, which only its owner can read, and its public key to
/// NAME.pub. It replaces neither.
ATTUNE_API void make_keys(const std::filesystem::path& name);

/// Lets programs in any language publish to an agent's inputs and subscribe to its outputs, in
/// JSON. It has a thread of its own. Make it before the agent runs, and destroy it first.
class ATTUNE_API Gateway {
 public:
  Gateway(Agent& agent, const std::string& endpoint, const Keys& keys = {});
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway();

  /// With the port that was chosen, if it was given as `*`.
  std::string endpoint() const;
  /// How many messages subscribers were too slow to take.
  std::size_t dropped() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace attune
