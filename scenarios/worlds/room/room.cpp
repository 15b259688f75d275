#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>

#include "attune/component.hpp"
#include "attune/formats/audio.hpp"
#include "attune/formats/voices.hpp"
#include "attune/messages/speech.hpp"
#include "components.hpp"
#include "repertoire.hpp"

namespace attune {
namespace {

Audio at_level(Audio audio, double decibels) {
  const double level = loudness(audio.samples);
  audio.amplify(level > 0 ? amplitude(decibels) / level : 0);
  return audio;
}

/// One mouth or loudspeaker, which says things one after another.
class Source {
 public:
  void queue(std::string text, Audio sound) {
    lines_.push_back({std::move(text), std::move(sound)});
  }
  bool is_active() const { return !lines_.empty(); }

  /// Adds its sound to the chunk, and returns the text of a line that ended in it.
  std::optional<std::string> mix_into(std::vector<float>& chunk) {
    if (lines_.empty()) return std::nullopt;
    const std::vector<float>& samples = lines_.front().sound.samples;
    for (std::size_t i = 0; i < chunk.size() && played_ < samples.size(); ++i)
      chunk[i] += samples[played_++];
    if (played_ < samples.size()) return std::nullopt;
    std::string text = std::move(lines_.front().text);
    lines_.pop_front();
    played_ = 0;
    return text;
  }

 private:
  struct Line {
    std::string text;
    Audio sound;
  };
  std::deque<Line> lines_;
  std::size_t played_ = 0;
};

class Room : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Mixes a person's voice, the robot's own and noise into a microphone stream.");
    self.option("clips", clips_,
                "A clip list for the person to speak from. With a list of words or none, synthetic "
                "voices speak");
    self.option("noise", noise_file_,
                "A recording to loop as noise. By default, a rumble with some hiss");
    self.option("person_level", person_level_, "Over a whole clip, from full scale")
        .unit("dB")
        .between(-120, 0);
    self.option("robot_level", robot_level_, "Of the robot's voice at its own microphone")
        .unit("dB")
        .between(-120, 0);
    self.option("noise_level", noise_level_, "From full scale").unit("dB").between(-200, 0);
    self.option("rate", rate_, "Of the microphone").unit("Hz").between(4000, 192'000);
    self.option("chunk", chunk_, "The length of each message").between(0.001, 1);
    self.input("person", &Room::person_says, "What the person says: with clips, a label")
        .optional();
    self.input("spoken", &Room::play, "Or what they say in a voice of their own").optional();
    self.input("robot", &Room::robot_says, "What the robot's loudspeaker says").optional();
    self.output("microphone", microphone_, "All of it, unbroken");
    self.output("speaking", speaking_, "Whether the loudspeaker is on");
    self.output("heard", heard_, "Each thing that the robot said, as the person has heard it out")
        .truth();
    self.timer(clock_, &Room::mix);
    self.view("Transcript", transcript_);
  }

  void prepare() override {
    repertoire_ = Repertoire(clips_.value_or(""));
    if (noise_file_) noise_ = at_level(resample(read_audio(*noise_file_), rate_), noise_level_);
  }

  void start() override {
    takes_ = random().fork("takes");
    if (noise_.samples.empty()) noise_ = at_level(rumble(), noise_level_);
    clock_.every(chunk_);
  }

 private:
  /// Ten seconds of it, to loop.
  Audio rumble() {
    Audio noise{rate_, std::vector<float>(10 * std::size_t{rate_})};
    const double memory = std::exp(-2 * std::numbers::pi * 200 / rate_);
    double low = 0;
    for (float& sample : noise.samples) {
      const double white = random().normal();
      low = memory * low + (1 - memory) * white;
      sample = static_cast<float>(low + 0.1 * white);
    }
    return noise;
  }

  void person_says(const Speech& speech) {
    person_.queue(speech.text,
                  at_level(repertoire_.speak(speech.text, rate_, takes_), person_level_));
    transcript_.add("person", speech.text);
  }

  void play(const Spoken& spoken) {
    Audio sound = resample(spoken.sound, rate_);
    sound.amplify(amplitude(person_level_));
    person_.queue(spoken.text, std::move(sound));
    transcript_.add("person", spoken.text, spoken.manner);
  }

  void robot_says(const Speech& speech) {
    constexpr std::size_t most_kept = 256;
    if (robot_lines_.size() >= most_kept) robot_lines_.clear();
    Audio& sound = robot_lines_[speech.text];
    if (sound.samples.empty())
      sound = at_level(synthesise(speech.text, Voice{}, rate_), robot_level_);
    if (!robot_.is_active()) speaking_.publish({true});
    robot_.queue(speech.text, sound);
  }

  void mix() {
    const auto total = static_cast<std::size_t>(std::llround(to_seconds(now()) * rate_));
    Audio chunk{rate_, std::vector<float>(total - sent_)};
    for (float& sample : chunk.samples) {
      sample = noise_.samples[noise_at_];
      if (++noise_at_ == noise_.samples.size()) noise_at_ = 0;
    }
    sent_ = total;
    person_.mix_into(chunk.samples);
    const auto finished = robot_.mix_into(chunk.samples);
    for (float& sample : chunk.samples) sample = std::clamp(sample, -1.0F, 1.0F);
    microphone_.publish(std::move(chunk));
    if (finished) heard_.publish({*finished});
    if (finished && !robot_.is_active()) speaking_.publish({false});
  }

  std::optional<std::filesystem::path> clips_;
  std::optional<std::filesystem::path> noise_file_;
  double person_level_ = -26;
  double robot_level_ = -20;
  double noise_level_ = -52;
  std::uint32_t rate_ = 16'000;
  Duration chunk_ = 20ms;

  Output<Audio> microphone_;
  Output<Speaking> speaking_;
  Output<Speech> heard_;
  Timer clock_;
  Transcript transcript_;

  Repertoire repertoire_;
  Random takes_;
  Audio noise_;
  std::size_t noise_at_ = 0;
  std::size_t sent_ = 0;
  Source person_;
  Source robot_;
  std::map<std::string, Audio> robot_lines_;
};

}  // namespace

std::unique_ptr<Component> make_room() { return std::make_unique<Room>(); }

}  // namespace attune
