// Drives the component by itself. Its argument is the plugin.

#include "parrot.hpp"

#include <cstdio>

#include "attune/agent.hpp"
#include "attune/messages/speech.hpp"
#include "attune/plugin.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  attune::Registry registry;
  attune::load_plugin(registry, argv[1]);

  std::string said;
  auto agent = attune::Agent::parse(registry, R"(
    inputs: [heard]
    outputs: [remarks]
    components: {it: {type: my.parrot, rest: 2 s}}
    links: [heard -> it.heard, it.remarks -> remarks]
  )");
  agent.subscribe<ParrotRemark>("remarks", [&](const auto& remark) { said += remark.text; });

  for (const char* text : {"a", "b", "c"}) {
    agent.push("heard", attune::Speech{text});
    agent.run_until(agent.now() + std::chrono::seconds(1));
  }
  std::printf("It said '%s', and should say 'ac'.\n", said.c_str());
  return said == "ac" ? 0 : 1;
}
