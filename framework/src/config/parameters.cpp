#include "config/parameters.hpp"

#include <fmt/core.h>

#include "config/text_weight.hpp"

namespace attune {
namespace {

/// Parameters and nested agents can multiply as YAML aliases do.
constexpr std::size_t max_filled_values = 1'000'000;
constexpr std::size_t max_parameter_depth = 16;

}  // namespace

Parameters::Parameters(const Value& declared, Problems& problems, std::size_t& values_filled)
    : problems_(problems), values_filled_(values_filled) {
  if (declared.is_null()) return;
  problems.attempt([&] {
    for (const auto& [name, value, where] : declared.entries()) values_[name] = {value, where};
  });
}

void Parameters::set(const Override& change) {
  change.inner().apply(values_.at(change.path.front()).value);
}

void Parameters::count(std::string_view text) {
  values_filled_ += 1 + text.size() / letters_per_value;
  if (values_filled_ <= max_filled_values) return;
  throw std::length_error(
      fmt::format("its parameters and agents expand to more than {} values", max_filled_values));
}

bool Parameters::fill(Value& tree) {
  count(tree.is_scalar() ? tree.text() : std::string_view());
  if (being_filled_.size() > max_parameter_depth) {
    throw InputError(tree.where,
                     fmt::format("parameters nest more than {} deep", max_parameter_depth),
                     "Use fewer parameters inside parameters.");
  }
  bool is_filled = true;
  if (tree.is_list()) {
    for (Value& item : tree.items()) is_filled &= fill(item);
  } else if (tree.is_map()) {
    for (Value::Entry& entry : tree.entries()) {
      count(entry.name);
      is_filled &= fill(entry.value);
    }
  } else if (tree.kind() == Value::Kind::plain && tree.text().starts_with('$')) {
    is_filled = fill_reference(tree);
  }
  return is_filled;
}

bool Parameters::fill_reference(Value& reference) {
  const std::string name = reference.text().substr(1);
  const auto found = values_.find(name);
  if (found == values_.end()) {
    problems_.add(reference.where, fmt::format("there is no parameter '{}'", name),
                  suggest(name, names()) + " Put text that starts with $ in quotes.");
    return false;
  }
  Parameter& parameter = found->second;
  parameter.is_used = true;
  if (parameter.value.is_null()) {
    problems_.add(parameter.declared_at, fmt::format("the parameter '{}' has no value", name),
                  fmt::format("Give it a default, or pass --set {}=VALUE.", name));
    return false;
  }
  if (!being_filled_.insert(name).second) {
    problems_.add(parameter.declared_at, fmt::format("the parameter '{}' stands for itself", name),
                  "Give it a value of its own.");
    return false;
  }
  reference = parameter.value;
  const bool is_filled = fill(reference);
  being_filled_.erase(name);
  return is_filled;
}

void Parameters::report_unused() const {
  for (const auto& [name, parameter] : values_) {
    if (parameter.is_used) continue;
    problems_.add(parameter.declared_at, fmt::format("nothing uses the parameter '{}'", name),
                  fmt::format("Write ${} where it belongs, or remove it.", name));
  }
}

}  // namespace attune
