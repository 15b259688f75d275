#include "config/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "attune/text.hpp"
#include "attune/value.hpp"

namespace attune {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_json_depth = 64;
constexpr std::size_t max_json_values = 4'000'000;

/// Builds Values as the text is read, so that the limits hold before the memory is spent.
class ValueBuilder : public Json::json_sax_t {
 public:
  explicit ValueBuilder(const Location& where) : where_(where) {}

  bool null() override { return add({}); }
  bool boolean(bool truth) override { return add(truth); }
  bool number_integer(std::int64_t number) override { return add(number); }
  bool number_unsigned(std::uint64_t number) override { return add(number); }
  // The text that comes with it has the decimal mark of the host's locale.
  bool number_float(double number, const std::string& /*text*/) override {
    return add(Value::plain(Json(number).dump()));
  }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }

  bool start_array(std::size_t /*size*/) override { return open(Value::list()); }
  bool start_object(std::size_t /*size*/) override { return open(Value::map()); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    unfinished_.back().entries().push_back({std::move(name), {}, where_});
    return true;
  }

  /// Leaves the keys in alphabetical order. Of two alike the later counts, as in other readers.
  bool end_object() override {
    auto& entries = unfinished_.back().entries();
    std::ranges::reverse(entries);
    std::ranges::stable_sort(entries, {}, &Value::Entry::name);
    entries.erase(std::ranges::unique(entries, {}, &Value::Entry::name).begin(), entries.end());
    return close();
  }

  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view what = error.what();  // "[json.exception.parse_error.101] ..."
    throw InputError(where_,
                     "this is not valid JSON:" + std::string(what.substr(what.find(']') + 1, 300)),
                     "Correct it.");
  }

  Value root;

 private:
  bool add(Value value) {
    if (++values_ > max_json_values) {
      throw InputError(where_, "the JSON has more than 4 million values", "Split it.");
    }
    value.where = where_;
    if (unfinished_.empty()) {
      root = std::move(value);
    } else if (unfinished_.back().is_list()) {
      unfinished_.back().push_back(std::move(value));
    } else {
      unfinished_.back().entries().back().value = std::move(value);
    }
    return true;
  }

  bool open(Value empty) {
    if (unfinished_.size() == max_json_depth) {
      throw InputError(where_, "the JSON is nested more than 64 levels deep", "Flatten it.");
    }
    unfinished_.push_back(std::move(empty));
    return true;
  }

  bool close() {
    Value done = std::move(unfinished_.back());
    unfinished_.pop_back();
    return add(std::move(done));
  }

  const Location& where_;
  std::vector<Value> unfinished_;
  std::size_t values_ = 0;
};

/// YAML has more ways to write a number than JSON has: 007, +1, .5 and 5.
std::string plain_json(const std::string& text) {
  if (text == "true" || text == "false") return text;
  const auto number = parse_number(text);
  if (!number) return json_string(text);
  // Whole numbers keep their digits, which may be more than a double holds.
  const bool is_whole = text[0] != '0' && text.find_first_not_of("0123456789") == std::string::npos;
  return is_whole ? text : Value(*number).text();
}

/// A negative depth writes one line.
void write(const Value& value, int depth, std::string& out) {
  if (value.is_null()) {
    out += "null";
    return;
  }
  if (value.is_scalar()) {
    out +=
        value.kind() == Value::Kind::plain ? plain_json(value.text()) : json_string(value.text());
    return;
  }
  const bool is_flat = value.is_list() ? std::ranges::all_of(value.items(), &Value::is_scalar)
                                       : value.entries().empty();
  const bool breaks_lines = depth >= 0 && !is_flat;
  const auto new_line = [&](int level) {
    if (breaks_lines) out.append("\n").append(2 * static_cast<std::size_t>(level), ' ');
  };
  const std::size_t count = value.is_list() ? value.items().size() : value.entries().size();
  out += value.is_list() ? '[' : '{';
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) out += depth >= 0 && is_flat ? ", " : ",";
    new_line(depth + 1);
    if (value.is_map()) out += json_string(value.entries()[i].name) + (depth >= 0 ? ": " : ":");
    write(value.is_list() ? value.items()[i] : value.entries()[i].value,
          depth >= 0 ? depth + 1 : depth, out);
  }
  new_line(depth);
  out += value.is_list() ? ']' : '}';
}

}  // namespace

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Value parse_json(std::string_view text, const Location& where) {
  ValueBuilder builder(where);
  Json::sax_parse(text, &builder);
  return std::move(builder.root);
}

std::string to_json(const Value& value, JsonLayout layout) {
  std::string out;
  write(value, layout == JsonLayout::indented ? 0 : -1, out);
  return out;
}

}  // namespace attune
