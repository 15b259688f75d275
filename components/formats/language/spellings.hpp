#pragma once

#include <map>
#include <string>

namespace attune {

/// An accent may be a letter of its own, as on macOS, or part of one. Texts that differ only so
/// look the same, and all get the first one's bytes.
class Spellings {
 public:
  void unify(std::string& text);

 private:
  std::map<std::string, std::string> by_composed_form_;
};

}  // namespace attune
