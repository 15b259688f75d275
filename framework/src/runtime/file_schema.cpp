#include "config/units.hpp"
#include "runtime/assembly.hpp"
#include "runtime/editing.hpp"

namespace attune {
namespace {

using Texts = std::vector<std::string>;

/// All that does not follow from a declaration. Types that a file's plugins add cannot be known.
constexpr const char* frame = R"({
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Attune agent or scenario",
  type: object,
  required: [components],
  additionalProperties: false,
  properties: {
    about: {description: "A sentence for the report", type: string},
    plugins: {description: "Shared libraries that add types", type: [array, "null"], items: {type: string}},
    parameters: {description: "Each with its default, and used as $name", type: [object, "null"]},
    inputs: {description: "An agent's own inputs", type: array, items: {$ref: "#/definitions/name"}},
    outputs: {description: "An agent's own outputs", type: array, items: {$ref: "#/definitions/name"}},
    components: {
      description: "Each by its name",
      type: object,
      propertyNames: {$ref: "#/definitions/name"},
      additionalProperties: {$ref: "#/definitions/component"}},
    links: {
      description: "Each like 'ears.words -> talk.words'",
      type: [array, "null"],
      items: {type: string, pattern: "\\S\\s*->\\s*\\S"}}},
  if: {required: [plugins]},
  else: {properties: {components: {additionalProperties: {properties: {type: {$ref: "#/definitions/type"}}}}}},
  definitions: {
    name: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_]*$"},
    parameter: {type: string, pattern: "^\\$"},
    nothing: {enum: [null, ""]},
    text: {type: [string, number, boolean]},
    file: {type: string},
    boolean: {anyOf: [{type: boolean}, {enum: [0, 1, "yes", "no", "on", "off"]}]},
    type: {anyOf: [{$ref: "#/definitions/parameter"}, {type: string, pattern: "\\.ya?ml$"}]},
    component: {type: [object, string], pattern: "^\\$", required: [type]}}})";

Value defined(const std::string& name) { return Value::map({{"$ref", "#/definitions/" + name}}); }

Value any_of(std::vector<Value> forms) {
  return Value::map({{"anyOf", Value::list(std::move(forms))}});
}

/// Validators apply the limits to a number, and the pattern to text such as "25 cm".
Value quantity(const std::string& kind, const Value& option) {
  const Value* given_unit = option.find("unit");
  const std::string unit = kind == "duration" ? "s" : given_unit ? given_unit->text() : "";
  std::string symbols;
  for (const char letter : join(symbols_for(unit), "|")) {
    if (std::string_view("^$.*+?()[]{}\\").contains(letter)) symbols += '\\';
    symbols += letter;
  }
  Value schema = Value::map(
      {{"type", Texts{kind == "integer" ? kind : "number", "string"}},
       {"pattern", R"(^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)? *()" + symbols + ")?$"}});
  if (kind == "duration") schema["minimum"] = 0;
  for (const auto& [ours, theirs] :
       {std::pair{"at_least", "minimum"}, {"above", "exclusiveMinimum"}, {"at_most", "maximum"}}) {
    if (const Value* limit = option.find(ours)) schema[theirs] = *limit;
  }
  return schema;
}

Value group(const Value& options);

/// The unit and limits of `option` hold for every number within `shape`.
Value form(const Value& shape, const Value& option) {
  const std::string& kind = shape.at("type").text();
  if (kind == "group") return group(shape.at("options"));
  if (kind == "choice") return Value::map({{"enum", shape.at("choices")}});
  if (kind == "text" || kind == "file" || kind == "boolean") return defined(kind);
  if (kind != "list" && kind != "map") return quantity(kind, option);
  const Value item = any_of({form(shape.at("of"), option), defined("parameter")});
  if (kind == "map") return Value::map({{"type", "object"}, {"additionalProperties", item}});
  Value list = Value::map({{"type", "array"}, {"items", item}});
  if (const Value* length = shape.find("length")) {
    list["minItems"] = *length;
    list["maxItems"] = *length;
  }
  return list;
}

Value group(const Value& options) {
  Value properties = Value::map();
  Value required = Value::list();
  for (const Value& option : options.items()) {
    Value schema = any_of({form(option, option), defined("parameter")});
    schema["description"] = option.at("help");
    if (const Value* usual = option.find("default"); usual == nullptr) {
      required.push_back(option.at("name"));
    } else if (usual->is_null()) {
      schema["anyOf"].push_back(defined("nothing"));
    } else {
      schema["default"] = *usual;
    }
    properties[option.at("name").text()] = std::move(schema);
  }
  return Value::map({{"type", "object"},
                     {"properties", properties},
                     {"required", required},
                     {"additionalProperties", false}});
}

template <class Group>
Value group_of() {
  return group(OptionForm<Group>::shape().at("options"));
}

void add_properties(Value& schema, const Value& from) {
  for (const Value::Entry& entry : from.at("properties").entries())
    schema["properties"][entry.name] = entry.value;
}

Value component(const Part& part) {
  Value schema = group(part.declaration().describe());
  schema["properties"]["type"] = Value::map({{"description", part.declaration().summary}});
  add_properties(schema, group_of<Placement>());
  if (part.learner() != nullptr) {
    Value model = any_of({defined("file"), group_of<Recipe>()});
    model["description"] = "A file from 'attune train', or a recipe";
    schema["properties"]["model"] = model;
    schema.take("required");  // A model file brings its options.
  }
  return schema;
}

}  // namespace

Value file_schema(const Registry& registry) {
  Value schema = parse_yaml(frame, "the schema");
  add_properties(schema, group_of<ScenarioOptions>());
  Value& definitions = schema["definitions"];
  definitions["type"]["anyOf"].push_back(Value::map({{"enum", registry.types()}}));
  for (const std::string& type : registry.types()) {
    Value is_it = Value::map({{"type", "object"}, {"required", Texts{"type"}}});
    is_it["properties"]["type"]["const"] = type;
    definitions["component"]["allOf"].push_back(
        Value::map({{"if", is_it}, {"then", component(Part(registry, type, {}))}}));
  }
  return schema;
}

}  // namespace attune
