#include "report/diagram.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace attune {
namespace {

std::string last_name(const std::string& path) { return path.substr(path.rfind('.') + 1); }

std::string escaped(const std::string& text) {
  std::string out;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
    if (letter == '&') out += "amp;";  // Graphviz reads entities even in plain labels.
  }
  return out;
}

}  // namespace

Diagram::Diagram(const Assembly& assembly) {
  for (std::size_t i = 0; i < assembly.parts.size(); ++i) {
    const Part& part = *assembly.parts[i];
    boxes.push_back({assembly.blueprint.parts[i].name, part.type(), part.declaration().summary});
  }
  const auto& terminals = assembly.wiring.terminals;
  std::vector<std::size_t> box_of;
  for (const Wiring::Terminal& terminal : terminals) {
    box_of.push_back(terminal.is_outermost() ? boxes.size() : terminal.part);
    if (terminal.is_outermost())
      boxes.push_back({terminal.end.name, terminal.is_source() ? "input" : "output"});
  }
  for (std::size_t i = 0; i < terminals.size(); ++i) {
    const Wiring::Terminal& sink = terminals[i];
    if (!sink.is_sink()) continue;
    auto sources = sink.sources;
    std::ranges::sort(sources);
    for (const std::size_t index : sources) {
      const Wiring::Terminal& source = terminals[index];
      arrows.push_back({box_of[index], box_of[i], last_name(source.end.name),
                        last_name(sink.end.name), sink.type != nullptr ? sink.type->name : "",
                        source.output != nullptr && source.output->is_truth});
    }
  }
}

std::string to_graphviz(const Diagram& diagram) {
  std::string dot =
      "digraph attune {\n  rankdir=LR;\n  fontname=sans;\n"
      "  node [shape=box, style=rounded, fontname=sans];\n  edge [fontname=sans, fontsize=10];\n";
  for (std::size_t i = 0; i < diagram.boxes.size(); ++i) {
    // Graphviz joins subgraphs of one name, so each box can name all the agents around it.
    const auto path = split(diagram.boxes[i].name, ".");
    dot += "  ";
    for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
      const std::vector agent(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(depth) + 1);
      dot += fmt::format(R"(subgraph "cluster_{}" {{ label="{}"; )", join(agent, "."), path[depth]);
    }
    dot += fmt::format(R"(n{} [label="{}\n{}"];{})"
                       "\n",
                       i, path.back(), escaped(diagram.boxes[i].type),
                       std::string(path.size() - 1, '}'));
  }
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    const std::string ports =
        arrow.output == arrow.input ? arrow.output : arrow.output + " to " + arrow.input;
    dot += fmt::format(R"(  n{} -> n{} [label="{}", tooltip="{}"{}];)"
                       "\n",
                       arrow.from, arrow.to, escaped(ports), escaped(arrow.message),
                       arrow.is_truth ? ", style=dashed" : "");
  }
  return dot + "}\n";
}

Value to_value(const Diagram& diagram) {
  Value boxes = Value::list();
  for (const auto& [name, type, about] : diagram.boxes) {
    boxes.push_back(Value::map({{"name", name}, {"type", type}, {"about", about}}));
  }
  Value arrows = Value::list();
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    arrows.push_back(Value::map({{"from", arrow.from},
                                 {"to", arrow.to},
                                 {"output", arrow.output},
                                 {"input", arrow.input},
                                 {"message", arrow.message},
                                 {"truth", arrow.is_truth}}));
  }
  return Value::map({{"boxes", boxes}, {"arrows", arrows}});
}

}  // namespace attune
