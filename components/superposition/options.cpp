#include "attune/superposition.hpp"

namespace attune {

void SuperpositionOptions::Stage::declare(Options& options) {
  options.option("updates", updates, "Of the weights; 0 leaves the stage out").between(0, 1e7);
  options
      .option("batch", batch, "Episodes in each update; scenes, for alignment and the view decoder")
      .between(1, 1000);
  options.option("steps", steps, "In each episode").between(2, 1000);
  options.option("glimpses", glimpses, "The chance that a process sees a frame after the first")
      .between(0, 1);
  options.option("rate", rate, "AdamW's learning rate").above(0);
  options.option("decay", decay, "AdamW's weight decay").at_least(0);
}

SuperpositionOptions SuperpositionOptions::paper() {
  const auto episodes = [](int updates, double glimpses) {
    return Stage{updates, 10, 100, glimpses, 1e-3, 0.01};
  };
  return {.layers = SuperpositionLayers::convolutional,
          .features = 64,
          .hidden = 128,
          .generator_hidden = 128,
          .dropout = 0.5,
          .prediction = episodes(20'000, 0.01),
          .alignment = {},
          .refinement = episodes(20'000, 0.01),
          .view_decoder = {.updates = 10'100, .batch = 100, .rate = 1e-3, .decay = 3},
          .feature_predictor = episodes(2000, 0.01),
          .motion_generator = episodes(60'000, 0),
          .scored_share = 1,
          .likeness = 0,
          .solitude = 0,
          .steadiness = 0,
          .company = 0,
          .varied = false,
          .annealed = false,
          .motion_image_weight = 1,
          .motion_smoothing = 0};
}

void SuperpositionOptions::declare(Options& options) {
  options.preset("paper", "The convolutional sizes and the schedule of Noguchi et al. 2022",
                 [this] { *this = paper(); });
  options.option("arena", arena, "The place that it learns");
  options.option("camera", camera, "The panorama's width and height, in pixels").between(4, 4096);
  options.option("period", period, "Between the images that it uses").at_least(0.001);
  options.option("layers", layers, "Of the encoders, the predictor and the view decoder");
  options.option("features", features, "That each encoder gives").between(2, 512);
  options.option("hidden", hidden, "Units of the shared LSTM").between(2, 1024);
  options.option("generator_hidden", generator_hidden, "Units of the motion generator's LSTM")
      .between(2, 1024);
  options.option("shared", shared, "Whether both processes use one LSTM. False is a control");
  options.option("dropout", dropout, "On the states that the predictor reads").between(0, 0.9);
  options.option("prediction", prediction, "Stage 1: learning to predict the next view");
  options.option("alignment", alignment, "Encoder 2 alone, by likeness, solitude and steadiness");
  options.option("refinement", refinement, "Stage 1b: the predictor alone, by absolute error");
  options.option("view_decoder", view_decoder, "Stage 2: from own features back to the view");
  options.option("feature_predictor", feature_predictor, "From a state to the next features");
  options.option("motion_generator", motion_generator, "Stage 3: the other's motion");
  options.option("effort", effort, "Scales every stage's updates. 0 is the untrained control")
      .between(0, 100);
  options.option("scored_share", scored_share, "Of the steps, whose prediction is scored")
      .between(0.01, 1);
  options.option("likeness", likeness, "Pulls the two encoders' features to one distribution")
      .at_least(0);
  options
      .option("solitude", solitude, "Pulls them to the same features when nobody else is in view")
      .at_least(0);
  options
      .option("company", company,
              "The part of stage 1 in which it may set out from the other's side")
      .between(0, 1);
  options.option("varied", varied,
                 "Trains on varied speeds, long looks and a partner that is moved");
  options.option("annealed", annealed, "Warms up and lowers each rate, and clips gradients");
  options
      .option("motion_image_weight", motion_image_weight,
              "Of the predicted view's error in stage 3, beside that of the features")
      .at_least(0);
  options
      .option("motion_smoothing", motion_smoothing, "Weighs the generated motion and its changes")
      .at_least(0);
  options.option("steadiness", steadiness, "Pulls encoder 2's views of a standing partner together")
      .at_least(0);
  options.option("pieces", pieces, "Parts of a batch, and so the most threads that training uses")
      .between(1, 64);
}

}  // namespace attune
