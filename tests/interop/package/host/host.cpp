// A host whose own Eigen is built for this processor, and so aligns and frees memory in another way
// than Attune's. It trains and runs stock skills, and the plugin in the scenario that it is given.

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cstdio>

#include "attune/intention.hpp"
#include "attune/scenario.hpp"
#include "attune/stock.hpp"
#include "attune/stock_files.hpp"
#include "worlds/worlds.hpp"

namespace {

template <class Number>
bool solves() {
  using Matrix = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic>;
  const Matrix random = Matrix::Random(64, 64);
  const Matrix system = random * random.transpose() + 64 * Matrix::Identity(64, 64);
  return system.llt().solve(system).isIdentity(1e-3F);
}

bool learns() {
  attune::Forks forks({.bank = 256});
  const auto walks = attune::read_series(attune::stock_file("agents/cafe-walks.csv"));
  forks.train({walks.begin(), walks.begin() + 40});
  forks.follow(walks.back(), [](double, const attune::Intention&) {});
  return forks.intention().names.size() > 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  attune::Registry registry;
  attune::add_stock_components(registry);
  attune::add_worlds(registry);
  const std::string bundled = argv[1];
  const attune::Outcome courier =
      run_scenario(registry, attune::stock_file("scenarios/courier.yaml"),
                   {.set = {"robot={type: '" + bundled + "'}", "customer.orders=3"}});
  std::printf("The host's courier delivered %g%%.\n", courier.metric("delivered_percent"));
  const bool is_well = courier.passed() && run_scenario(registry, argv[2]).passed();
  return is_well && learns() && solves<float>() && solves<double>() ? 0 : 1;
}
