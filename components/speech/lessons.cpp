#include "lessons.hpp"

#include <algorithm>
#include <cmath>

#include "loss.hpp"
#include "optimiser.hpp"
#include "variation.hpp"

namespace attune::speech {
namespace {

// A step's examples are split into a fixed number of lessons, so threads do not change the sums.
constexpr std::size_t lessons_per_step = 2;
constexpr std::size_t examples_per_lesson = 12;

const Example& draw_example(const Corpus& corpus, std::size_t word, Random& random) {
  const Examples& recorded = corpus.recorded[word];
  const Examples& spoken = corpus.spoken[word];
  // A few synthetic words keep it from taking every real voice for a known word. More would make it
  // less particular about the speakers that it has recordings of.
  const double most = word == other_word ? 0.6 : 0.1;
  const auto voices = static_cast<double>(spoken.size());
  const double share =
      std::min(voices / (voices + 2 * static_cast<double>(recorded.size()) + 1), most);
  const Examples& from = recorded.empty() || random.chance(share) ? spoken : recorded;
  return from[random.index(from.size())];
}

Example draw_variation(const Corpus& corpus, Course course, const Variation& variation,
                       Random& random) {
  const auto any_word = [&]() -> const Example& {
    const std::size_t first = random.chance(0.3) ? course.first_new_word : other_word + 1;
    return draw_example(corpus, first + random.index(corpus.recorded.size() - first), random);
  };
  if (random.chance(0.06)) return variation.noise_alone(random);
  // Made-up words are a poor stand-in for recorded ones, so it takes more of them.
  const bool lacks_others = corpus.recorded[other_word].empty() && !corpus.recorded.back().empty();
  if (!random.chance(lacks_others ? 0.42 : 0.25)) return variation.vary(any_word(), random);
  const bool has_others =
      !corpus.recorded[other_word].empty() || !corpus.spoken[other_word].empty();
  if (has_others && random.chance(0.75))
    return variation.vary(draw_example(corpus, other_word, random), random);
  const Example& first = any_word();
  return variation.vary(forge_other_word(first, any_word(), random), random);
}

/// Some examples heard one after another, and what they say of the last readout's parameters.
class Lesson {
 public:
  Lesson(const Network& network, Course course)
      : gradient(network.readouts.back().parameters.size()), network_(&network), course_(course) {}

  void take(const Corpus& corpus, const Variation& variation, Random random) {
    const std::vector<Target> targets = listen(corpus, variation, random);
    const Frames evidence = read_out();
    Frames slope(evidence.size(), evidence.width);
    for (const Target& target : targets) add_loss_slope(network_->chains, evidence, target, slope);
    const Readout& learner = network_->readouts.back();
    Frames own(0, learner.shape().outputs);
    for (std::size_t tick = 0; tick < slope.size(); ++tick) own.append(slope[tick].last(own.width));
    learner.backward(pass_, std::move(own), gradient);
  }

  std::vector<float> gradient;

 private:
  std::vector<Target> listen(const Corpus& corpus, const Variation& variation, Random& random) {
    Frames& activity = pass_.signals[0];
    activity.resize(0);
    Pathway pathway(*network_);
    std::vector<Target> targets;
    for (std::size_t i = 0; i < examples_per_lesson; ++i) {
      const Example example = draw_variation(corpus, course_, variation, random);
      const std::size_t first = activity.size();
      const auto recent_sound = static_cast<float>(std::pow(10, random.uniform(-6, 0.7)));
      pathway.cells.adapt_to(example.power, recent_sound * example.level());
      pathway.hear(example.power, activity);
      const auto tick = [&](std::size_t frame) {
        return first + (frame + 1) / frames_per_tick + readout_lag;
      };
      targets.push_back(
          {first, activity.size(), example.word, tick(example.onset), tick(example.offset)});
    }
    return targets;
  }

  Frames read_out() {
    Frames evidence(pass_.signals[0].size(), network_->outputs());
    std::size_t column = 0;
    for (const Readout& readout : network_->readouts) {
      readout.forward(pass_);
      const Frames& own = pass_.signals.back();
      for (std::size_t tick = 0; tick < own.size(); ++tick)
        std::ranges::copy(own[tick], &evidence[tick][column]);
      column += own.width;
    }
    return evidence;
  }

  const Network* network_;
  Course course_;
  Readout::Pass pass_;
};

}  // namespace

void teach(Network& network, const Corpus& corpus, Course course, Random random, const Work& work) {
  const Variation variation(corpus, network.tonotopy, random.fork("variation"));
  Optimiser optimiser(network.readouts.back());
  std::vector lessons(lessons_per_step, Lesson(network, course));
  const std::size_t steps = course.examples / (lessons_per_step * examples_per_lesson) + 1;
  Crew crew(work, lessons.size());
  for (std::size_t step = 0; step < steps; ++step) {
    crew.for_each(lessons.size(), [&](std::size_t i) {
      lessons[i].take(corpus, variation, random.fork(step).fork(i));
    });
    std::vector<float>& gradient = lessons[0].gradient;
    for (const Lesson& lesson : std::span(lessons).subspan(1)) {
      std::ranges::transform(gradient, lesson.gradient, gradient.begin(), std::plus());
    }
    const float done = static_cast<float>(step + 1) / static_cast<float>(steps + 1);
    optimiser.step(gradient, std::min({done * 25, 1.0F, (1 - done) * 1.4F}), crew);
    work.progress("Training the readout",
                  static_cast<double>(step + 1) / static_cast<double>(steps));
  }
}

}  // namespace attune::speech
