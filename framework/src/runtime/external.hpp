#pragma once

#include <deque>
#include <map>
#include <string>

#include "attune/component.hpp"
#include "attune/registry.hpp"

namespace attune {

/// Stands for a component in another language. The file names its ports, since no C++ does.
class ATTUNE_API External : public Component {
 public:
  static constexpr const char* type = "external";

  void declare(Declaration& self) override;
  /// Once the options have been read. Throws InputError for a message type that is not known.
  void add_ports(Declaration& self, const Registry& registry);

 private:
  std::map<std::string, std::string> inputs_;
  std::map<std::string, std::string> outputs_;
  std::vector<std::string> metrics_;
  std::map<std::string, std::string> options_;
  double unmeasured_ = 0;
};

}  // namespace attune
