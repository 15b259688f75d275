#include "runtime/wiring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/graph.hpp"

namespace attune {
namespace {

using Terminal = Wiring::Terminal;

std::string owner_of(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(0, dot);
}

const char* noun(Direction direction) { return direction == Direction::in ? "input" : "output"; }

class Wirer {
 public:
  Wirer(const Blueprint& blueprint, Problems& problems)
      : blueprint_(blueprint), problems_(problems) {}

  Wiring wire(const std::vector<const Declaration*>& declarations) {
    add_terminals(declarations);
    for (const Blueprint::Link& link : blueprint_.links) add_link(link);
    if (!has_empty_circle()) {
      trace_sources();
      for (Terminal& terminal : terminals_) {
        if (terminal.is_sink()) check_fed(terminal);
      }
    }
    return {std::move(terminals_)};
  }

 private:
  void add(Terminal terminal) {
    if (!index_.emplace(terminal.end, terminals_.size()).second) {
      problems_.add(terminal.where, fmt::format("'{}' is listed twice", terminal.end.name),
                    "Remove one.");
      return;
    }
    terminals_.push_back(std::move(terminal));
  }

  void add_terminals(const std::vector<const Declaration*>& declarations) {
    for (std::size_t i = 0; i < declarations.size(); ++i) {
      const Blueprint::Part& part = blueprint_.parts[i];
      if (declarations[i] == nullptr) continue;
      for (const auto& input : declarations[i]->inputs) {
        add({{part.name + "." + input.name, Direction::in}, part.where, i, input.type, &input});
      }
      for (const auto& output : declarations[i]->outputs) {
        add({{part.name + "." + output.name, Direction::out},
             part.where,
             i,
             output.type,
             nullptr,
             &output});
      }
    }
    for (const Blueprint::Port& port : blueprint_.ports)
      add({{port.name, port.direction}, port.where});
    feeds_.resize(terminals_.size());
    is_excused_.resize(terminals_.size());
  }

  void add_link(const Blueprint::Link& link) {
    const auto from = find(link.from, link);
    const auto to = find(link.to, link);
    if (to && !from) is_excused_[*to] = true;
    if (!from || !to) return;
    feeds_[*to].push_back(edges_.size());
    edges_.emplace_back(*from, *to);
    links_.push_back(&link);
  }

  bool is_in_broken_part(std::string name) const {
    for (; !name.empty(); name = owner_of(name)) {
      if (blueprint_.broken.contains(name)) return true;
    }
    return false;
  }

  std::optional<std::size_t> find(const Blueprint::End& end, const Blueprint::Link& link) {
    if (const auto found = index_.find(end); found != index_.end()) return found->second;
    if (!is_in_broken_part(owner_of(end.name))) report_unknown(end, link);
    return std::nullopt;
  }

  void report_unknown(const Blueprint::End& end, const Blueprint::Link& link) {
    const std::string typed = end.name.substr(link.scope.size());
    const std::string owner = owner_of(typed);
    const std::string port = typed.substr(typed.rfind('.') + 1);
    std::set<std::string> owners;
    std::vector<std::string> ports;
    for (const Terminal& terminal : terminals_) {
      if (!terminal.end.name.starts_with(link.scope)) continue;
      const std::string name = terminal.end.name.substr(link.scope.size());
      if (!owner_of(name).empty()) owners.insert(owner_of(name));
      if (owner_of(name) == owner && terminal.end.direction == end.direction) {
        ports.push_back(name.substr(name.rfind('.') + 1));
      }
    }
    if (!owner.empty() && !owners.contains(owner)) {
      problems_.add(link.where, fmt::format("there is no component '{}'", owner),
                    suggest(owner, {owners.begin(), owners.end()}));
      return;
    }
    const Direction other = end.direction == Direction::in ? Direction::out : Direction::in;
    std::string remedy = suggest(port, ports);
    if (index_.contains({end.name, other})) {
      remedy = fmt::format("It is an {}: turn the link round.", noun(other));
    } else if (owner.empty() && ports.empty()) {
      remedy = fmt::format("Write 'component.port', or list it under '{}s'.", noun(end.direction));
    }
    problems_.add(link.where,
                  fmt::format("{} has no {} '{}'", owner.empty() ? "this file" : "'" + owner + "'",
                              noun(end.direction), port),
                  remedy);
  }

  /// A component's inputs and outputs are separate vertices, so feedback makes no cycle here.
  bool has_empty_circle() {
    const auto circle = edges_on_cycles(terminals_.size(), edges_);
    if (circle.empty()) return false;
    std::vector<std::string> steps;
    for (const std::size_t edge : circle) steps.push_back(describe(edge));
    problems_.add(links_[circle.front()]->where,
                  "these links go round with no component between: " + join(steps, ", "),
                  "Remove one.");
    return true;
  }

