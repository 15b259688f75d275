#include <fmt/core.h>

#include <ostream>

#include "attune/model.hpp"
#include "attune/recording.hpp"
#include "cli/columns.hpp"
#include "cli/command.hpp"

namespace attune::cli {
namespace {

Value describe(const Model& model) {
  Value about = Value::map({{"kind", "model"},
                            {"type", model.type},
                            {"format_version", Model::format_version},
                            {"model_version", model.version}});
  for (const Value::Entry& fact : model.facts.entries()) about[fact.name] = fact.value;
  about["options"] = model.options;
  Value tensors = Value::list();
  for (const auto& [name, tensor] : model.tensors()) {
    tensors.push_back(
        Value::map({{"name", name}, {"dtype", tensor.dtype}, {"shape", tensor.shape}}));
  }
  about["tensors"] = tensors;
  return about;
}

Value describe(const RecordingSummary& recording) {
  Value about = Value::map({{"kind", "recording"},
                            {"complete", recording.complete},
                            {"duration", to_seconds(recording.end)}});
  for (const auto& [key, value] : recording.metadata) {
    about[key] = value.starts_with('{') ? parse_json(value, {}) : Value::plain(value);
  }
  Value topics = Value::list();
  for (const auto& [name, type, messages, schema] : recording.topics) {
    topics.push_back(Value::map({{"topic", name}, {"type", type}, {"messages", messages}}));
  }
  about["topics"] = topics;
  return about;
}

}  // namespace

Status inspect(const Call& call) {
  const std::string file = call.text("FILE");
  const Value about = is_recording(file) || file.ends_with(".mcap")
                          ? describe(summarise_recording(file))
                          : describe(Model::read(file));
  call.console.out << (call.has("json") ? to_json(about, JsonLayout::indented) + "\n"
                                        : outline(about));
  return success;
}

Status echo(const Call& call) {
  read_topic(call.text("RECORDING"), call.text("TOPIC"), [&](Time time, const std::string& json) {
    call.console.out << fmt::format(R"({{"time":{},"message":{}}})"
                                    "\n",
                                    to_seconds(time), json);
  });
  return success;
}

}  // namespace attune::cli
