#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "attune/component.hpp"
#include "config/blueprint.hpp"

namespace attune {

/// Which output feeds which input, once links have been followed through the ports of agents.
struct Wiring {
  static constexpr std::size_t no_part = SIZE_MAX;

  /// A port of a component or of an agent.
  struct Terminal {
    Blueprint::End end;
    Location where;
    std::size_t part = no_part;
    const MessageType* type = nullptr;  ///< Of an agent's port: that of what it is linked to.
    const Declaration::InputEntry* input = nullptr;
    const Declaration::OutputEntry* output = nullptr;
    /// The terminals where its messages start: components' outputs, and inputs from outside.
    std::vector<std::size_t> sources;
    /// For each source, the port by which its messages last entered one of a scenario's agents.
    std::vector<std::optional<std::size_t>> entries;

    bool is_outermost() const { return part == no_part && !end.name.contains('.'); }
    bool is_source() const {
      return output != nullptr || (is_outermost() && end.direction == Direction::in);
    }
    bool is_sink() const {
      return input != nullptr || (is_outermost() && end.direction == Direction::out);
    }
  };

  /// By part and in the order declared, then the agents' ports.
  std::vector<Terminal> terminals;
};

/// Notes every unknown port, mismatched or repeated link, unlinked required input, and link that
/// carries truth into an agent. `declarations` has one for each part, null where it is broken.
Wiring wire(const Blueprint& blueprint, const std::vector<const Declaration*>& declarations,
            Problems& problems);

}  // namespace attune
