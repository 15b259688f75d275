#pragma once

#include <map>
#include <string>

namespace attune::fuzz {

/// Gives the bytes to each parser of a family, and returns how many took them. A parser may refuse
/// them with InputError: anything else is a fault. It writes files in the working directory.
using Target = int (*)(const std::string& bytes);

/// Each has a folder of its name in seeds/.
const std::map<std::string, Target>& targets();

}  // namespace attune::fuzz
