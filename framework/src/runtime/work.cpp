#include "attune/work.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "attune/crew.hpp"

namespace attune {

struct Crew::State {
  /// Returns with the lock held again, once no piece is left to start.
  void take_pieces(std::unique_lock<std::mutex>& lock) {
    while (next < count) {
      const std::size_t index = next++;
      ++busy;
      try {
        lock.unlock();
        (*piece)(index);
        lock.lock();
        if (!task.empty())
          work.progress(task, static_cast<double>(++done) / static_cast<double>(count));
      } catch (...) {
        if (!lock) lock.lock();
        next = count;
        if (index < lowest_failed) failure = std::current_exception();
        lowest_failed = std::min(lowest_failed, index);
      }
      --busy;
    }
  }

  void help(const std::stop_token& ending) {
    std::unique_lock lock(mutex);
    while (has_pieces.wait(lock, ending, [&] { return next < count; })) {
      take_pieces(lock);
      if (busy == 0) is_idle.notify_one();
    }
  }

  const Work& work;
  std::mutex mutex;
  std::condition_variable_any has_pieces;
  std::condition_variable is_idle;

  const std::function<void(std::size_t)>* piece = nullptr;
  std::string_view task;
  std::size_t count = 0;
  std::size_t next = 0;
  std::size_t busy = 0;
  std::size_t done = 0;
  std::size_t lowest_failed = 0;
  std::exception_ptr failure;

  std::vector<std::jthread> helpers;
};

Crew::Crew(const Work& work, std::size_t most_pieces) : state_(std::make_unique<State>(work)) {
  while (size() < std::min<std::size_t>(work.threads, most_pieces))
    state_->helpers.emplace_back(std::bind_front(&State::help, state_.get()));
}

Crew::~Crew() = default;

std::size_t Crew::size() const { return state_->helpers.size() + 1; }

void Crew::for_each(std::size_t count, const std::function<void(std::size_t)>& piece,
                    std::string_view task) {
  State& state = *state_;
  std::unique_lock lock(state.mutex);
  state.piece = &piece;
  state.task = task;
  state.count = state.lowest_failed = count;
  state.next = state.done = 0;
  state.has_pieces.notify_all();
  state.take_pieces(lock);
  state.is_idle.wait(lock, [&] { return state.busy == 0; });
  if (state.failure) std::rethrow_exception(std::exchange(state.failure, nullptr));
}

void Work::for_each(std::size_t count, const std::function<void(std::size_t)>& piece,
                    std::string_view task) const {
  Crew(*this, count).for_each(count, piece, task);
}

}  // namespace attune
