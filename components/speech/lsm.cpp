#include <algorithm>

#include "attune/formats/audio.hpp"
#include "attune/formats/clips.hpp"
#include "attune/learner.hpp"
#include "attune/registry.hpp"
#include "attune/speech.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

class Lsm : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about("Hears words in a stream of sound, with a liquid of spiking neurons.");
    self.option("extends", extends_, "A model to add the new words to, without its data");
    self.option("voices", options_.voices,
                "Synthetic voices that say each word in training; by default 36, or 12 beside "
                "recordings")
        .between(0, 1000);
    self.option("speakers", options_.speakers,
                "The only synthetic voices to train on, such as rms or en-us+f3; each says each "
                "word five times");
    self.option("rule", options_.rule, "How words are learned and decided");
    self.option("effort", options_.effort, "Scales the length of training").between(0.01, 100);
    self.option("channels", options_.channels, "Of the cochlea").between(16, 256);
    self.option("liquid", options_.liquid, "Neurons along each side; pitch runs along the last")
        .between(1, 256);
    self.option("recurrence", options_.recurrence, "Scales the weights within the liquid")
        .between(0, 10);
    self.option("hidden_layers", options_.hidden_layers, "Of the readout; with none it is linear")
        .between(0, 6);
    self.option("hidden_width", options_.hidden_width, "Units in each hidden layer")
        .between(8, 1024);
    self.option("threshold", listening_.threshold,
                "The least confidence at which a word is accepted")
        .between(0, 1)
        .run_time();
    self.option("urgent", listening_.urgent, "Words that no bias makes harder to hear").run_time();
    self.preset("paper", "The sizes and the rule of Veale, Briggs and Scheutz 2013",
                [this] { options_ = SpeechOptions::paper(); });
    self.input("audio", &Lsm::hear, "The microphone, in pieces of any length and rate");
    self.input("bias", &Lsm::expect, "Words that are likely to come next").optional();
    self.input("speaking", &Lsm::mute, "Whether the robot's own voice is in the microphone")
        .optional();
    self.output("words", words_, "Each word that is accepted");
    self.output("vocabulary", vocabulary_, "The words that it knows, at the start");
    self.view("Liquid", raster_);
    self.view("Word evidence", evidence_);
  }

  std::vector<fs::path> files_named_by(const fs::path& data) const override {
    std::vector<fs::path> files;
    if (is_word_list(data)) {
      read_word_list(data);
    } else {
      for (const Clip& clip : read_clips(data, Labels::required)) files.push_back(clip.file);
    }
    return files;
  }

  void train(const Training& training) override {
    const auto& [data, seed, work, checkpoint] = training;
    model_ = extends_
                 ? SpeechModel::load(Model::read(*extends_)).extended(data, options_, seed, work)
                 : SpeechModel::train(data, options_, seed, work);
  }
  void save(Model& model) const override { model_.value().save(model); }
  void load(const Model& model) override { model_ = SpeechModel::load(model); }

  void predict(const Prediction& prediction) override {
    const std::vector<Clip> clips = read_clips(prediction.data, Labels::optional);
    std::vector<std::vector<Answer>> answers(clips.size());
    const auto listen = [&](std::size_t i) {
      answers[i] = prediction.stream ? words_in(clips[i]) : std::vector{best_word_in(clips[i])};
    };
    prediction.work.for_each(clips.size(), listen, "Listening");
    for (const auto& own : answers) std::ranges::for_each(own, prediction.answer);
  }

  void start() override {
    listener_.emplace(model_.value(), listening_);
    vocabulary_.publish({model_.value().words()});
    evidence_.label(model_.value().words());
  }

 private:
  static Answer answer_of(const Clip& clip, const Word& word, bool accepted) {
    return {clip.id,
            word.text,
            word.confidence,
            accepted,
            {},
            {{"onset", to_seconds(word.onset)}, {"offset", to_seconds(word.offset)}}};
  }

  Answer best_word_in(const Clip& clip) const {
    const Word word = model_.value().classify(read_audio(clip.file));
    return answer_of(clip, word, word.confidence >= listening_.threshold);
  }

  std::vector<Answer> words_in(const Clip& clip) const {
    Listener listener(model_.value(), listening_);
    std::vector<Answer> answers;
    for (const auto& reports : {listener.hear(read_audio(clip.file)), listener.finish()}) {
      for (const auto& [word, time] : reports) {
        answers.push_back(answer_of(clip, word, true));
        answers.back().time = to_seconds(time);
      }
    }
    return answers;
  }

  void hear(const Audio& audio) {
    const auto reports = listener_.value().hear(audio);
    heard_seconds_ += static_cast<double>(audio.samples.size()) / audio.rate;
    const Time stream_start = now() - from_seconds(heard_seconds_);
    for (const auto& [word, time] : reports) {
      words_.publish(
          {word.text, word.confidence, stream_start + word.onset, stream_start + word.offset});
    }
    if (evidence_.due()) evidence_.add(listener_.value().evidence());
    if (raster_.due()) show_spikes();
  }

  void show_spikes() {
    constexpr std::uint32_t one_in = 8;
    std::vector<std::uint32_t> sample;
    for (const std::uint32_t neuron : listener_.value().spikes()) {
      if (neuron % one_in == 0) sample.push_back(neuron / one_in);
    }
    raster_.add(sample);
  }

  void expect(const ExpectedWords& expected) { listener_.value().expect(expected); }
  void mute(const Speaking& speaking) { listener_.value().set_speaking(speaking.active); }

  std::optional<fs::path> extends_;
  SpeechOptions options_;
  ListeningOptions listening_;
  std::optional<SpeechModel> model_;
  std::optional<Listener> listener_;
  double heard_seconds_ = 0;
  Output<Word> words_;
  Output<Vocabulary> vocabulary_;
  Raster raster_;
  Curves evidence_;
};

}  // namespace

void add_speech(Registry& registry) { registry.add<Lsm>("speech.lsm"); }

}  // namespace attune
