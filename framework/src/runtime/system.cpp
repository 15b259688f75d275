#include "runtime/system.hpp"

#include <algorithm>
#include <set>

#include "runtime/model_cache.hpp"
#include "runtime/saved_state.hpp"

namespace attune {

System::System(const Registry& registry, Assembly checked, const Settings& settings,
               const std::filesystem::path& folder)
    : assembly(std::move(checked)),
      files(folder),
      seed(settings.seed),
      ros_forms((assembly.with_plugins ? *assembly.with_plugins : registry).ros_forms()),
      work_(settings.work) {
  if (!settings.state.empty()) first_state = read_state(settings.state);
  for (const auto& part : assembly.parts) {
    if (part->has_recipe()) load_from_cache(*part, settings);
  }
  for (std::size_t i = 0; i < assembly.parts.size(); ++i) add_host(i, registry, settings);
  connect();
  if (first_state) restore_state(*this, *first_state);
}

void System::add_host(std::size_t index, const Registry& registry, const Settings& settings) {
  Part& part = *assembly.parts[index];
  const Blueprint::Part& plan = assembly.blueprint.parts[index];
  const Host host{.name = plan.name,
                  .random = Random(settings.seed).fork(plan.seed_offset).fork(plan.stream),
                  .work = &work_,
                  .files = &files,
                  .meter = &meters.emplace_back(plan.name),
                  .is_in_agent = !assembly.blueprint.is_scenario || plan.name.contains('.')};
  std::unique_ptr<Guest> guest;
  if (plan.placement.at) {
    Settings placing = settings;
    for (const auto& plugin : assembly.blueprint.plugins) {
      placing.peer_command.push_back("--plugin=" + plugin.string());
    }
    guest = registry.transport->place(part, host, *plan.placement.at, placing);
  } else if (plan.placement.thread) {
    guest = std::make_unique<LocalGuest>(host, part.component(), part.declaration());
  }
  auto proxy =
      guest ? std::make_unique<Proxy>(std::move(guest), part.declaration(), host) : nullptr;
  hosts_.push_back(
      &scheduler.add_host(host, proxy ? *proxy : part.component(), part.declaration()));
  if (proxy) proxies_[hosts_.back()] = std::move(proxy);
  part.release_model();
}

void System::connect() {
  const auto& terminals = assembly.wiring.terminals;
  const auto add_channel = [&](std::size_t index) {
    const Wiring::Terminal& source = terminals[index];
    const bool is_inside = source.output != nullptr;
    channels_[index] = &scheduler.add_channel(source.end.name, source.type,
                                              is_inside ? hosts_[source.part] : nullptr,
                                              is_inside ? source.output->port : nullptr);
  };
  for (std::size_t i = 0; i < terminals.size(); ++i) {
    if (terminals[i].is_source()) add_channel(i);
  }
  // Terminals are in the order of the components' names, and so then are each channel's receivers.
  std::map<std::string, std::pair<std::size_t, std::set<std::size_t>>> entries;
  for (const Wiring::Terminal& sink : terminals) {
    if (sink.input == nullptr) continue;
    std::set<std::size_t> feeds;
    for (std::size_t i = 0; i < sink.sources.size(); ++i) {
      if (assembly.scenario.silences(terminals[sink.sources[i]].end.name)) continue;
      const std::optional<std::size_t> entry = sink.entries[i];
      feeds.insert(entry.value_or(sink.sources[i]));
      if (!entry) continue;
      if (!channels_.contains(*entry)) add_channel(*entry);
      auto& [terminal, sources] = entries[terminals[*entry].end.name];
      terminal = *entry;
      sources.insert(sink.sources[i]);
    }
    for (const std::size_t feed : feeds) {
      channel(feed).receivers.push_back({hosts_[sink.part], sink.input->handler});
    }
  }
  for (const auto& [name, entry] : entries) {
    Channel* input = &channel(entry.first);
    const auto queue = [this, input](const Envelope& sent) {
      scheduler.enter(*input, sent.message, scheduler.depth());
    };
    for (const std::size_t source : entry.second) {
      channel(source).receivers.push_back({nullptr, queue, input});
    }
  }
}

void System::run_apart(std::size_t queue_capacity, const std::function<void()>& on_news) {
  for (const auto& [host, proxy] : proxies_) {
    host->runs_apart = true;
    host->meter = nullptr;  // Its thread does the measuring.
    proxy->run_apart(queue_capacity, on_news);
  }
}

void System::collect() {
  for (const auto& [host, proxy] : proxies_) proxy->collect();
  const bool is_any_missing =
      std::ranges::any_of(proxies_, [](const auto& entry) { return entry.second->is_missing(); });
  if (is_any_missing != is_held_) scheduler.hold(is_held_ = is_any_missing);
}

void System::measure(Meter::Clock::time_point origin) {
  scheduler.origin = origin;
  for (const auto& [host, proxy] : proxies_) proxy->origin = origin;
}

}  // namespace attune
