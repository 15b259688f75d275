#include "trainer.hpp"

#include <fmt/core.h>

#include <numeric>

#include "neural/ridge.hpp"

namespace attune::superposition {
namespace {

namespace fs = std::filesystem;
using Options = SuperpositionOptions;

constexpr int curve_points = 100;
constexpr int points_per_checkpoint = 4;

/// Ridge regression from process 1's states to the robot's own positions.
void fit_place_map(Network& network, Random random) {
  constexpr int batches = 10;
  Pupil pupil(network);
  neural::RidgeSums sums(network.options.hidden, 2);
  for (int batch = 0; batch < batches; ++batch) {
    const auto [states, places] = pupil.survey({{.batch = 20, .steps = 50}, random.fork(batch)});
    for (Index i = 0; i < states.rows; ++i)
      sums.add({states.row(i), states.row(i + 1)}, {places.row(i), places.row(i + 1)});
  }
  // Faint directions of the state are where the two processes differ, so they are held down.
  const neural::RidgeReadout map = sums.solve(1e-3);
  const auto parameters = network.place_map->parameters();
  parameters[0]->value.values.assign_range(map.weights_by_feature());
  parameters[1]->value.values.assign_range(map.bias);
}

}  // namespace

std::span<const Course> courses() {
  static const std::array<Course, 6> all{{
      {"prediction",
       &Options::prediction,
       &Pupil::learn_prediction,
       {"encoders", "normaliser", "memory", "merger", "predictor"}},
      {"alignment", &Options::alignment, &Pupil::learn_alignment, {"encoders"}},
      {"refinement", &Options::refinement, &Pupil::refine_predictor, {"predictor"}},
      {"view_decoder", &Options::view_decoder, &Pupil::learn_view_decoder, {"view_decoder"}},
      {"feature_predictor",
       &Options::feature_predictor,
       &Pupil::learn_feature_predictor,
       {"feature_predictor"}},
      {"motion_generator",
       &Options::motion_generator,
       &Pupil::learn_motion_generator,
       {"motion_generator"}},
  }};
  return all;
}

Trainer::Trainer(Network& network, const Course& course, Random random)
    : course_(&course),
      options_(network.options),
      stage_(options_.*course.stage),
      updates_(static_cast<int>(std::ceil(options_.effort * stage_.updates))),
      random_(random) {
  const auto take_up = [&](const Network& own) {
    const auto modules = own.modules();
    for (const auto& [name, layer] : modules) layer->freeze(true);
    Parameters all;
    for (const std::string& name : course.modules) {
      modules.at(name)->freeze(false);
      all.append_range(modules.at(name)->parameters());
    }
    return all;
  };
  parameters_ = take_up(network);
  for (const std::string& name : course.modules)
    optimisers_.emplace_back(network.modules().at(name)->parameters());
  for (int piece = 0; piece < std::min(options_.pieces, stage_.batch); ++piece)
    copies_.push_back(take_up(pupils_.emplace_back(network).network));
}

/// Moves a pupil's gradients to the network's.
void Trainer::collect(const Parameters& copy, float share) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    neural::Floats& sum = parameters_[i]->gradient.values;
    neural::Floats& own = copy[i]->gradient.values;
    for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += share * std::exchange(own[j], 0.0F);
  }
}

double Trainer::update(int number, Crew& crew) {
  const double progress = static_cast<double>(number) / updates_;
  const std::size_t pieces = pupils_.size();
  std::vector<double> losses(pieces);
  const float share = 1 / static_cast<float>(pieces);
  // With fewer threads than pieces, a pupil goes again while its memory is in cache.
  const std::size_t at_once = crew.size();
  for (std::size_t first = 0; first < pieces; first += at_once) {
    const std::size_t busy = std::min(at_once, pieces - first);
    crew.for_each(busy, [&](std::size_t pupil) {
      for (std::size_t i = 0; first == 0 && i < parameters_.size(); ++i)
        copies_[pupil][i]->value = parameters_[i]->value;
      const std::size_t piece = first + pupil;
      Pupil::Task task{stage_, random_.fork(number).fork(piece), progress};
      task.stage.batch = static_cast<int>((stage_.batch + piece) / pieces);
      losses[piece] = (pupils_[pupil].*course_->lesson)(task);
    });
    for (const Parameters& copy : std::span(copies_).first(busy)) collect(copy, share);
  }

  const double loss = share * std::reduce(losses.begin(), losses.end());
  const double pace =
      options_.annealed ? std::min({1.0, (number + 1) / 50.0, (1 - progress) / 0.4}) : 1;
  for (std::size_t i = 0; i < optimisers_.size(); ++i) {
    // As published, the encoders decay a tenth as fast as the rest.
    const bool encodes = course_->modules[i] == "encoders";
    const neural::AdamW::Step step{static_cast<float>(pace * stage_.rate),
                                   static_cast<float>(stage_.decay * (encodes ? 0.1 : 1)),
                                   options_.annealed ? 0.5F : 0};
    if (!std::isfinite(loss) || !optimisers_[i].step(step)) {
      throw RunError(fmt::format(
          "training diverged at update {0} of the stage '{1}'. Any checkpoint from before that is "
          "kept. Lower {1}.rate.",
          number + 1, course_->name));
    }
  }
  return loss;
}

void Trainer::save(Model& checkpoint) const {
  for (std::size_t i = 0; i < optimisers_.size(); ++i)
    optimisers_[i].save(checkpoint, fmt::format("adam.{}.{}", course_->name, course_->modules[i]));
}

void Trainer::load(const Model& checkpoint) {
  for (std::size_t i = 0; i < optimisers_.size(); ++i)
    optimisers_[i].load(checkpoint, fmt::format("adam.{}.{}", course_->name, course_->modules[i]));
}

Network train(const Options& options, Random random, const Work& work, const fs::path& checkpoint) {
  Network network(options, random.fork("weights"));
  std::optional<Model> saved;
  if (!checkpoint.empty() && fs::exists(checkpoint))
    network.load(saved.emplace(Model::read(checkpoint)));

  Crew crew(work, options.pieces);
  for (const Course& course : courses()) {
    Trainer trainer(network, course, random.fork(course.name));
    const std::int64_t points = std::min(curve_points, trainer.updates());
    if (points == 0) continue;
    // The learning curve says how far a stage has come.
    std::vector<float>& curve = network.losses[course.name];
    if (saved && !curve.empty() && std::ssize(curve) < points) trainer.load(*saved);
    for (std::int64_t point = std::ssize(curve); point < points; ++point) {
      const auto first = static_cast<int>(point * trainer.updates() / points);
      const auto end = static_cast<int>((point + 1) * trainer.updates() / points);
      Model before;
      const bool saves = !checkpoint.empty() && point > 0 && point % points_per_checkpoint == 0;
      if (saves) {
        before.type = "superposition.checkpoint";
        network.save(before);
        trainer.save(before);
      }
      double loss = 0;
      for (int number = first; number < end; ++number) loss += trainer.update(number, crew);
      // Weights are known to be good only once training has gone on from them.
      if (saves) before.write(checkpoint);
      curve.push_back(static_cast<float>(loss / (end - first)));
      work.progress(fmt::format("Superposition: {}", course.name),
                    static_cast<double>(point + 1) / static_cast<double>(points));
    }
  }
  fit_place_map(network, random.fork("places"));
  return network;
}

}  // namespace attune::superposition
