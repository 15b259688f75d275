#include <algorithm>

#include "attune/messages/speech.hpp"
#include "attune/perception.hpp"
#include "components.hpp"
#include "frames.hpp"

namespace attune {
namespace {

class Utterances : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Finds utterances in a stream, and describes each once for any number of classifiers.");
    settings_.declare(self);
    self.input("audio", &Utterances::hear, "An unbroken stream, at any one rate");
    self.input("speaking", &Utterances::take_speaking,
               "Utterances that overlap the robot's own voice are left out")
        .optional();
    self.output("features", features_, "Of each utterance, after the pause that ends it");
    self.output("activity", activity_, "When speech starts and ends");
    self.view("Last utterance, log-mel dB", spectrum_);
  }

  void prepare() override { segmenter_ = Segmenter(settings_); }

 private:
  void take_speaking(const Speaking& speaking) {
    own_voice_until_ = speaking.active ? Time::max() : now();
  }

  void hear(const Audio& chunk) {
    const auto pieces = segmenter_.hear(chunk);
    heard_ += chunk.samples.size();
    // From the stream's own clock to the run's. The chunk ends now.
    const Time stream_start = now() - from_seconds(static_cast<double>(heard_) / chunk.rate);
    for (const auto& [start, audio] : pieces) {
      auto voice = describe_voice(audio);
      if (!voice) continue;
      voice->onset += stream_start + start;
      voice->offset += stream_start + start;
      if (voice->onset < own_voice_until_) continue;
      if (spectrum_.due()) show(*voice);
      features_.publish(std::move(*voice));
    }
    if (segmenter_.is_active() != is_active_) activity_.publish({is_active_ = !is_active_});
  }

  void show(const VoiceFeatures& features) {
    std::vector<float> cells;
    for (std::size_t band = voice::descriptors; band-- > voice::first_mel;) {
      for (std::size_t i = band; i < features.frames.size(); i += voice::descriptors)
        cells.push_back(features.frames[i]);
    }
    const auto [low, high] = std::ranges::minmax(cells);
    spectrum_.show({cells.size() / voice::mel_bands, cells, low, high});
  }

  Segmenter::Settings settings_;
  Output<VoiceFeatures> features_;
  Output<VoiceActivity> activity_;
  HeatMap spectrum_;
  Segmenter segmenter_;
  std::size_t heard_ = 0;
  bool is_active_ = false;
  Time own_voice_until_ = Time::min();
};

}  // namespace

std::unique_ptr<Component> make_utterances() { return std::make_unique<Utterances>(); }

}  // namespace attune
