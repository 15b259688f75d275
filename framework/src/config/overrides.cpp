#include "config/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "attune/text.hpp"

namespace attune {
namespace {

void drop_lines(Value& value) {
  value.where.line = 0;
  if (value.is_list()) std::ranges::for_each(value.items(), drop_lines);
  if (!value.is_map()) return;
  for (Value::Entry& entry : value.entries()) {
    entry.where.line = 0;
    drop_lines(entry.value);
  }
}

Override parse_override(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  const std::string key = setting.substr(0, equals);
  const auto path = split(key, ".");
  if (equals == std::string::npos || std::ranges::contains(path, "")) {
    throw InputError({"--set"}, fmt::format("'{}' is not KEY=VALUE", setting),
                     "Write it like --set ears.threshold=0.5.");
  }
  const Location where{"--set " + key};
  const std::string text(trim(std::string_view(setting).substr(equals + 1)));
  const bool is_yaml = text.find_first_of("[{\"'") == 0 || text == "null";
  Value value = is_yaml ? parse_yaml(text, where.file) : Value::plain(text);
  value.where = where;
  drop_lines(value);
  return {path, std::move(value), where};
}

}  // namespace

void Override::apply(Value& root) const {
  if (path.empty()) {
    root = value;
    return;
  }
  if (constexpr std::size_t max_depth = 64; path.size() > max_depth) {
    throw InputError(where, fmt::format("the key has more than {} parts", max_depth),
                     "Check its dots.");
  }
  const std::string& key = path.front();
  if (root.is_list()) {
    const double index = parse_number(key).value_or(-1);
    if (index < 0 || index >= static_cast<double>(root.items().size())) {
      throw InputError(where, fmt::format("'{}' is no item of {}", key, root.brief()),
                       "Count the items from 0.");
    }
    inner().apply(root.items()[static_cast<std::size_t>(index)]);
    return;
  }
  if (root.is_scalar()) {
    throw InputError(where, fmt::format("cannot set '{}' inside {}", key, root.brief()),
                     "Set the whole value instead.");
  }
  if (root.is_null()) root.where = where;
  if (path.size() == 1 && value.is_null() && root.is_map() && root.find(key) != nullptr) {
    root.take(key);
    return;
  }
  const bool is_new = root.is_null() || root.find(key) == nullptr;
  inner().apply(root[key]);
  if (is_new) root.entries().back().where = where;
}

std::vector<Override> parse_overrides(const std::vector<std::string>& settings,
                                      Problems& problems) {
  std::vector<Override> overrides;
  for (const std::string& setting : settings) {
    problems.attempt([&] { overrides.push_back(parse_override(setting)); });
  }
  return overrides;
}

}  // namespace attune
