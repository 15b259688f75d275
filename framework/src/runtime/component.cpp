#include "attune/component.hpp"

#include <algorithm>

#include "runtime/result_files.hpp"
#include "runtime/scheduler.hpp"

namespace attune {
namespace {

void require_new(const auto& declared, const std::string& name) {
  if (std::ranges::any_of(declared, [&](const auto& other) { return other.name == name; })) {
    throw std::logic_error("'" + name + "' is declared twice");
  }
}

}  // namespace

Host& Component::host() const {
  if (host_ == nullptr) throw std::logic_error("a component used its run before start()");
  return *host_;
}

Time Component::now() const { return host().scheduler->now(); }
Random& Component::random() { return host().random; }
const Work& Component::work() const { return *host().work; }
void Component::finish() { host().scheduler->finish(); }
std::ostream& Component::result_file(const std::string& name) { return host().files->open(name); }
void Component::count_dropped(std::size_t count) { host().meter->count_dropped(count); }

void Declaration::metric(std::string name, const double& value, std::string help) {
  require_new(metrics, name);
  metrics.push_back({std::move(name), std::move(help), &value});
}

void Declaration::view(std::string title, View& view) {
  views.push_back({std::move(title), &view});
}

Declaration::InputEntry& Declaration::add_input(Port port,
                                                std::function<void(const Envelope&)> handler) {
  require_new(inputs, port.name);
  return inputs.emplace_back(InputEntry{std::move(port), std::move(handler)});
}

Declaration::OutputEntry& Declaration::add_output(Port port, OutputPort& output) {
  require_new(outputs, port.name);
  return outputs.emplace_back(OutputEntry{std::move(port), &output});
}

}  // namespace attune
