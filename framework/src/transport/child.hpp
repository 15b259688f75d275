#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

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
  void end();

  std::vector<std::string> command_;
  std::filesystem::path folder_;
  pid_t id_ = 0;
};

}  // namespace attune::transport
