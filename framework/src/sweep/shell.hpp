#pragma once

#include <string>
#include <vector>

namespace attune::sweep {

/// The words as a line for a POSIX shell, which will expand nothing in them.
std::string shell_line(const std::vector<std::string>& words);

struct Reply {
  int status = 0;    ///< 127 if there is no such program.
  std::string text;  ///< Its output and its errors.
};

/// Runs a program from the PATH to its end.
Reply call(const std::vector<std::string>& words);

}  // namespace attune::sweep
