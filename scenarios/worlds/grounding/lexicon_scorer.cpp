#include <algorithm>
#include <cmath>
#include <set>

#include "attune/messages/lexicon.hpp"
#include "components.hpp"
#include "worlds/mean.hpp"

namespace attune {
namespace {

std::span<const Mapping> mappings_of(const Stamped<Lexicon>& lexicon) {
  return lexicon ? std::span(lexicon->mappings) : std::span<const Mapping>();
}

/// How a lexicon stood at one point of each order.
struct Standing {
  Mean confirmed;
  Mean correct;
  Mean wrong;
  Mean f_score;
  Mean sentences;
  std::map<std::string, Mean> by_modality;
};

class LexiconScorer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Scores a lexicon's confirmed mappings against the truth, averaged over a tutor's orders.");
    self.option("goal", goal_, "For situations_to_goal: how many correct mappings").at_least(1);
    self.input("lexicon", lexicon_, "From a word learner");
    self.input("lessons", &LexiconScorer::take_lesson, "From the tutor or the corpus");
    self.metric("confirmed", at_end_.confirmed.value, "Mappings after all the situations");
    self.metric("correct", at_end_.correct.value, "Of those, the true ones");
    self.metric("false", at_end_.wrong.value, "The others");
    self.metric("f_score", at_end_.f_score.value, "The harmonic mean of precision and recall");
    self.metric("sentences_percent", at_end_.sentences.value,
                "Sentences with every word grounded rightly");
    self.metric("split_correct", at_split_.correct.value, "True mappings at the split");
    self.metric("split_false", at_split_.wrong.value, "False mappings at the split");
    self.metric("split_sentences_percent", at_split_.sentences.value,
                "Later sentences that the lexicon at the split gets right");
    self.metric("situations_to_goal", to_goal_.value,
                "Until it first had `goal` correct mappings; all of them if it never did");
    self.view("Mappings", growth_view_);
    self.view("Words grounded rightly, %", accuracy_view_);
  }

  void stop() override {
    growth_view_.label({has_truth_ ? "correct" : "confirmed", "false"}, "situations");
    for (std::size_t i = 0; i < growth_.size(); ++i) {
      const Standing& then = growth_[i];
      growth_view_.add_at(static_cast<double>(i),
                          {(has_truth_ ? then.correct : then.confirmed).value, then.wrong.value});
    }
    std::vector<std::string> rows = names_of(at_end_.by_modality);
    std::vector<float> cells;
    for (const std::string& row : rows) {
      for (Standing* standing : {&at_split_, &at_end_})
        cells.push_back(static_cast<float>(standing->by_modality[row].value));
    }
    accuracy_view_.show({2, cells, 0, 100, rows, {"split", "end"}});
  }

 private:
  using Sentence = std::vector<Meaning>;

  void take_lesson(const Lesson& lesson) {
    if (lesson.kind == LessonKind::syllabus) {
      has_truth_ = true;
      for (const Meaning& meaning : lesson.meanings) truth_.emplace(meaning.word, meaning.percept);
    } else if (lesson.kind == LessonKind::split) {
      split_lexicon_ = lexicon_;
      split_at_ = sentences_.size();
    } else {
      note_growth();
      if (lesson.kind == LessonKind::situation) {
        sentences_.push_back(lesson.meanings);
      } else {
        end_order();
      }
    }
  }

  void note_growth() {
    growth_.resize(std::max(growth_.size(), sentences_.size() + 1));
    if (count(lexicon_, growth_[sentences_.size()]) >= goal_ && !goal_at_)
      goal_at_ = sentences_.size();
  }

  void end_order() {
    count(lexicon_, at_end_);
    test(lexicon_, sentences_, at_end_);
    if (split_lexicon_) {
      count(split_lexicon_, at_split_);
      test(split_lexicon_, std::span(sentences_).subspan(split_at_), at_split_);
    }
    if (has_truth_) to_goal_.add(static_cast<double>(goal_at_.value_or(sentences_.size())));
    goal_at_.reset();
    sentences_.clear();
  }

  /// Returns how many are correct.
  double count(const Stamped<Lexicon>& lexicon, Standing& standing) const {
    double confirmed = 0;
    double correct = 0;
    for (const Mapping& mapping : mappings_of(lexicon)) {
      if (!mapping.confirmed) continue;
      ++confirmed;
      if (truth_.contains({mapping.word, mapping.percept})) ++correct;
    }
    standing.confirmed.add(confirmed);
    if (has_truth_) {
      standing.correct.add(correct);
      standing.wrong.add(confirmed - correct);
      standing.f_score.add(2 * correct / (confirmed + static_cast<double>(truth_.size())));
    }
    return correct;
  }

  /// A word is grounded rightly if its first confirmed mapping is the true one. An auxiliary word
  /// must have none.
  static void test(const Stamped<Lexicon>& lexicon, std::span<const Sentence> sentences,
                   Standing& standing) {
    std::map<std::string, std::string> meanings;
    for (const Mapping& mapping : mappings_of(lexicon)) {
      if (mapping.confirmed) meanings.emplace(mapping.word, mapping.percept);
    }
    for (const Sentence& sentence : sentences) {
      if (sentence.empty()) continue;
      bool are_all_right = true;
      for (const auto& [word, percept, modality] : sentence) {
        const bool is_right = meanings[word] == percept;
        standing.by_modality[percept.empty() ? "auxiliary" : modality].add_percent(is_right);
        are_all_right = are_all_right && is_right;
      }
      standing.sentences.add_percent(are_all_right);
      standing.by_modality["whole sentence"].add_percent(are_all_right);
    }
  }

  int goal_ = 18;
  Stamped<Lexicon> lexicon_;
  Stamped<Lexicon> split_lexicon_;
  bool has_truth_ = false;
  std::set<std::pair<std::string, std::string>> truth_;

  std::vector<Sentence> sentences_;  ///< Of this order.
  std::size_t split_at_ = 0;
  std::optional<std::size_t> goal_at_;

  std::vector<Standing> growth_;
  Standing at_split_;
  Standing at_end_;
  Mean to_goal_;
  Curves growth_view_;
  HeatMap accuracy_view_;
};

}  // namespace

std::unique_ptr<Component> make_lexicon_scorer() { return std::make_unique<LexiconScorer>(); }

}  // namespace attune
