#pragma once

#include <string>
#include <vector>

namespace attune::sweep {

/// The words as a line for a POSIX shell, which will expand nothing in them.
std::string shell_line(const std::vector<std::string>& words);

struct Reply {
  static constexpr int not_installed = 127;

  int status = 0;
  std::string text;  ///< Its output and its errors.
};

/// Runs a program from the PATH to its end.
Reply call(const std::vector<std::string>& words);

}  // namespace attune::sweep
