#include "support/support.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <sstream>

#include "attune/cli.hpp"
#include "attune/component.hpp"
#include "attune/stock.hpp"
#include "worlds/worlds.hpp"

namespace attune::test {

namespace fs = std::filesystem;

const Registry& stock() {
  static const Registry registry = [] {
    Registry all;
    add_stock_components(all);
    add_worlds(all);
    return all;
  }();
  return registry;
}

fs::path source(const std::string& path) { return fs::path(ATTUNE_SOURCE_DIR) / path; }

std::string fixture(const std::string& name) { return source("tests/fixtures/format-1") / name; }

fs::path data(const std::string& path) { return source(data_folder()) / path; }

bool has_data() {
  if (fs::is_directory(data(""))) return true;
  fmt::print("Skipped for want of the real data in {}\n", data("").string());
  return false;
}

Settings settings(std::vector<std::string> set, std::uint64_t seed) {
  const char* cache = std::getenv("ATTUNE_CACHE");
  return {.seed = seed,
          .set = std::move(set),
          .cache = cache != nullptr ? cache : "",
          .train = true,
          .work = {2}};
}

Outcome run(const std::string& scenario, std::vector<std::string> set, std::uint64_t seed) {
  return run_scenario(stock(), source(scenario), settings(std::move(set), seed));
}

CliResult cli(const std::vector<std::string>& arguments, const Registry& registry) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run_cli(registry, arguments, {out, err});
  return {status, out.str(), err.str()};
}

Agent rig(const std::string& type, const std::string& options, const Registry& registry) {
  const auto component = registry.create(type);
  Declaration declared(*component);
  component->declare(declared);
  std::vector<std::string> links;
  for (const auto& input : declared.inputs)
    links.push_back(fmt::format("{0} -> it.{0}", input.name));
  for (const auto& output : declared.outputs)
    links.push_back(fmt::format("it.{0} -> {0}", output.name));
  return Agent::parse(
      registry,
      fmt::format(
          "inputs: [{}]\noutputs: [{}]\nlinks: [{}]\ncomponents: {{it: {{type: {}, {}}}}}\n",
          join(names_of(declared.inputs), ", "), join(names_of(declared.outputs), ", "),
          join(links, ", "), type, options),
      settings());
}

}  // namespace attune::test
