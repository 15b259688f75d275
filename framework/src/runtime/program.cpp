#include "attune/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <system_error>

#include "attune/error.hpp"

namespace attune {

Program::Program(std::vector<std::string> words, const Setting& setting) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (setting.output != nullptr)
    posix_spawn_file_actions_adddup2(&actions, setting.output->descriptor(), STDOUT_FILENO);
  if (setting.errors != nullptr)
    posix_spawn_file_actions_adddup2(&actions, setting.errors->descriptor(), STDERR_FILENO);
  if (setting.output != nullptr || setting.errors != nullptr)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (setting.is_spared_ctrl_c) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&id_, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw RunError("cannot start " + words.front() + ": " + std::generic_category().message(error) +
                   ".");
  }
}

Program::~Program() {
  if (status()) return;
  kill(id_, SIGKILL);
  wait();
}

std::optional<int> Program::status() { return reap(WNOHANG); }

int Program::wait() {
  for (;;) {
    if (const auto status = reap(0)) return *status;
  }
}

std::optional<int> Program::reap(int options) {
  if (status_) return status_;
  int raw = 0;
  // In a host that ignores SIGCHLD this fails once the program has ended, and no status is known.
  const pid_t ended = waitpid(id_, &raw, options);
  if (ended > 0 || (ended < 0 && errno != EINTR))
    status_ = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
  return status_;
}

}  // namespace attune
