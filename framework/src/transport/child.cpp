#include "transport/child.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "attune/error.hpp"

namespace attune::transport {

Child::Child(std::vector<std::string> command) : command_(std::move(command)) {
  std::string pattern = (std::filesystem::temp_directory_path() / "attune-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw RunError("cannot create " + pattern + ".");
  folder_ = pattern;
  command_.push_back(endpoint());
}

Child::~Child() {
  end();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Child::start() {
  end();
  std::vector<char*> words;
  for (std::string& word : command_) words.push_back(word.data());
  words.push_back(nullptr);
  // In a group of its own, it outlives a Ctrl-C for long enough to be stopped in order.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&id_, words.front(), nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) return;
  id_ = 0;
  throw RunError("cannot start " + command_.front() + ": " +
                 std::generic_category().message(error) + ".");
}

bool Child::is_running() {
  if (id_ != 0 && waitpid(id_, nullptr, WNOHANG) != 0) id_ = 0;
  return id_ != 0;
}

void Child::end() {
  if (!is_running()) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  id_ = 0;
}

}  // namespace attune::transport
