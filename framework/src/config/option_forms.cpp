#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "attune/input_log.hpp"
#include "attune/options.hpp"
#include "config/units.hpp"

namespace attune {
namespace {

[[noreturn]] void refuse(const Value& given, const Option& option, std::string_view wanted,
                         std::string remedy) {
  throw InputError(given.where,
                   fmt::format("'{}' must be {}, but is {}", option.name, wanted, given.brief()),
                   std::move(remedy));
}

}  // namespace

bool ScalarForms::truth(const Value& given, const Option& option) {
  const std::string word = given.is_scalar() ? fold_case(given.text()) : "";
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  refuse(given, option, "true or false", "Write one of the two.");
}

double ScalarForms::number(const Value& given, const Option& option) {
  const std::string& unit = option.unit_;
  const auto number = given.is_scalar() ? parse_quantity(given.text(), unit) : std::nullopt;
  if (!number) {
    refuse(given, option, "a number",
           unit.empty() ? "Write it like 1.5, with a decimal point and no unit."
                        : fmt::format("Write it like '1.5 {}'. Its units are {}.", unit,
                                      join(symbols_for(unit), ", ")));
  }
  const auto refuse_range = [&](std::string_view relation, double limit, std::string_view change) {
    refuse(given, option, trim(fmt::format("{} {} {}", relation, limit, unit)),
           fmt::format("Give a {} value.", change));
  };
  if (*number < option.low_ || (option.excludes_low_ && *number == option.low_)) {
    refuse_range(option.excludes_low_ ? "above" : "at least", option.low_, "larger");
  }
  if (*number > option.high_) refuse_range("at most", option.high_, "smaller");
  return *number;
}

double ScalarForms::whole(const Value& given, const Option& option, double low, double high) {
  constexpr double exact = 9e15;  // Past this a double skips whole numbers.
  Option limited = option;
  limited.low_ = std::max({option.low_, low, -exact});
  limited.high_ = std::min({option.high_, high, exact});
  const double value = number(given, limited);
  if (value != std::floor(value)) refuse(given, option, "a whole number", "Round it.");
  return value;
}

Duration ScalarForms::duration(const Value& given, const Option& option) {
  constexpr double longest = 1e9;  // Seconds. Sums of a few still fit in 64-bit nanoseconds.
  Option limited = option;
  limited.unit_ = "s";
  limited.low_ = std::max(option.low_, 0.0);
  limited.high_ = std::min(option.high_, longest);
  const double seconds = number(given, limited);
  if (seconds > 0 && from_seconds(seconds) == Duration{}) {
    refuse(given, option, "at least a nanosecond", "Give a larger value.");
  }
  return from_seconds(seconds);
}

std::string ScalarForms::text(const Value& given, const Option& option) {
  if (!given.is_scalar()) {
    refuse(given, option, "text", "Put it in quotes if it has brackets, braces or a colon.");
  }
  return given.text();
}

std::filesystem::path ScalarForms::file(const Value& given, const Option& option,
                                        Reading& reading) {
  if (!given.is_scalar()) refuse(given, option, "a path", "Name a file.");
  if (reading.from_model) return given.text();
  auto path = given.path();
  std::error_code unreadable;
  if (given.text().empty() || !std::filesystem::exists(path, unreadable)) {
    throw InputError(given.where,
                     fmt::format("'{}' names '{}', which does not exist", option.name,
                                 path.lexically_normal().string()),
                     "A path is relative to the file that it is written in; on the command line, "
                     "to the working directory.");
  }
  note_input(path);
  reading.files.push_back(path);
  return path;
}

std::size_t ScalarForms::choice(const Value& given, const Option& option,
                                const std::vector<std::string>& names) {
  const std::string name = text(given, option);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(given.where, fmt::format("'{}' cannot be {}", option.name, given.brief()),
                     suggest(name, names));
  }
  return static_cast<std::size_t>(found - names.begin());
}

const std::vector<Value>& ScalarForms::list(const Value& given, const Option& option,
                                            std::size_t length) {
  if (!given.is_list() || (length != 0 && given.items().size() != length)) {
    refuse(given, option, length == 0 ? "a list" : fmt::format("a list of {}", length),
           "Write it like [a, b].");
  }
  return given.items();
}

const std::vector<Value::Entry>& ScalarForms::map(const Value& given, const Option& option) {
  if (!given.is_map()) refuse(given, option, "a map", "Write it like {name: value}.");
  return given.entries();
}

Value ScalarForms::shape(const char* type, const char* detail, Value value) {
  Value shape = Value::map({{"type", type}});
  if (detail != nullptr) shape[detail] = std::move(value);
  return shape;
}

}  // namespace attune
