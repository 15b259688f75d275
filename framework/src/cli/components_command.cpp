#include <fmt/core.h>

#include <ostream>

#include "attune/learner.hpp"
#include "cli/columns.hpp"
#include "cli/command.hpp"
#include "cli/markdown.hpp"

namespace attune::cli {
namespace {

Value describe(const Declaration::Port& port, const char* trait, bool has_trait) {
  return Value::map({{"name", port.name},
                     {"type", port.type->name},
                     {"fields", names_of(port.type->fields)},
                     {trait, has_trait},
                     {"help", port.help}});
}

Value describe(const Registry& registry, const std::string& type) {
  const auto component = registry.create(type);
  Declaration declared(*component);
  component->declare(declared);
  Value about = Value::map({{"type", type},
                            {"about", declared.summary},
                            {"learns", dynamic_cast<Learner*>(component.get()) != nullptr},
                            {"inputs", Value::list()},
                            {"outputs", Value::list()},
                            {"options", declared.describe()},
                            {"metrics", Value::list()}});
  for (const auto& port : declared.inputs)
    about["inputs"].push_back(describe(port, "optional", port.is_optional));
  for (const auto& port : declared.outputs)
    about["outputs"].push_back(describe(port, "truth", port.is_truth));
  for (const auto& metric : declared.metrics) {
    about["metrics"].push_back(Value::map({{"name", metric.name}, {"help", metric.help}}));
  }
  return about;
}

bool is_set(const Value& about, const char* trait) {
  return about.find(trait) != nullptr && about.at(trait).text() == "true";
}

std::string type_of(const Value& shape) {
  if (const Value* choices = shape.find("choices")) return join(choices->texts(), "|");
  const Value* item = shape.find("of");
  if (item == nullptr) return shape.at("type").text();
  const Value* length = shape.find("length");
  return fmt::format("{} of {}{}", shape.at("type").text(),
                     length != nullptr ? length->text() + " " : "", type_of(*item));
}

std::string help_with_limits(const Value& option) {
  std::vector<std::string> notes;
  // With no default to stand beside, the unit goes here. A preset's help names its choices.
  const bool has_default = option.find("default") != nullptr && !option.at("default").is_null();
  if (const Value* unit = option.find("unit"); unit != nullptr && !has_default)
    notes.push_back("in " + unit->text());
  if (option.find("choices") != nullptr && option.at("name").text() != "preset")
    notes.push_back(join(option.at("choices").texts(), ", "));
  for (const char* limit : {"above", "at_least", "at_most"}) {
    if (const Value* number = option.find(limit))
      notes.push_back(join(split(limit, "_"), " ") + " " + in_brief(*number));
  }
  if (is_set(option, "run_time")) notes.emplace_back("may change after training");
  return option.at("help").text() + (notes.empty() ? "" : " (" + join(notes, ", ") + ")");
}

void add_options(const Value& options, const std::string& indent, Rows& rows) {
  for (const Value& option : options.items()) {
    const Value* group = &option;
    while (group->find("of") != nullptr) group = group->find("of");
    const Value* inner = group->find("options");
    std::string value = is_set(option, "required") ? "required" : in_brief(option.at("default"));
    const Value* unit = option.find("unit");
    if (unit != nullptr && value != "none" && value != "required") value += " " + unit->text();
    constexpr std::size_t longest_default = 28;
    if (value.size() > longest_default) value = inner != nullptr ? "" : "see --json";
    rows.push_back({indent + option.at("name").text(),
                    option.find("choices") != nullptr ? "choice" : type_of(option), value,
                    help_with_limits(option)});
    if (inner != nullptr) add_options(*inner, indent + "  ", rows);
  }
}

struct Section {
  std::string heading;
  std::vector<std::string> columns;  ///< After the first, which has the names.
  Rows rows;
};

std::vector<Section> sections_of(const Value& about) {
  std::vector<Section> sections;
  for (const auto& [heading, key, trait] :
       {std::tuple{"Inputs", "inputs", "optional"}, std::tuple{"Outputs", "outputs", "truth"}}) {
    Rows rows;
    for (const Value& port : about.at(key).items()) {
      rows.push_back(
          {port.at("name").text(), port.at("type").text(),
           port.at("help").text() + (is_set(port, trait) ? fmt::format(" ({})", trait) : "")});
    }
    sections.push_back({heading, {"Message", "Meaning"}, rows});
  }
  Rows options;
  if (is_set(about, "learns")) {
    options.push_back(
        {"model", "file or recipe", "", "A file from 'attune train', or {data: FILE, seed: N}"});
  }
  add_options(about.at("options"), "", options);
  sections.push_back({"Options", {"Type", "Default", "Meaning"}, options});
  Rows metrics;
  for (const Value& metric : about.at("metrics").items()) {
    metrics.push_back({metric.at("name").text(), metric.at("help").text()});
  }
  sections.push_back({"Metrics", {"Meaning"}, metrics});
  std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });
  return sections;
}

