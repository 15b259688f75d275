#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "attune/time.hpp"
#include "config/overrides.hpp"

namespace attune {

class Options;

enum class Direction : std::uint8_t { in, out };

/// Where a component runs. Any component may have these keys beside its type.
struct Placement {
  bool thread = false;
  std::optional<std::string> at;

  void declare(Options& options);
};

/// A scenario or agent file with its parameters filled in and its nested agents laid flat.
/// Every name is a whole dotted path, such as "robot.ears".
struct Blueprint {
  struct Part {
    std::string name;
    /// The path within its outermost agent, which names its random stream. So an agent draws the
    /// same numbers in a scenario as on a robot.
    std::string stream;
    std::uint64_t seed_offset = 0;
    std::string type;
    Value options;
    Location where;
    Location type_where;
    Placement placement;
  };

  /// One of an agent's own inputs or outputs.
  struct Port {
    std::string name;
    Direction direction = Direction::in;
    Location where;  ///< Where a link to it belongs.

    bool is_outermost() const { return !name.contains('.'); }
  };

  struct End {
    std::string name;
    Direction direction = Direction::in;
    auto operator<=>(const End&) const = default;
  };

  struct Link {
    End from;
    End to;
    std::string scope;  ///< The prefix of the agent whose file has the link: "robot.", or none.
    Location where;
  };

  std::string about;
  std::vector<Part> parts;  ///< By name.
  std::vector<Port> ports;
  std::vector<Link> links;
  std::set<std::string> agents;
  /// Of each agent, if its entry gives one.
  std::map<std::string, std::optional<std::uint64_t>> seed_offsets;
  std::vector<std::filesystem::path> plugins;  ///< Those that any of the files names.
  /// Components and agents that could not be read. Links to them raise no further problems.
  std::set<std::string> broken;

  /// The keys that only a scenario has: `duration`, `expect`, `record` and `without`.
  Value scenario = Value::map();
  bool is_scenario = false;
};

/// Notes every problem and carries on where it can. `root` is the parsed file.
Blueprint read_blueprint(Value root, const std::vector<Override>& overrides, Problems& problems);

}  // namespace attune
