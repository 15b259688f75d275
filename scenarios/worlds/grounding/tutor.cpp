#include <algorithm>

#include "attune/formats/words.hpp"
#include "attune/messages/lexicon.hpp"
#include "attune/messages/speech.hpp"
#include "curriculum.hpp"
#include "worlds/room/playback.hpp"

namespace attune {
namespace {

/// The experiment of Roesler and Bagheri 2021: each situation is shown and described, in several
/// random orders, with a break at the split and at the end of each.
class Tutor : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Shows situations and describes each in a sentence, in several orders.");
    curriculum_.declare(self);
    self.option("clips", clips_,
                "A list of recordings with a column for each modality, to play in place of "
                "simulated percepts");
    self.option("orders", orders_left_, "How many times it starts afresh with a new order")
        .between(1, 10'000);
    self.option("split", split_, "The share of each order before the first break").between(0, 1);
    self.option("perfect", perfect_, "Modalities whose percepts are never wrong");
    self.option("answer_error", answer_error_, "How often it answers a question wrongly")
        .between(0, 1);
    self.input("questions", &Tutor::answer, "Such as 'Does WORD mean PERCEPT?'").optional();
    self.output("percepts", percepts_,
                "From simulated classifiers, whose errors are spread evenly");
    self.output("audio", audio_, "Each recording, for real classifiers");
    self.output("speaker", speaker_, "Whose recording comes next");
    self.output("words", words_, "The sentence");
    self.output("answers", answers_, "Yes or no");
    self.output("forget", forget_, "Before each new order");
    self.output("lessons", lessons_, "What the words mean").truth();
    self.timer(timer_, &Tutor::teach);
  }

  void prepare() override {
    curriculum_.check();
    for (const std::string& modality : perfect_) {
      if (curriculum_.modalities.contains(modality)) continue;
      throw InputError({}, "there is no modality '" + modality + "' to be perfect",
                       suggest(modality, names_of(curriculum_.modalities)));
    }
    scenes_ = clips_ ? curriculum_.scenes_in(*clips_) : curriculum_.every_scene();
  }

  void start() override {
    lessons_.publish({LessonKind::syllabus, curriculum_.syllabus()});
    answering_ = random().fork("answers");
    begin_order();
  }

 private:
  static constexpr Duration pace = 10s;
  static constexpr Duration break_length = 60s;

  void begin_order() {
    random().shuffle(scenes_);
    next_ = 0;
    has_split_ = false;
    timer_.after(pace);
  }

  bool is_at_split() const {
    return !has_split_ &&
           next_ >= static_cast<std::size_t>(split_ * static_cast<double>(scenes_.size()));
  }

  void teach() {
    if (is_at_split()) {
      has_split_ = true;
      lessons_.publish({LessonKind::split});
    }
    if (next_ < scenes_.size()) {
      show(scenes_[next_++]);
      timer_.after(is_at_split() || next_ == scenes_.size() ? break_length : pace);
      return;
    }
    lessons_.publish({LessonKind::end});
    if (--orders_left_ == 0) {
      finish();
      return;
    }
    forget_.publish({"a new order"});
    begin_order();
  }

  void show(const Curriculum::Scene& scene) {
    Percepts perceived;
    for (const auto& [modality, shown] : scene.concepts) {
      const auto& concepts = curriculum_.modalities.at(modality);
      auto index = static_cast<std::size_t>(shown - concepts.data());
      // Drawn even when it is not used, so that conditions with one seed see the same sentences.
      const bool is_wrong = !random().chance(shown->accuracy) && concepts.size() > 1;
      const std::size_t shift = is_wrong ? 1 + random().index(concepts.size() - 1) : 0;
      if (!std::ranges::contains(perfect_, modality)) index = (index + shift) % concepts.size();
      perceived.percepts.push_back({concepts[index].name, 1, modality});
    }
    if (clips_) {
      std::erase_if(perceived.percepts, [&](const Percept& percept) {
        return !std::ranges::contains(perfect_, percept.modality);
      });
      speaker_.publish({scene.clip.speaker});
      audio_.publish(with_pause(scene.clip.file));
    }
    percepts_.publish(std::move(perceived));
    const auto sentence = curriculum_.describe(scene, random());
    for (const Meaning& meaning : sentence) words_.publish({meaning.word, 1, now(), now()});
    lessons_.publish({LessonKind::situation, sentence});
  }

  void answer(const Speech& question) {
    const auto asked = words_of(question.text);
    if (!question.text.ends_with('?') || asked.size() < 4) return;
    const bool is_true = std::ranges::any_of(curriculum_.syllabus(), [&](const Meaning& meaning) {
      return asked == words_of("does " + meaning.word + " mean " + meaning.percept);
    });
    answers_.publish({is_true != answering_.chance(answer_error_) ? "yes" : "no", 1, now(), now()});
  }

  Curriculum curriculum_;
  std::optional<std::filesystem::path> clips_;
  int orders_left_ = 10;
  double split_ = 0.6;
  std::vector<std::string> perfect_;
  double answer_error_ = 0;

  Output<Percepts> percepts_;
  Output<Audio> audio_;
  Output<Percept> speaker_;
  Output<Word> words_;
  Output<Word> answers_;
  Output<Forget> forget_;
  Output<Lesson> lessons_;
  Timer timer_;

  std::vector<Curriculum::Scene> scenes_;
  std::size_t next_ = 0;
  bool has_split_ = false;
  Random answering_;
};

}  // namespace

std::unique_ptr<Component> make_tutor() { return std::make_unique<Tutor>(); }

}  // namespace attune
