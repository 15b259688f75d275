// An agent inside a robot's own control loop. The "robot" here is three lines of arithmetic.

#include <cstdio>

#include "attune/agent.hpp"
#include "attune/formats/maps.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/planning.hpp"
#include "attune/stock.hpp"
#include "attune/stock_files.hpp"

int main() {
  attune::Registry registry;
  attune::add_stock_components(registry);
  attune::Velocity wheels;  // Before the agent, which sends a last command as it is destroyed.
  auto agent = attune::Agent::load(registry, attune::stock_file("agents/navigator.yaml"));
  agent.subscribe<attune::Velocity>("velocity", [&](const auto& command) { wheels = command; });

  const attune::Point goal{16.5, 5.5};
  attune::Pose pose{1.5, 7.5, 0};
  agent.push("map", attune::read_map(attune::stock_file("scenarios/maps/office.yaml")));
  agent.push("pose", pose);
  agent.push("goal", attune::Goal{{goal}});

  const double step = 0.02;
  for (double time = 0; time < 60; time += step) {
    agent.run_until(attune::from_seconds(time));
    pose.x += step * wheels.forward * std::cos(pose.yaw);
    pose.y += step * wheels.forward * std::sin(pose.yaw);
    pose.yaw += step * wheels.turn;
    agent.push("pose", pose);
  }
  std::printf("Stopped %.2f m from the goal.\n", distance(pose.position(), goal));
  return distance(pose.position(), goal) < 0.15 ? 0 : 1;
}
