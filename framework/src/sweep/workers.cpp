#include "sweep/workers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <vector>

#include "attune/error.hpp"

namespace attune::sweep {
namespace {

constexpr std::size_t no_job = -1;
constexpr std::size_t most_workers = 1024;

/// In memory that the parent and its workers share.
struct Board {
  struct alignas(64) Desk {
    std::atomic<std::size_t> job = no_job;
    std::atomic<double> done = 0;
  };
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = 0;
  std::array<Desk, most_workers> desks;
};

RunError cannot_start() {
  return RunError{"cannot start a worker process: " + std::generic_category().message(errno) + "."};
}

Death death_from(int status) {
  if (!WIFSIGNALED(status))
    return {fmt::format("the run ended its process, with status {}", WEXITSTATUS(status))};
  const int signal = WTERMSIG(status);
  if (signal == SIGKILL) return {"the process was killed, perhaps for want of memory", true};
  const bool was_told = signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
  return {fmt::format("the process {} signal {}", was_told ? "was ended by" : "crashed with",
                      sigabbrev_np(signal) != nullptr ? sigabbrev_np(signal) : "?"),
          was_told};
}

class Pool {
 public:
  Pool(const Jobs& jobs, unsigned threads)
      : jobs_(jobs),
        workers_(std::min({jobs.count, std::size_t{threads}, most_workers})),
        threads_each_(threads / static_cast<unsigned>(workers_.size())) {
    void* shared =
        mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw cannot_start();
    board_ = new (shared) Board;
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    for (Worker& worker : workers_) {
      if (worker.id == 0) continue;
      kill(worker.id, SIGKILL);
      reap(worker);
    }
    munmap(board_, sizeof(Board));
  }

  void run() {
    for (std::size_t i = 0; i < workers_.size(); ++i) start(i);
    while (std::ranges::any_of(workers_, &Worker::id)) {
      std::vector<pollfd> pipes;
      for (const Worker& worker : workers_) pipes.push_back({worker.pipe, POLLIN, 0});
      constexpr int milliseconds = 200;
      poll(pipes.data(), pipes.size(), milliseconds);
      double parts = 0;
      for (std::size_t i = 0; i < workers_.size(); ++i) {
        if (pipes[i].revents != 0) attend_to(i);
        parts += board_->desks[i].done;
      }
      jobs_.on_progress(board_->finished, parts);
    }
  }

 private:
  struct Worker {
    pid_t id = 0;
    int pipe = -1;  ///< Carries the message of an exception, and closes when the worker ends.
  };

  void start(std::size_t index) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start();
    std::fflush(nullptr);  // Or a job that calls exit() would print the parent's output again.
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() == parent) work(board_->desks[index], ends[1]);
      std::fflush(nullptr);
      _exit(0);
    }
    close(ends[1]);
    if (child < 0) {
      close(ends[0]);
      throw cannot_start();
    }
    workers_[index] = {child, ends[0]};
  }

  void work(Board::Desk& desk, int pipe) const noexcept {
    // The host's own handlers, such as a test framework's, would take a job's crash for the host's.
    for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV})
      std::signal(signal, SIG_DFL);
    const Work work{threads_each_, [&desk](std::string_view /*task*/, double done) {
                      desk.done.store(done, std::memory_order_relaxed);
                    }};
    try {
      for (std::size_t job = board_->next++; job < jobs_.count; job = board_->next++) {
        desk.job = job;
        jobs_.run(job, work);
        desk.job = no_job;
        desk.done = 0;
        ++board_->finished;
      }
    } catch (const std::exception& error) {
      dprintf(pipe, "%s", error.what());
    }
  }

  void attend_to(std::size_t index) {
    std::array<char, 4096> message{};
    if (read(workers_[index].pipe, message.data(), message.size() - 1) > 0)
      throw RunError(message.data());
    const int status = reap(workers_[index]);
    Board::Desk& desk = board_->desks[index];
    desk.done = 0;
    if (const std::size_t job = desk.job.exchange(no_job); job != no_job) {
      ++board_->finished;
      jobs_.on_death(job, death_from(status));
    }
    if (board_->next < jobs_.count) start(index);
  }

  static int reap(Worker& worker) {
    int status = 0;
    while (waitpid(worker.id, &status, 0) < 0 && errno == EINTR) {
    }
    close(worker.pipe);
    worker = {};
    return status;
  }

  const Jobs& jobs_;
  std::vector<Worker> workers_;
  unsigned threads_each_;
  Board* board_ = nullptr;
};

}  // namespace

void run_in_workers(const Jobs& jobs, unsigned threads) {
  if (jobs.count > 0) Pool(jobs, std::max(threads, 1U)).run();
}

}  // namespace attune::sweep
