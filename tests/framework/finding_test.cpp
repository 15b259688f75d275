// How the program finds stock files, and the words that a shell may offer.

#include "attune/stock_files.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

std::string completed(std::vector<std::string> words) {
  words.insert(words.begin(), "--complete");
  return cli(words).out;
}

TEST_CASE("Stock files are found by name where the user has none") {
  CHECK(std::filesystem::equivalent(stock_file("agents/cafe.yaml"), source("agents/cafe.yaml")));
  CHECK_THROWS_AS(stock_file("agents/none.yaml"), InputError);
  CHECK(cli({"check", "courier.yaml"}).out.ends_with("scenarios/courier.yaml: no problems.\n"));
  CHECK(cli({"check", "navigator.yaml"}).status == 0);
  CHECK(cli({"check", "./courier.yaml"}).status == 2);

  const Scratch here;
  const auto graph_with = [&](const std::string& type) {
    return cli({"graph", here.write("a.yaml",
                                    "inputs: [map, pose, goal]\n"
                                    "links: [map -> l.map, pose -> l.pose, goal -> l.goal]\n"
                                    "components: {l: {type: " +
                                        type + "}}")});
  };
  CHECK(graph_with("navigator.yaml").out.contains("planner.wave"));
  CHECK(graph_with("agents/navigator.yaml").status == 0);
  CHECK(graph_with("./navigator.yaml").status == 2);
  here.write("navigator.yaml", "components: {own: {type: mine}}");
  CHECK(graph_with("navigator.yaml").err.contains("'mine'"));
}

TEST_CASE("Completion offers commands and flags and types and the keys of a file") {
  CHECK(completed({"bun"}) == "bundle\n");
  CHECK(completed({"sweep", "x.yaml", "--see"}) == "--seeds\n");
  CHECK(completed({"components", "planner.wa"}) == "planner.wave\n");
  CHECK(completed({"train", "planner.wa"}).empty());
  CHECK(completed({"train", "speech.lsm", "--set", "thresh"}) == "threshold=\n");
  CHECK(completed({"run", "couri"}) == "courier.yaml\n");
  CHECK(completed({"run", "courier.yaml", "--set", "rob"}) == "robot.\n");
  CHECK(completed({"run", "courier.yaml", "--set", "with"}) == "without=\n");
  CHECK(completed({"sweep", "--seeds", "3", "courier.yaml", "--vary", "robot.ears.thre"}) ==
        "robot.ears.thread=\nrobot.ears.threshold=\n");
  CHECK(completed({"run", "courier.yaml", "--out", ""}).empty());

  const Scratch here;
  const auto odd = here.write("a.yaml", "parameters: {p1: 1, 'p2;x': 2}\ncomponents: {}");
  CHECK(completed({"run", odd, "--set", "p"}) == "p1=\n");
  CHECK(cli({"--complete", "run", here / "none.yaml", "--set", ""}).status == 0);
}

}  // namespace
}  // namespace attune::test
