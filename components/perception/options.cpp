#include "attune/perception.hpp"

namespace attune {

void VoiceOptions::declare(Options& options) {
  options.preset(
      "paper",
      "Roesler and Bagheri 2021: their 156 features and dense network, with no augmentation",
      [this] {
        classifier = VoiceClassifier::dense;
        features = FeatureSet::paper;
        copies = 0;
        tract_lengths.emplace();
        smoothing = 0;
        dropout = 0.1F;
        epochs = 50;
      });
  options.option("classifier", classifier, "What learns the labels");
  options.option("features", features,
                 "The statistics for best, discriminant, svm and dense. The others read frames");
  options.option("copies", copies, "Of each clip, with other noise and gain").between(0, 50);
  options
      .option("tract_lengths", tract_lengths,
              "A further copy for each warp of the frequencies; by default 0.9 and 1.1, or "
              "none if each speaker has one label")
      .between(0.7, 1.4);
  options.option("balance", balance, "Sample and judge as if every label were equally common");
  options.option("order", order,
                 "The labels from low to high, if they lie on a scale and are not numbers");
  options.option("loss", loss, "Of a network. 'squared' makes it a regression");
  options.option("smoothing", smoothing, "Of a network's labels").between(0, 0.9);
  options
      .option("miss_penalty", miss_penalty, "The weight and the power in the scale-preserving loss")
      .between(0, 10);
  options.option("width", width, "Of a network's layers").between(2, 2048);
  options.option("epochs", epochs, "Of a network's training").between(1, 10'000);
  options.option("dropout", dropout, "In a network's last layers").between(0, 0.9);
  options
      .option("principal_components", principal_components, "What a wider outside stream is cut to")
      .between(1, 2048);
}

}  // namespace attune
