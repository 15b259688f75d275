#include "config/blueprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "attune/options.hpp"
#include "attune/text.hpp"
#include "config/parameters.hpp"
#include "config/stock_files.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_nesting = 16;
constexpr std::size_t max_parts = 20'000;
constexpr std::size_t max_links = 200'000;

constexpr std::array agent_keys{"about",   "plugins",    "parameters", "inputs",
                                "outputs", "components", "links"};
constexpr std::array scenario_keys{"duration", "expect", "record", "without"};

/// Names become ROS 2 topics, which allow no more than this.
bool is_name(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, [&](char c) {
    return is_letter(c) || c == '_' || (c >= '0' && c <= '9');
  });
}

void require_name(const std::string& text, const Location& where) {
  if (!is_name(text)) {
    throw InputError(where, fmt::format("'{}' cannot be a name", text),
                     "Start with a letter, and use only a to z, digits and '_'.");
  }
}

/// In "expect.robot.body.collisions.at_most", all between the ends is the name of one metric.
Override with_whole_metric_name(Override change) {
  auto& path = change.path;
  if (path.front() != "expect" || path.size() < 3) return change;
  const auto last = change.value.is_scalar() ? path.end() - 1 : path.end();
  path[1] = join({path.begin() + 1, last}, ".");
  path.erase(path.begin() + 2, last);
  return change;
}

/// Where a file stands among those that nest it.
struct Scope {
  std::string prefix;
  std::string stream_prefix;
  std::uint64_t seed_offset = 0;
  Location used_at;
  std::vector<fs::path> files;
  std::size_t& values_filled;
};

/// Adds one file, and those that it nests, to a blueprint.
class FileReader {
 public:
  FileReader(Blueprint& blueprint, Scope scope, Value root, Problems& problems)
      : blueprint_(blueprint),
        scope_(std::move(scope)),
        root_(checked(std::move(root))),
        problems_(problems),
        parameters_(root_.take("parameters"), problems, scope_.values_filled) {}

  void read(const std::vector<Override>& overrides) {
    check_keys();
    std::vector<Override> others;
    for (const Override& change : overrides) {
      if (parameters_.has(change.path.front())) {
        problems_.attempt([&] { parameters_.set(change); });
      } else {
        others.push_back(change);
      }
    }
    read_scenario_keys(others);
    problems_.attempt([&] { read_plugins(); });
    problems_.attempt([&] { read_ports("inputs", Direction::in); });
    problems_.attempt([&] { read_ports("outputs", Direction::out); });
    read_components(others);
    problems_.attempt([&] { read_links(); });
    parameters_.report_unused();
  }

 private:
  static Value checked(Value root) {
    const Value* components = root.is_map() ? root.find("components") : nullptr;
    if (components != nullptr && components->is_map()) return root;
    throw InputError(components != nullptr ? components->where : root.where,
                     root.is_null() ? "the file is empty" : "the file has no map of 'components'",
                     "An agent or scenario lists 'components:', each as 'name: {type: ...}'.");
  }

  bool is_outermost() const { return scope_.prefix.empty(); }

  void check_keys() {
    std::vector<std::string> known(agent_keys.begin(), agent_keys.end());
    known.append_range(scenario_keys);
    for (const auto& [key, value, where] : root_.entries()) {
      if (!std::ranges::contains(known, key)) {
        problems_.add(where, fmt::format("a file has no key '{}'", key), suggest(key, known));
      } else if (!is_outermost() && std::ranges::contains(scenario_keys, key)) {
        problems_.add(where, fmt::format("'{}' has no effect in a nested file", key),
                      "Move it to the scenario.");
      }
    }
  }

  void read_scenario_keys(std::vector<Override>& overrides) {
    if (!is_outermost()) return;
    if (const Value* about = root_.find("about")) {
      problems_.attempt([&] { blueprint_.about = trim(about->text()); });
    }
    blueprint_.is_scenario = root_.find("inputs") == nullptr && root_.find("outputs") == nullptr;
    for (Value::Entry entry : root_.entries()) {
      if (std::ranges::contains(scenario_keys, entry.name) && parameters_.fill(entry.value)) {
        blueprint_.scenario.entries().push_back(std::move(entry));
      }
    }
    std::erase_if(overrides, [&](const Override& change) {
      const std::string& key = change.path.front();
      if (!std::ranges::contains(scenario_keys, key) || root_.at("components").find(key) != nullptr)
        return false;
      problems_.attempt([&] { with_whole_metric_name(change).apply(blueprint_.scenario); });
      return true;
    });
  }

