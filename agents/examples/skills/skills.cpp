// Two skills with no agent around them: the forks tell where a person is heading, and the planner
// finds the robot's way there. It needs no audio library and no ZeroMQ.

#include <cstdio>

#include "attune/formats/maps.hpp"
#include "attune/intention.hpp"
#include "attune/planner.hpp"
#include "attune/stock_files.hpp"

namespace {

constexpr attune::Point door{9, 6.5};

/// A wavering walk from the door toward a place, sampled ten times a second.
attune::Series walk(const attune::Place& place, attune::Random& random) {
  attune::Series series{.channels = 2, .stretches = {{place.name}}};
  for (int step = 0; step < 40; ++step) {
    const attune::Point at = door + (step / 40.0) * (place.position - door);
    series.times.push_back(step / 10.0);
    series.values.push_back(random.normal(at.x, 0.03));
    series.values.push_back(random.normal(at.y, 0.03));
  }
  return series;
}

}  // namespace

int main() {
  const std::map<std::string, attune::Point> places{{"desk", {16.5, 5.5}}, {"lift", {1.5, 7.5}}};
  attune::Random random(1);
  std::vector<attune::Series> walks;
  for (int i = 0; i < 6; ++i) {
    for (const auto& [name, position] : places) walks.push_back(walk({name, position}, random));
  }
  attune::Forks forks({.bank = 256});
  forks.train(walks);

  const attune::Series seen = walk({"desk", places.at("desk")}, random);
  forks.begin();
  for (std::size_t i = 0; i < seen.size() / 2; ++i) forks.step(seen.times[i], seen.sample(i));
  const std::string heading = forks.intention().decision;
  if (heading != "desk") return 1;

  attune::WavePlanner planner(attune::read_map(attune::stock_file("scenarios/maps/office.yaml")),
                              {.robot_radius = 0.25});
  const attune::Path path = planner.plan(places.at("lift"), places.at(heading));
  std::printf("They are heading for the %s, which is %.1f m away.\n", heading.c_str(),
              length(path));
  return path.points.empty() ? 1 : 0;
}
