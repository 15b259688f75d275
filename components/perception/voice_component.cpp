#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "attune/formats/audio.hpp"
#include "attune/learner.hpp"
#include "attune/messages/percepts.hpp"
#include "components.hpp"
#include "mimicry.hpp"
#include "voice_list.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

class VoicePerception : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about("Tells a label of your own, such as an emotion, from how each utterance sounds.");
    options_.declare(self);
    columns_.declare(self);
    self.option("manners", manners_,
                "To train with no recordings: by label, how synthetic voices say the words of a "
                ".txt list");
    self.option("modality", modality_,
                "Of its percepts. By default, the name of the column of labels")
        .run_time();
    self.option("speaker", speaker_,
                "Who is speaking, until the input says. With no name it does not adapt")
        .run_time();
    self.input("features", &VoicePerception::hear, "From perception.utterances");
    self.input("speaker", &VoicePerception::take_speaker, "Who is speaking from now on").optional();
    self.input("frames", &VoicePerception::take_frame,
               "The outside streams, by source, with their features in alphabetical order")
        .optional();
    self.output("percepts", percepts_,
                "For each utterance, every label with its calibrated probability, likeliest first");
    self.output("rating", rating_,
                "For each utterance, its place on the scale, if the labels have one");
    self.view("How it sounded", curves_);
  }

  void prepare() override {
    const bool takes_streams = options_.classifier == VoiceClassifier::attention ||
                               options_.classifier == VoiceClassifier::pooled;
    if (!columns_.streams.empty() && !takes_streams)
      throw InputError({}, "this classifier takes no outside 'streams'",
                       "Set 'classifier' to attention.");
    if (manners_.size() == 1)
      throw InputError({}, "there is one of 'manners'", "Give two or more to tell apart.");
    model_ = VoiceModel(options_);
  }

  void start() override { curves_.label(model_.labels()); }

  std::vector<fs::path> files_named_by(const fs::path& data) const override {
    std::vector<fs::path> files;
    if (!manners_.empty()) {
      read_word_list(data);
      return files;
    }
    for (const auto& [clip, streams] : columns_.read(data, Labels::required)) {
      files.push_back(clip.file);
      files.append_range(streams);
    }
    return files;
  }

  void train(const Training& training) override {
    if (!manners_.empty()) {
      model_.train(voice::mimic(training.data, manners_, training.seed, training.work),
                   training.seed, training.work);
      return;
    }
    const auto listed = columns_.read(training.data, Labels::required);
    std::vector<VoiceLesson> lessons;
    for (const voice::ListedClip& each : listed) {
      if (each.clip.label.starts_with('_')) continue;  // Noise and such, in a list made for speech.
      lessons.push_back(
          {[&each] { return read_audio(each.clip.file); },
           [&each](Time onset, Time offset) { return each.read_streams(onset, offset); },
           each.clip.label, each.clip.speaker});
    }
    model_.train(lessons, training.seed, training.work);
  }

  void save(Model& model) const override { model_.save(model); }
  void load(const Model& model) override { model_.load(model); }
  void save_state(Model& state) const override { model_.save_speakers(state); }
  void restore_state(const Model& state) override { model_.load_speakers(state); }

  void predict(const Prediction& prediction) override {
    for (const voice::ListedClip& each : columns_.read(prediction.data, Labels::optional)) {
      const Audio audio = read_audio(each.clip.file);
      if (!prediction.stream) {
        prediction.answer(answer_for(each, {{}, audio}));
        continue;
      }
      Segmenter segmenter;
      auto pieces = segmenter.hear(audio);
      if (auto last = segmenter.flush()) pieces.push_back(std::move(*last));
      for (const Segmenter::Piece& piece : pieces) {
        if (const Answer answer = answer_for(each, piece); answer.accepted)
          prediction.answer(answer);
      }
    }
  }

 private:
  Answer answer_for(const voice::ListedClip& listed, const Segmenter::Piece& piece) {
    const auto& labels = model_.labels();
    VoiceModel::Verdict verdict{std::vector<double>(labels.size())};
    const auto voice = describe_voice(piece.audio);
    if (voice) {
      verdict = model_.classify(
          *voice, listed.read_streams(piece.start + voice->onset, piece.start + voice->offset),
          listed.clip.speaker.empty() ? speaker_ : listed.clip.speaker);
    }
    const auto best = std::ranges::max_element(verdict.probabilities);
    Answer answer{listed.clip.id,
                  labels[static_cast<std::size_t>(best - verdict.probabilities.begin())], *best,
                  voice.has_value(), to_seconds(piece.start + piece.audio.duration())};
    const auto add = [&](const std::string& name, const std::string& text) {
      answer.extra_columns.push_back({name, voice ? text : ""});
    };
    if (model_.has_scale()) add("rating", fmt::format("{:.4g}", verdict.rating));
    for (std::size_t i = 0; i < labels.size(); ++i)
      add("p_" + labels[i], fmt::format("{:.4f}", verdict.probabilities[i]));
    if (options_.classifier == VoiceClassifier::attention) {
      std::vector<std::string> weights;
      for (const float weight : verdict.attention) weights.push_back(fmt::format("{:.3f}", weight));
      add("attention", join(weights, " "));
    }
    return answer;
  }

  void take_speaker(const Percept& speaker) { speaker_ = speaker.name; }

  void take_frame(const Stamped<Measurement>& frame) {
    constexpr Duration kept_for = 60s;
    if (std::ranges::all_of(frame->values, [](double value) { return std::isfinite(value); }))
      frames_.push_back(frame);
    while (!frames_.empty() && frames_.front().stamp < now() - kept_for) frames_.pop_front();
  }

  void hear(const VoiceFeatures& voice) {
    std::vector<FrameStream> streams;
    for (const std::string& source : columns_.streams) {
      FrameStream& stream = streams.emplace_back();
      for (const auto& frame : frames_) {
        if (frame->source != source || frame.stamp < voice.onset || frame.stamp > voice.offset)
          continue;
        stream.width = frame->values.size();
        stream.values.append_range(frame->values);
      }
      if (stream.values.empty()) return;  // No face in view, say: there is nothing to go on.
    }
    const auto verdict = model_.classify(voice, streams, speaker_);
    const std::string& modality = modality_.empty() ? columns_.column : modality_;
    Percepts result;
    for (std::size_t i = 0; i < model_.labels().size(); ++i)
      result.percepts.push_back({model_.labels()[i], verdict.probabilities[i], modality});
    std::ranges::stable_sort(result.percepts, std::greater(), &Percept::probability);
    percepts_.publish(std::move(result));
    if (model_.has_scale()) rating_.publish({{verdict.rating}, modality});
    curves_.add(verdict.probabilities);
  }

  VoiceOptions options_;
  voice::ListColumns columns_;
  std::map<std::string, Manner> manners_;
  std::string modality_;
  std::string speaker_;
  Output<Percepts> percepts_;
  Output<Measurement> rating_;
  Curves curves_;
  VoiceModel model_;
  std::deque<Stamped<Measurement>> frames_;
};

}  // namespace

std::unique_ptr<Component> make_voice() { return std::make_unique<VoicePerception>(); }

}  // namespace attune
