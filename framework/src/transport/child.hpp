#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "attune/program.hpp"

namespace attune::transport {

/// A process that hosts a component, and the private folder of the socket that it joins at.
class Child {
 public:
  explicit Child(std::vector<std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  std::string endpoint() const { return "ipc://" + (folder_ / "socket").string(); }
  /// In place of any earlier one.
  void start();
  bool is_running();

 private:
  std::vector<std::string> command_;
  std::filesystem::path folder_;
  std::optional<Program> program_;
};

}  // namespace attune::transport
