#pragma once

#include <deque>
#include <filesystem>
#include <map>

#include "runtime/assembly.hpp"
#include "runtime/proxy.hpp"
#include "runtime/result_files.hpp"
#include "runtime/scheduler.hpp"

namespace attune {

/// An assembly with its models and state loaded and its ports connected to a scheduler.
class System {
 public:
  /// `folder` takes the components' result files, and may be empty.
  System(const Registry& registry, Assembly checked, const Settings& settings,
         const std::filesystem::path& folder);

  /// The channel of a terminal that is a source.
  Channel& channel(std::size_t terminal) { return *channels_.at(terminal); }
  /// What the scheduler calls for a part: its component, or the proxy of one that is placed.
  Component& component(std::size_t part) const { return *hosts_[part]->component; }

  /// Lets the placed components run without being waited for. Call it before the start.
  /// `on_news` is called from their threads, whenever `collect` has something to do.
  void run_apart(std::size_t queue_capacity, const std::function<void()>& on_news);
  /// Takes in what they have made, and holds everything still while one is missing.
  void collect();
  /// Times each call from now on. `origin` is time zero on the wall clock.
  void measure(Meter::Clock::time_point origin);

  Assembly assembly;
  Scheduler scheduler;
  ResultFiles files;
  std::deque<Meter> meters;  ///< One for each part.
  std::uint64_t seed;
  std::vector<RosForm> ros_forms;
  std::optional<Model> first_state;

 private:
  void add_host(std::size_t index, const Registry& registry, const Settings& settings);
  void connect();

  Work work_;
  std::vector<Host*> hosts_;
  std::map<std::size_t, Channel*> channels_;
  std::map<Host*, std::unique_ptr<Proxy>> proxies_;
  bool is_held_ = false;
};

}  // namespace attune
