#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "config/overrides.hpp"

namespace attune {

/// The `parameters` of one file. A whole value written `$name` stands for one, and keeps the
/// location where it was given, so a path stays relative to the file that wrote it.
class Parameters {
 public:
  /// All the files of one agent share `values_filled`. Past its limit, `fill` throws
  /// std::length_error.
  Parameters(const Value& declared, Problems& problems, std::size_t& values_filled);

  bool has(const std::string& name) const { return values_.contains(name); }
  std::vector<std::string> names() const { return names_of(values_); }

  void set(const Override& change);

  /// Replaces each `$name` in the tree. Returns false, with the problem noted, if one has no value.
  bool fill(Value& tree);

  /// A parameter that nothing uses would ignore whatever the user sets.
  void report_unused() const;

 private:
  void count(std::string_view text);
  bool fill_reference(Value& reference);

  struct Parameter {
    Value value;
    Location declared_at;
    bool is_used = false;
  };

  Problems& problems_;
  std::size_t& values_filled_;
  std::map<std::string, Parameter> values_;
  std::set<std::string> being_filled_;
};

}  // namespace attune
