#include "attune/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace attune {

Option& Option::unit(std::string symbol) {
  unit_ = std::move(symbol);
  return *this;
}

Option& Option::at_least(double low) {
  low_ = low;
  return *this;
}

Option& Option::above(double low) {
  excludes_low_ = true;
  return at_least(low);
}

Option& Option::between(double low, double high) {
  high_ = high;
  return at_least(low);
}

Option& Option::required() {
  required_ = true;
  return *this;
}

Option& Option::run_time() {
  run_time_ = true;
  return *this;
}

Option& Options::add(std::string name, std::string help, void* variable) {
  if (std::ranges::contains(options_, name, &Option::name)) {
    throw std::logic_error(fmt::format("the option '{}' is declared twice", name));
  }
  Option& option = options_.emplace_back(std::move(name));
  option.help = std::move(help);
  option.variable_ = variable;
  return option;
}

void Options::preset(std::string name, std::string help, std::function<void()> apply) {
  if (presets_.empty()) presets_.push_back({"default", "Whatever works best", [] {}});
  presets_.push_back({std::move(name), std::move(help), std::move(apply)});
}

void Options::apply_preset(const Value& given) {
  const Preset& chosen = presets_[ScalarForms::choice(given, Option("preset"), names_of(presets_))];
  // Applying a model's preset again would undo the options that were set beside it.
  if (chosen.name != preset_) chosen.apply();
  preset_ = chosen.name;
}

void Options::read(const Value& given, const std::string& owner, Reading& reading) {
  Problems& problems = reading.problems;
  if (!given.is_map()) {
    problems.add(given.where,
                 fmt::format("{} must be a map of options, but is {}", owner, given.brief()),
                 "Write it like {name: value}.");
    return;
  }
  const Value* preset = presets_.empty() ? nullptr : given.find("preset");
  if (preset != nullptr) problems.attempt([&] { apply_preset(*preset); });

  for (const Value::Entry& entry : given.entries()) {
    const auto option = std::ranges::find(options_, entry.name, &Option::name);
    if (option != options_.end()) {
      problems.attempt([&] { option->read_(option->variable_, entry.value, *option, reading); });
    } else if (&entry.value != preset) {
      problems.add(entry.where, fmt::format("{} has no option '{}'", owner, entry.name),
                   suggest(entry.name, names_of(values().entries())));
    }
  }
  for (const Option& option : options_) {
    if (option.required_ && !was_read_ && given.find(option.name) == nullptr) {
      problems.add(given.where, fmt::format("{} needs '{}'", owner, option.name),
                   fmt::format("Add it. {}.", option.help));
    }
  }
  was_read_ = true;
}

Value Options::values(Scope scope) const {
  Value values = Value::map();
  if (!presets_.empty()) values["preset"] = preset_;
  for (const Option& option : options_) {
    if (scope == Scope::all || !option.run_time_) {
      values[option.name] = option.write_(option.variable_);
    }
  }
  return values;
}

namespace {

/// A group may start with other values than its type's own, and its fields then show those.
void set_default(Value& described, const Value& value) {
  described["default"] = value;
  if (described.find("options") == nullptr || !value.is_map()) return;
  for (Value& field : described["options"].items()) {
    if (field.find("default") != nullptr) set_default(field, value.at(field.at("name").text()));
  }
}

}  // namespace

Value Options::describe() const {
  Value described = Value::list();
  if (!presets_.empty()) {
    std::vector<std::string> help;
    for (const Preset& preset : presets_) help.push_back(preset.name + ": " + preset.help);
    described.push_back(Value::map({{"name", "preset"},
                                    {"type", "choice"},
                                    {"choices", names_of(presets_)},
                                    {"default", "default"},
                                    {"help", join(help, ". ")}}));
  }
  for (const Option& option : options_) {
    Value entry = option.shape_();
    entry.entries().insert(entry.entries().begin(), {"name", option.name});
    if (!option.unit_.empty()) entry["unit"] = option.unit_;
    if (std::isfinite(option.low_))
      entry[option.excludes_low_ ? "above" : "at_least"] = option.low_;
    if (std::isfinite(option.high_)) entry["at_most"] = option.high_;
    if (option.run_time_) entry["run_time"] = true;
    if (option.required_) {
      entry["required"] = true;
    } else {
      set_default(entry, option.write_(option.variable_));
    }
    entry["help"] = option.help;
    described.push_back(std::move(entry));
  }
  return described;
}

}  // namespace attune