  std::string describe(std::size_t edge) const {
    return links_[edge]->from.name + " -> " + links_[edge]->to.name;
  }

  void trace_sources() {
    outer_link_.resize(terminals_.size());
    for (const std::size_t to : in_flow_order(terminals_.size(), edges_)) {
      if (terminals_[to].is_source()) {
        terminals_[to].sources = {to};
        terminals_[to].entries.emplace_back();
      }
      for (const std::size_t edge : feeds_[to]) {
        const std::size_t from = edges_[edge].first;
        if (is_excused_[from]) is_excused_[to] = true;
        for (std::size_t i = 0; i < terminals_[from].sources.size(); ++i) {
          carry(terminals_[from].sources[i], terminals_[from].entries[i], edge);
        }
      }
    }
  }

  void carry(std::size_t source, std::optional<std::size_t> entry, std::size_t edge) {
    const auto [from, to] = edges_[edge];
    Terminal& origin = terminals_[source];
    Terminal& target = terminals_[to];
    // A fault on a route is put down to its outermost link, which is the one the user just wrote.
    const Blueprint::Link* link = links_[edge];
    const auto earlier = outer_link_[from].find(source);
    if (earlier != outer_link_[from].end() && earlier->second->scope.size() < link->scope.size()) {
      link = earlier->second;
    }
    if (!outer_link_[to].emplace(source, link).second) {
      problems_.add(link->where,
                    fmt::format("'{}' is linked to '{}' twice", origin.end.name, target.end.name),
                    "Remove one link, or each message would arrive twice.");
      return;
    }
    target.sources.push_back(source);

    const bool enters_agent =
        target.part == Wiring::no_part && target.end.direction == Direction::in;
    if (blueprint_.is_scenario && links_[edge]->scope.empty()) {
      entry = enters_agent ? std::optional(to) : std::nullopt;
    }
    target.entries.push_back(entry);
    if (enters_agent && origin.output != nullptr && origin.output->is_truth) {
      problems_.add(link->where,
                    fmt::format("'{}' is the world's truth, which the agent '{}' may not see",
                                origin.end.name, owner_of(target.end.name)),
                    "Link a sensor's output instead. Truth is for scorers.");
    }
    if (!target.is_sink()) return;
    if (origin.type == nullptr) origin.type = target.type;
    if (target.type == nullptr) target.type = origin.type;
    if (origin.type != nullptr && !same_type(*origin.type, *target.type)) {
      problems_.add(link->where,
                    fmt::format("'{}' sends {}, but '{}' takes {}", origin.end.name,
                                origin.type->name, target.end.name, target.type->name),
                    remedy_for(target));
    }
  }

  std::string remedy_for(const Terminal& sink) const {
    std::vector<std::string> fitting;
    for (const Terminal& other : terminals_) {
      if (other.output != nullptr && !other.output->is_truth && other.part != sink.part &&
          fitting.size() < 3 && same_type(*other.type, *sink.type)) {
        fitting.push_back("'" + other.end.name + "'");
      }
    }
    if (fitting.empty()) return fmt::format("Add a component that sends {}.", sink.type->name);
    return fmt::format("Link an output of {} to it, such as {}.", sink.type->name,
                       join(fitting, " or "));
  }

  void check_fed(const Terminal& sink) {
    std::size_t end = index_.at(sink.end);
    if (!sink.sources.empty() || is_excused_[end]) return;
    if (sink.input == nullptr) {
      problems_.add(sink.where, fmt::format("nothing is linked to the output '{}'", sink.end.name),
                    "Link a component's output to it, or remove it.");
      return;
    }
    if (sink.input->is_optional) return;
    while (!feeds_[end].empty()) end = edges_[feeds_[end].front()].first;
    problems_.add(terminals_[end].where,
                  fmt::format("nothing is linked to the input '{}'", terminals_[end].end.name),
                  remedy_for(sink));
  }

  const Blueprint& blueprint_;
  Problems& problems_;
  std::vector<Terminal> terminals_;
  std::map<Blueprint::End, std::size_t> index_;
  std::vector<Edge> edges_;
  std::vector<const Blueprint::Link*> links_;    ///< For each edge.
  std::vector<std::vector<std::size_t>> feeds_;  ///< For each terminal, the edges into it.
  std::vector<std::map<std::size_t, const Blueprint::Link*>>
      outer_link_;                ///< By terminal and source.
  std::vector<bool> is_excused_;  ///< Its link comes from something that is already reported.
};

}  // namespace

Wiring wire(const Blueprint& blueprint, const std::vector<const Declaration*>& declarations,
            Problems& problems) {
  return Wirer(blueprint, problems).wire(declarations);
}

}  // namespace attune
