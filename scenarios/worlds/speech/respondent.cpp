#include <algorithm>
#include <cmath>

#include "attune/formats/audio.hpp"
#include "attune/formats/clips.hpp"
#include "attune/formats/voices.hpp"
#include "attune/messages/dialogue.hpp"
#include "attune/messages/speech.hpp"
#include "components.hpp"

namespace attune {
namespace {

constexpr std::uint32_t rate = 16'000;
constexpr Duration chunk = 20ms;
constexpr std::size_t chunk_samples = rate / (1s / chunk);
constexpr Duration hesitation = 400ms;
constexpr Duration rest = 700ms;
constexpr double reply_level = 0.05;

class Respondent : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Has the robot put one question again and again, and replies with each clip in turn, in "
        "noise.");
    self.option("replies", data_,
                "A clip list, whose _noise_ clips are the noise, or a list of words")
        .required();
    self.option("speaker", speaker_,
                "The synthetic voice for a list of words; by default, a stranger for each reply");
    self.option("takes", takes_, "Of each word in a list of words").between(1, 1000);
    self.option("snr", snr_, "Of each reply to the noise, over its whole clip")
        .unit("dB")
        .between(-20, 120);
    self.option("question", question_, "What the robot is to ask");
    self.input("robot", &Respondent::robot_says, "What the robot's loudspeaker says");
    self.input("beliefs", &Respondent::take_outcome, "How each inquiry ended");
    self.output("inquiries", inquiries_, "The robot's wish to know, once for each reply");
    self.output("microphone", microphone_, "The robot, the reply and the noise");
    self.output("speaking", speaking_, "Whether the loudspeaker is on");
    self.output("replies", replies_, "What is really said").truth();
    self.timer(clock_, &Respondent::mix);
    self.timer(cue_, &Respondent::reply);
    self.view("Transcript", transcript_);
  }

  void prepare() override {
    if (is_word_list(data_)) {
      for (const std::string& word : read_word_list(data_))
        script_.insert(script_.end(), takes_, {.label = word});
      return;
    }
    for (const Clip& clip : read_clips(data_, Labels::required)) {
      (fold_case(clip.label) == "_noise_" ? noise_clips_ : script_).push_back(clip);
    }
  }

  void start() override {
    for (const Clip& clip : noise_clips_) {
      Audio noise = resample(read_audio(clip.file), rate);
      if (loudness(noise.samples) > 1e-4) noises_.push_back(std::move(noise));
    }
    if (noises_.empty()) {
      noises_.push_back({rate, std::vector<float>(5 * std::size_t{rate})});
      for (float& sample : noises_[0].samples) sample = static_cast<float>(random().normal());
    }
    random().shuffle(script_);
    clock_.every(chunk);
  }

 private:
  Audio sound_of(const Clip& clip) {
    if (!clip.file.empty()) return resample(read_audio(clip.file), rate);
    Voice voice = draw_voice(VoicePool::held_out, random());
    if (speaker_) voice = voice_named(*speaker_, voice);
    return synthesise(clip.label, voice, rate);
  }

  /// The noise changes here, so that the recogniser hears the new one through the question.
  void begin_trial() {
    if (trials_ == script_.size()) return finish();
    reply_ = sound_of(script_[trials_++]);
    noise_ = &noises_[random().index(noises_.size())].samples;
    reply_.amplify(reply_level / std::max(loudness(reply_.samples), 1e-9));
    noise_gain_ = static_cast<float>(reply_level / loudness(*noise_) * amplitude(-snr_));
    is_settled_ = false;
    inquiries_.publish({"reply", question_});
  }

  void robot_says(const Speech& speech) {
    if (speech.text != robot_text_) robot_line_ = synthesise(speech.text, Voice{}, rate);
    robot_text_ = speech.text;
    play(robot_line_);
    robot_ends_ = now() + robot_line_.duration();
    speaking_.publish({true});
    if (speech.text == question_) cue_.after(robot_line_.duration() + hesitation);
  }

  void reply() {
    if (reply_.samples.empty()) return;
    const std::string& label = script_[trials_ - 1].label;
    replies_.publish({label});
    transcript_.add("person", label);
    play(std::exchange(reply_, {}));
  }

  void play(const Audio& sound) {
    voices_.resize(std::max(voices_.size(), sound.samples.size()));
    std::ranges::transform(sound.samples, voices_, voices_.begin(), std::plus());
    quiet_from_ = std::max(quiet_from_, now() + sound.duration());
  }

  void take_outcome(const Belief& /*belief*/) { is_settled_ = true; }

  void mix() {
    if (is_settled_ && !cue_.running() && now() > quiet_from_ + rest) begin_trial();
    voices_.resize(std::max(voices_.size(), chunk_samples));
    Audio sound{rate, {voices_.begin(), voices_.begin() + chunk_samples}};
    voices_.erase(voices_.begin(), voices_.begin() + chunk_samples);
    for (float& sample : sound.samples) {
      if (noise_ != nullptr) sample += noise_gain_ * (*noise_)[noise_at_++ % noise_->size()];
    }
    microphone_.publish(std::move(sound));
    if (robot_ends_ && now() > *robot_ends_) {
      robot_ends_.reset();
      speaking_.publish({false});
    }
  }

  std::filesystem::path data_;
  std::optional<std::string> speaker_;
  std::size_t takes_ = 10;
  double snr_ = 5;
  std::string question_ = "Do you have the mug?";

  Output<Inquiry> inquiries_;
  Output<Audio> microphone_;
  Output<Speaking> speaking_;
  Output<TrueReply> replies_;
  Timer clock_;
  Timer cue_;
  Transcript transcript_;

  std::vector<Clip> script_;
  std::vector<Clip> noise_clips_;
  std::vector<Audio> noises_;
  std::size_t trials_ = 0;
  bool is_settled_ = true;
  Audio reply_;
  std::string robot_text_;
  Audio robot_line_;
  std::optional<Time> robot_ends_;
  std::vector<float> voices_;  ///< What is still to be heard of both.
  Time quiet_from_{};
  const std::vector<float>* noise_ = nullptr;
  float noise_gain_ = 0;
  std::size_t noise_at_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_respondent() { return std::make_unique<Respondent>(); }

}  // namespace attune
