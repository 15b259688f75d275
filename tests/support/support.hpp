#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "attune/agent.hpp"
#include "attune/scenario.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

/// Ends a test as skipped where the real data is missing.
#define SKIP_WITHOUT_DATA() \
  if (!attune::test::has_data()) return

namespace attune::test {

/// Every stock component, world and scorer.
const Registry& stock();

/// A file of the project, from its root.
std::filesystem::path source(const std::string& path);
/// One of the files of format 1, or of the data that made them.
std::string fixture(const std::string& name);

/// A file under $ATTUNE_DATA, by default ../shared/data.
std::filesystem::path data(const std::string& path);
bool has_data();

/// Lets recipes train, on two threads. The cache is $ATTUNE_CACHE, which ./dev test makes afresh
/// for each run; without it, nothing is cached.
Settings settings(std::vector<std::string> set = {}, std::uint64_t seed = 1);

/// Runs one of the project's scenarios, and writes nothing.
Outcome run(const std::string& scenario, std::vector<std::string> set = {}, std::uint64_t seed = 1);

struct CliResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// Calls the `attune` program, in this process.
CliResult cli(const std::vector<std::string>& arguments, const Registry& registry = stock());

/// An agent of one component, named `it`, whose every port is a port of the agent. `options` is the
/// inside of a YAML map: "radius: 2, goal: [1, 1]".
Agent rig(const std::string& type, const std::string& options = {},
          const Registry& registry = stock());

/// Every message of one output, from now on.
template <Message T>
class Collected {
 public:
  Collected(Agent& agent, const std::string& output) {
    agent.subscribe<T>(output, [all = all_](const T& message) { all->push_back(message); });
  }

  const std::vector<T>& operator*() const { return *all_; }
  std::vector<T>* operator->() const { return all_.get(); }
  const T& last() const { return all_->at(all_->size() - 1); }

 private:
  // Shared, because an agent still publishes while it is being destroyed.
  std::shared_ptr<std::vector<T>> all_ = std::make_shared<std::vector<T>>();
};

}  // namespace attune::test
