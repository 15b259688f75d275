#include "regression.hpp"

#include "neural/ridge.hpp"
#include "variation.hpp"

namespace attune::speech {
namespace {

/// Each tick's target is 1 for the word that is being said, and -1 for the others.
void add_example(const Network& network, const Example& example, neural::RidgeSums& sums) {
  Pathway pathway(network);
  pathway.cells.adapt_to(example.power);
  Frames activity;
  pathway.hear(example.power, activity);
  for (int frame = 0; frame < 20; ++frame) activity.append(pathway.hear({}));

  std::vector<float> targets(network.outputs(), -1);
  for (std::size_t tick = 0; tick < activity.size(); ++tick) {
    const std::size_t frame = tick * frames_per_tick;
    targets[example.word] = frame >= example.onset && frame < example.offset ? 1 : -1;
    sums.add(activity[tick], targets);
  }
}

}  // namespace

void fit_by_regression(Network& network, const Corpus& corpus, Random random, const Work& work) {
  constexpr std::size_t fewest_hearings = 100;
  constexpr int made_up_noises = 20;
  const Variation variation(corpus, network.tonotopy, random.fork("variation"));
  neural::RidgeSums sums(network.liquid.size(), network.outputs());
  const auto add = [&](const Example& example) { add_example(network, example, sums); };
  for (std::size_t word = other_word + 1; word < network.words.size(); ++word) {
    Examples examples = corpus.recorded[word];
    examples.append_range(corpus.spoken[word]);
    std::ranges::for_each(examples, add);
    for (std::size_t i = examples.size(); i < fewest_hearings; ++i)
      add(variation.vary(examples[i % examples.size()], random));
    work.progress("Fitting the readout",
                  static_cast<double>(word + 1) / static_cast<double>(network.words.size()));
  }
  std::ranges::for_each(corpus.recorded[other_word], add);
  std::ranges::for_each(corpus.noises, add);
  for (int i = 0; i < made_up_noises; ++i) add(variation.noise_alone(random));

  // A little ridge, as a few examples cannot settle so many weights.
  const neural::RidgeReadout fit = sums.solve(0.003);
  std::vector<float>& parameters = network.readouts.back().parameters;
  parameters = fit.weights_by_feature();
  parameters.append_range(fit.bias);
}

}  // namespace attune::speech
