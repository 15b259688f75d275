#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attune/messages/audio.hpp"
#include "attune/messages/voice.hpp"
#include "attune/model.hpp"
#include "attune/options.hpp"
#include "attune/registry.hpp"
#include "attune/work.hpp"

namespace attune {

/// Cuts a stream into utterances, by its level above a noise floor that it tracks. The result does
/// not depend on how the stream is cut into chunks.
class ATTUNE_API Segmenter {
 public:
  struct Settings {
    double margin = 10;  ///< dB
    Duration pause = 500ms;
    Duration longest = 30s;

    void declare(Options& options);
  };

  /// With a little of the quiet on each side.
  struct Piece {
    Time start{};
    Audio audio;
  };

  Segmenter() = default;
  explicit Segmenter(const Settings& settings) : settings_(settings) {}

  /// The utterances that ended in this chunk. Throws InputError if the rate changes.
  std::vector<Piece> hear(const Audio& chunk);
  /// The one under way, if any, as the stream ends.
  std::optional<Piece> flush();
  bool is_active() const { return loud_blocks_ >= blocks_to_open; }

 private:
  static constexpr int blocks_to_open = 5;
  std::optional<Piece> end_block(std::size_t size);

  Settings settings_;
  Audio kept_{0};
  std::size_t first_kept_ = 0;  ///< Its place in the stream.
  std::size_t in_block_ = 0;
  std::optional<double> floor_;
  int loud_blocks_ = 0;
  int quiet_blocks_ = 0;
};

/// The descriptors of each frame, and the statistics, in the order of VoiceFeatures.
ATTUNE_API const std::vector<std::string>& descriptor_names();
ATTUNE_API const std::vector<std::string>& statistic_names();

/// `paper` is the 156 of Roesler and Bagheri 2021, `is09` the 384 of Schuller, Steidl and Batliner
/// 2009, `egemaps` a set in the style of Eyben et al. 2016, and `means` each descriptor's mean.
ATTUNE_CHOICE(FeatureSet, all, paper, is09, egemaps, means);
/// Places in `statistic_names`.
ATTUNE_API std::vector<std::size_t> statistics_in(FeatureSet set);

/// Describes the speech in a recording, without the quiet at each end. Empty if it is silent,
/// steady noise, or shorter than a quarter of a second. `tract` warps the frequencies, as a vocal
/// tract of another length would (Jaitly and Hinton 2013).
ATTUNE_API std::optional<VoiceFeatures> describe_voice(const Audio& audio, double tract = 1);

/// `best` is the team of discriminants and SVMs that wins in cross-validation.
/// `pooled` is the `attention` network without its attention.
ATTUNE_CHOICE(VoiceClassifier, best, discriminant, svm, dense, cnn, lstm, cnn_lstm, hopfield,
              hopfield_cnn, attention, pooled);
ATTUNE_CHOICE(VoiceLoss, cross_entropy, scale_preserving, squared);

struct VoiceOptions {
  VoiceClassifier classifier = VoiceClassifier::best;
  FeatureSet features = FeatureSet::all;
  int copies = 3;
  std::optional<std::vector<double>> tract_lengths;
  bool balance = false;
  std::vector<std::string> order;

  VoiceLoss loss = VoiceLoss::cross_entropy;
  float smoothing = 0.1F;
  std::array<float, 2> miss_penalty{0.5F, 2};
  int width = 64;
  int epochs = 12;
  float dropout = 0.2F;
  int principal_components = 16;

  ATTUNE_API void declare(Options& options);
};

/// Per-frame features from outside, such as a face tracker's, during an utterance.
struct FrameStream {
  std::size_t width = 0;
  std::vector<float> values;  ///< Frame by frame.
};

/// A recording to learn from. It is read when needed, so that a corpus need not fit in memory.
struct VoiceLesson {
  std::function<Audio()> audio;
  /// The outside streams between two times of the recording. Empty if there are none.
  std::function<std::vector<FrameStream>(Time onset, Time offset)> streams;
  std::string label;
  std::string speaker;
};

/// Tells a label of the user's own from how someone speaks.
class ATTUNE_API VoiceModel {
 public:
  struct Verdict {
    std::vector<double> probabilities;  ///< Calibrated, for each of `labels`.
    double rating = 0;  ///< Where labels are numbers or ordered, its place on their scale.
    std::vector<float>
        attention;  ///< The attention network's weight for each segment of each stream.
  };

  explicit VoiceModel(const VoiceOptions& options = {});
  VoiceModel(VoiceModel&& other) noexcept;
  VoiceModel& operator=(VoiceModel&& other) noexcept;
  ~VoiceModel();

  /// Throws InputError if there is only one label, or one with too few usable clips.
  void train(const std::vector<VoiceLesson>& lessons, std::uint64_t seed = 1,
             const Work& work = {});

  /// With a speaker's name, it allows for how that speaker has sounded so far, and remembers this.
  Verdict classify(const VoiceFeatures& voice, const std::vector<FrameStream>& streams = {},
                   const std::string& speaker = {});

  const std::vector<std::string>& labels() const;
  bool has_scale() const;

  void save(Model& model) const;
  void load(const Model& model);
  /// How the named speakers have sounded so far, which is not part of the model. With none, it
  /// saves nothing.
  void save_speakers(Model& state) const;
  void load_speakers(const Model& state);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Adds the perception.* components.
ATTUNE_API void add_perception(Registry& registry);

}  // namespace attune
