#include <fmt/core.h>

#include <ostream>

#include "attune/transport.hpp"
#include "cli/command.hpp"

namespace attune::cli {

Status join_agent(const Call& call) {
  const Settings settings = call.settings();
  host_component(call.registry, call.text("ENDPOINT"), settings.keys, settings.work);
  return success;
}

Status keys(const Call& call) {
  make_keys(call.text("NAME"));
  call.console.out << fmt::format(
      "Wrote {0}.key, which stays on this machine, and {0}.pub, for the other side's --trust.\n",
      call.text("NAME"));
  return success;
}

}  // namespace attune::cli
