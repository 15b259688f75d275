// Builds Values from yaml-cpp's events. Its own nodes hide duplicate keys, do not merge, can
// form cycles, and read numbers by the locale.

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "attune/files.hpp"
#include "attune/text.hpp"
#include "attune/value.hpp"
#include "config/text_weight.hpp"

namespace attune {
namespace {

constexpr std::size_t max_file_size = 16 * megabyte;
constexpr std::size_t max_depth = 64;
/// An alias counts as all that it stands for, and long text as several values.
constexpr std::size_t max_values = 500'000;

InputError too_many_values(const Location& where) {
  return {where, fmt::format("the file expands to more than {} values", max_values),
          "Use fewer aliases, or move bulk data to a file of its own."};
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string origin) : origin_(std::move(origin)) {}

  Value finish() {
    problems_.throw_if_any();
    return std::move(root_);
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma the parser would start empty documents for ever.
    if (std::exchange(document_start_, mark.pos) == mark.pos) {
      throw YAML::ParserException(mark, "a stray comma or bracket");
    }
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add_leaf({}, mark, anchor, 1);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    refuse_custom(tag, mark);
    add_leaf(tag == "?" ? Value::plain(text) : Value(text), mark, anchor,
             1 + text.size() / letters_per_value);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) {
      throw InputError(at(mark), "an alias is used inside its own anchor",
                       "Move the alias out of the value that it names.");
    }
    spend(found->second.size, found->second.depth, at(mark));
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Value::list(), mark, tag, anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Value::map(), mark, tag, anchor);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Tree {
    Value value;
    std::size_t size = 1;
    std::size_t depth = 1;
  };

  struct Unfinished {
    Tree tree;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Value> key;
    std::map<std::string, int> key_lines;
  };

  Location at(const YAML::Mark& mark) const { return {origin_, mark.line + 1}; }

  void refuse_custom(const std::string& tag, const YAML::Mark& mark) {
    if (tag != "?" && tag != "!" && !tag.starts_with("tag:yaml.org")) {
      problems_.add(at(mark), fmt::format("the tag '{}' means nothing here", tag),
                    "Remove it, or put the text in quotes.");
    }
  }

  void spend(std::size_t values, std::size_t depth, const Location& where) {
    values_ += values;
    if (values_ > max_values) throw too_many_values(where);
    if (unfinished_.size() + depth > max_depth) {
      throw InputError(where, fmt::format("values are nested more than {} levels deep", max_depth),
                       "Flatten them.");
    }
  }

  void add_leaf(Value value, const YAML::Mark& mark, YAML::anchor_t anchor, std::size_t size) {
    value.where = at(mark);
    spend(size, 1, value.where);
    add({std::move(value), size}, anchor);
  }

  void open(Value value, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    refuse_custom(tag, mark);
    value.where = at(mark);
    spend(1, 1, value.where);
    unfinished_.push_back({{std::move(value)}, anchor});
  }

  void close() {
    Unfinished done = std::move(unfinished_.back());
    unfinished_.pop_back();
    if (done.key_lines.contains("<<")) merge(done);
    add(std::move(done.tree), done.anchor);
  }

  /// A map's own keys win over merged ones, and earlier sources over later.
  static void merge(Unfinished& map) {
    const Value merged = map.tree.value.take("<<");
    for (const Value& source : merged.is_list() ? merged.items() : std::vector{merged}) {
      for (const Value::Entry& entry : source.entries()) {
        if (map.key_lines.emplace(entry.name, entry.where.line).second) {
          map.tree.value.entries().push_back(entry);
        }
      }
    }
  }

  void add(Tree tree, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      spend(tree.size, 0, tree.value.where);
      anchored_[anchor] = tree;
    }
    if (unfinished_.empty()) {
      if (tree.value.is_null()) return;  // Such as what follows a closing "---".
      if (!root_.is_null()) {
        problems_.add(tree.value.where, "a second YAML document starts here",
                      "Remove the '---' before it.");
      }
      root_ = std::move(tree.value);
      return;
    }
    Unfinished& parent = unfinished_.back();
    parent.tree.size += tree.size;
    parent.tree.depth = std::max(parent.tree.depth, tree.depth + 1);
    if (parent.tree.value.is_list()) {
      parent.tree.value.push_back(std::move(tree.value));
    } else if (!parent.key) {
      parent.key = std::move(tree.value);
    } else {
      add_entry(parent, *parent.key, std::move(tree.value));
      parent.key.reset();
    }
  }

  void add_entry(Unfinished& map, const Value& key, Value value) {
    if (!key.is_scalar()) {
      problems_.add(key.where, fmt::format("found {} where a key belongs", key.brief()),
                    "Write 'name: value', with the name in quotes if it is 'null'.");
      return;
    }
    const auto [first, is_new] = map.key_lines.emplace(key.text(), key.where.line);
    if (!is_new) {
      problems_.add(key.where,
                    fmt::format("'{}' is given twice, first on line {}", key.text(), first->second),
                    "Remove one.");
      return;
    }
    if (value.is_null()) value.where = key.where;  // The parser marks the next token instead.
    map.tree.value.entries().push_back({key.text(), std::move(value), key.where});
  }

  std::string origin_;
  Problems problems_;
  Value root_;
  std::vector<Unfinished> unfinished_;
  std::map<YAML::anchor_t, Tree> anchored_;
  std::size_t values_ = 0;
  int document_start_ = -1;
};

/// The text with plain line feeds, which are all that yaml-cpp knows. Refuses the white space that
/// it would silently take for part of a name or a value.
std::string checked_lines(std::string_view text, const std::string& origin) {
  const std::string no_break_space = "\u00A0";
  std::string lines;
  for (Location where{origin, 1}; !text.empty(); ++where.line) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find_first_of("\r\n"));
    lines.append(line).append("\n");
    const std::string_view content = trim(line);
    if (content.empty() || content.starts_with('#')) continue;
    if (line.find('\t') < line.find_first_not_of(" \t")) {
      throw InputError(where, "the line is indented with a tab, which YAML forbids",
                       "Indent with spaces.");
    }
    if (content.starts_with(no_break_space) || content.starts_with("-" + no_break_space) ||
        content.contains(":" + no_break_space)) {
      throw InputError(where, "the line has a no-break space, as text from a web page may",
                       "Type an ordinary space in its place.");
    }
  }
  return lines;
}

}  // namespace

Value parse_yaml(std::string_view text, const std::string& origin) {
  // yaml-cpp scans all that is in brackets before it reports any of it, at 300 bytes a token.
  const auto starts_value = [](char letter) {
    return letter == ',' || letter == '[' || letter == '{';
  };
  if (std::cmp_greater(std::ranges::count_if(text, starts_value), max_values))
    throw too_many_values({origin});
  // Without a final marker, yaml-cpp lets an unclosed quote swallow the rest of the file.
  std::istringstream stream(checked_lines(text, origin) + "...\n");
  TreeBuilder builder(origin);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const bool is_open_quote = error.msg == YAML::ErrorMsg::DOC_IN_SCALAR;
    throw InputError(
        {origin, error.mark.line + 1},
        "this is not valid YAML: " + (is_open_quote ? "a quote is never closed" : error.msg),
        "Check the indentation, brackets and quotes on this line and those before.");
  }
  Value root = builder.finish();
  if (root.is_null()) root.where = {origin, 1};
  return root;
}

Value read_yaml(const std::filesystem::path& file) {
  return parse_yaml(read_text(file, max_file_size), file.string());
}

}  // namespace attune
