// A stage-1 update and an online step of the superposition network, beside PyTorch's.

#include "compare.hpp"
#include "superposition/trainer.hpp"

namespace attune::bench {
namespace {

void compare(const std::string& name, SuperpositionOptions options, double their_update,
             double their_step) {
  superposition::Network network(options, Random());
  superposition::Trainer trainer(network, superposition::courses().front(), Random());
  int number = trainer.updates() / 2;
  const Work one_thread;
  Crew crew(one_thread, 1);
  const double update = seconds_per_call([&] { trainer.update(number++, crew); });
  show(name + ": a training step, with its simulation, ms", 1e3 * update);
  show("  PyTorch, on ready frames, ms", 1e3 * their_update);
  show_at_least("  over ours", their_update / update, 2);

  options.effort = 0;
  PerspectiveTaker taker(SuperpositionModel::train(options));
  const Image image = PanoramicCamera(options.arena, 64, 16).photograph({}, Point{1, 1});
  const double step = seconds_per_call([&] {
    taker.see(image, 0.3, {0.1, 0.1});
    benchmark::DoNotOptimize(taker.decoded_other_view());
  });
  show(name + ": an online step, from the camera's bytes, ms", 1e3 * step);
  show("  PyTorch, on a ready frame, ms", 1e3 * their_step);
  show_at_least("  over ours", their_step / step, 4);
}

}  // namespace
}  // namespace attune::bench

int main() {
  const auto theirs = attune::bench::numbers_from(
      "OMP_NUM_THREADS=1 build/tools/superposition/bin/python -W ignore "
      "tests/bench/superposition/peer.py");
  attune::bench::compare("default", {}, theirs.at(0), theirs.at(1));
  attune::bench::compare("paper", attune::SuperpositionOptions::paper(), theirs.at(2),
                         theirs.at(3));
}