  void read_plugins() {
    Value given = root_.take("plugins");
    if (!parameters_.fill(given) || given.is_null()) return;
    const Option option("plugins");
    Reading reading{problems_};
    for (const Value& plugin : ScalarForms::list(given, option, 0)) {
      const fs::path file = ScalarForms::file(plugin, option, reading);
      const auto is_same = [&](const fs::path& other) { return fs::equivalent(file, other); };
      if (std::ranges::none_of(blueprint_.plugins, is_same)) blueprint_.plugins.push_back(file);
    }
  }

  void read_ports(std::string_view key, Direction direction) {
    const Value* ports = root_.find(key);
    if (ports == nullptr) return;
    for (const Value& port : ports->items()) {
      require_name(port.text(), port.where);
      const bool is_linked_outside = direction == Direction::in && !is_outermost();
      blueprint_.ports.push_back({scope_.prefix + port.text(), direction,
                                  is_linked_outside ? scope_.used_at : port.where});
    }
  }

  void read_components(const std::vector<Override>& overrides) {
    Value& components = root_["components"];
    std::map<std::string, std::vector<Override>> changes;
    for (const Override& change : overrides) {
      const std::string& name = change.path.front();
      if (components.find(name) != nullptr) {
        changes[name].push_back(change.inner());
        continue;
      }
      auto known = parameters_.names();
      for (const Value::Entry& entry : components.entries()) known.push_back(entry.name);
      problems_.add(change.where,
                    fmt::format("{} has no parameter or component '{}'", root_.where.file, name),
                    suggest(name, known));
    }
    for (Value::Entry& entry : components.entries()) {
      bool is_read = false;
      problems_.attempt([&] { is_read = read_component(entry, changes[entry.name]); });
      if (!is_read) blueprint_.broken.insert(scope_.prefix + entry.name);
    }
  }

  bool read_component(Value::Entry& entry, std::vector<Override>& changes) {
    auto& [name, options, where] = entry;
    if (!parameters_.fill(options)) return false;
    require_name(name, where);
    if (parameters_.has(name)) {
      problems_.add(where, fmt::format("'{}' is both a component and a parameter", name),
                    "Rename one, so that --set can tell them apart.");
    }
    // The type comes first, because it decides what the other changes mean.
    std::erase_if(changes, [&](const Override& change) {
      if (!change.path.empty() && change.path != std::vector<std::string>{"type"}) return false;
      change.apply(options);
      return true;
    });
    const Value type = options.is_map() ? options.take("type") : Value();
    if (!type.is_scalar()) {
      throw InputError(
          where, fmt::format("'{}' has no type", name),
          fmt::format("Write '{}: {{type: ...}}'. 'attune components' lists the types.", name));
    }
    if (blueprint_.parts.size() + blueprint_.agents.size() >= max_parts) {
      throw std::length_error(fmt::format("there are more than {} components", max_parts));
    }
    options.where = where;
    if (type.text().ends_with(".yaml") || type.text().ends_with(".yml")) {
      read_agent(name, type, options, changes);
      return true;
    }
    for (const Override& change : changes) change.apply(options);
    const Placement placement = take_placement(options);
    blueprint_.parts.push_back({scope_.prefix + name, scope_.stream_prefix + name,
                                scope_.seed_offset, type.text(), std::move(options), where,
                                type.where, placement});
    return true;
  }

  static Placement take_placement(Value& options) {
    Placement placement;
    Value given = Value::map();
    for (const char* key : {"thread", "at"}) {
      if (Value value = options.take(key); !value.is_null()) given[key] = std::move(value);
    }
    if (!given.entries().empty()) read_options(placement, given, "a component");
    return placement;
  }

