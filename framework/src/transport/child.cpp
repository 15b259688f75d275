#include "transport/child.hpp"

#include <cstdlib>

#include "attune/error.hpp"

namespace attune::transport {

Child::Child(std::vector<std::string> command) : command_(std::move(command)) {
  std::string pattern = (std::filesystem::temp_directory_path() / "attune-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw RunError("cannot create " + pattern + ".");
  folder_ = pattern;
  command_.push_back(endpoint());
}

Child::~Child() {
  program_.reset();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Child::start() {
  // It outlives a Ctrl-C for long enough to be stopped in order.
  program_.emplace(command_, Program::Setting{.is_spared_ctrl_c = true});
}

bool Child::is_running() { return program_ && !program_->status(); }

}  // namespace attune::transport