std::string manual(const Value& about) {
  std::string text = about.at("type").text() + ": " + about.at("about").text() + "\n";
  for (const Section& section : sections_of(about)) {
    text += fmt::format("\n{}\n{}", section.heading, columns(section.rows));
  }
  return text;
}

std::string table_of(const Section& section) {
  Rows rows{section.columns};
  rows.front().insert(rows.front().begin(), section.heading);
  std::vector<std::string> path;
  for (const auto& row : section.rows) {
    // A terminal shows a group's options indented, and a table by their dotted paths.
    const std::size_t indent = row.front().find_first_not_of(' ');
    path.resize(indent / 2);
    path.push_back(row.front().substr(indent));
    rows.push_back({"`" + join(path, ".") + "`"});
    for (std::size_t i = 1; i < row.size(); ++i) rows.back().push_back(escape_markdown(row[i]));
  }
  return "\n" + markdown_table(rows);
}

std::string markdown(const Value& about) {
  std::string text = fmt::format("\n## {}\n\n{}\n", about.at("type").text(),
                                 escape_markdown(about.at("about").text()));
  for (const Section& section : sections_of(about)) text += table_of(section);
  return text;
}

std::string reference(const Value& all) {
  std::string text =
      "<!-- Generated by: build/attune components --markdown > docs/reference.md -->\n"
      "# Reference\n\nEvery component type, from its declaration. `attune messages` gives the "
      "messages' fields, and\n`attune components TYPE --json` the defaults that are too long for "
      "a table.\n\n| Type | Does |\n|---|---|\n";
  std::string pages;
  for (const Value& about : all.items()) {
    const std::string& type = about.at("type").text();
    text += fmt::format("| [{}](#{}) | {} |\n", type, join(split(type, "."), ""),
                        escape_markdown(about.at("about").text()));
    pages += markdown(about);
  }
  return text + pages;
}

}  // namespace

Status components(const Call& call) {
  std::ostream& out = call.console.out;
  const bool as_markdown = call.has("markdown");
  // A family's name, such as "speech", lists its types.
  std::vector<std::string> types = call.registry.types();
  const std::string family = call.has("[TYPE]") ? call.text("[TYPE]") + "." : "";
  std::erase_if(types, [&](const std::string& type) { return !type.starts_with(family); });
  if (call.has("[TYPE]") && types.empty()) {
    const Value about = describe(call.registry, call.text("[TYPE]"));
    out << (call.has("json") ? to_json(about, JsonLayout::indented) + "\n"
            : as_markdown    ? markdown(about)
                             : manual(about));
    return success;
  }
  Value all = Value::list();
  Rows rows;
  for (const std::string& type : types) {
    all.push_back(describe(call.registry, type));
    rows.push_back({type, all.items().back().at("about").text()});
  }
  out << (call.has("json") ? to_json(all, JsonLayout::indented) + "\n"
          : as_markdown    ? reference(all)
                           : columns(rows));
  return success;
}

}  // namespace attune::cli