  void read_agent(const std::string& name, const Value& type, const Value& options,
                  const std::vector<Override>& changes) {
    Reading reading{problems_};
    std::error_code unreadable;
    const auto stock =
        fs::exists(type.path(), unreadable) ? std::nullopt : find_stock(type.text(), Prefer::agent);
    const fs::path file = stock ? *stock : ScalarForms::file(type, Option("type"), reading);
    Scope inner{scope_.prefix + name + ".",
                is_outermost() && blueprint_.is_scenario ? "" : scope_.stream_prefix + name + ".",
                scope_.seed_offset,
                options.where,
                scope_.files,
                scope_.values_filled};
    inner.files.push_back(fs::canonical(file));
    if (std::ranges::count(inner.files, inner.files.back()) > 1) {
      throw InputError(type.where, fmt::format("{} includes itself", type.text()),
                       "Remove one step of the circle.");
    }
    if (inner.files.size() > max_nesting) {
      throw InputError(type.where, fmt::format("agents nest more than {} deep", max_nesting),
                       "Flatten them.");
    }

    std::vector<Override> overrides;
    for (const auto& [key, value, where] : options.entries()) {
      overrides.push_back({split(key, "."), value, where});
    }
    overrides.append_range(changes);
    auto& own_offset = blueprint_.seed_offsets[scope_.prefix + name];
    std::erase_if(overrides, [&](const Override& change) {
      const Option offset("seed_offset");
      if (change.path.front() != offset.name) return false;
      OptionForm<std::uint64_t>::read(inner.seed_offset, change.value, offset, reading);
      own_offset = inner.seed_offset;
      return true;
    });
    blueprint_.agents.insert(scope_.prefix + name);
    FileReader(blueprint_, std::move(inner), read_yaml(file), problems_).read(overrides);
  }

  void read_links() {
    const Value* links = root_.find("links");
    if (links == nullptr || links->is_null()) return;
    for (const Value& link : links->items()) problems_.attempt([&] { read_link(link); });
  }

  /// "a.x -> b.y, c.z". A name with no dot is one of the file's own ports.
  void read_link(const Value& link) {
    const auto sides = split(link.is_scalar() ? link.text() : "", "->");
    if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
      throw InputError(link.where, fmt::format("{} is not a link", link.brief()),
                       "Write it like 'ears.words -> talk.words'.");
    }
    const auto end = [&](const std::string& name, Direction of_component, Direction of_own_port) {
      const bool is_own = !name.contains('.');
      return Blueprint::End{scope_.prefix + name, is_own ? of_own_port : of_component};
    };
    for (const std::string& from : split(sides[0], ",")) {
      for (const std::string& to : split(sides[1], ",")) {
        if (std::ranges::count(to, '.') > 1) {
          throw InputError(link.where, fmt::format("'{}' is inside another agent", to),
                           "Link to one of that agent's own inputs.");
        }
        if (blueprint_.links.size() == max_links) {
          throw std::length_error(fmt::format("there are more than {} links", max_links));
        }
        blueprint_.links.push_back({end(from, Direction::out, Direction::in),
                                    end(to, Direction::in, Direction::out), scope_.prefix,
                                    link.where});
      }
    }
  }

  Blueprint& blueprint_;
  Scope scope_;
  Value root_;
  Problems& problems_;
  Parameters parameters_;
};

}  // namespace

void Placement::declare(Options& options) {
  options.option("thread", thread, "Whether it has a thread of its own, in real time");
  options.option("at", at, "'process' for a process of its own, or the endpoint that it joins at");
}

Blueprint read_blueprint(Value root, const std::vector<Override>& overrides, Problems& problems) {
  Blueprint blueprint;
  const Location where = root.where;
  blueprint.scenario.where = where;
  try {
    std::size_t values_filled = 0;
    Scope outermost{.files = {fs::weakly_canonical(where.file)}, .values_filled = values_filled};
    FileReader(blueprint, std::move(outermost), std::move(root), problems).read(overrides);
  } catch (const std::length_error& too_many) {
    // Unlike other problems, this one has to stop every level of nesting at once.
    throw InputError({where.file}, too_many.what(), "Use fewer.");
  }
  std::ranges::sort(blueprint.parts, {}, &Blueprint::Part::name);
  return blueprint;
}

}  // namespace attune
