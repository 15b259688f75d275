#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "attune/grounding.hpp"
#include "attune/learner.hpp"
#include "attune/messages/dialogue.hpp"
#include "attune/messages/speech.hpp"
#include "components.hpp"

namespace attune {
namespace {

std::string matter_of(const Mapping& mapping) { return mapping.word + " means " + mapping.percept; }

Value facts_of(const Mapping& mapping) {
  const auto rounded = [](double number) { return std::round(100 * number) / 100; };
  return Value::map({{"word", mapping.word},
                     {"percept", mapping.percept},
                     {"evidence", rounded(mapping.evidence)},
                     {"together", rounded(mapping.together)},
                     {"uses", rounded(mapping.uses)},
                     {"answers", mapping.answers}});
}

/// The surest words against their percepts.
void show_matrix(const Lexicon& lexicon, HeatMap& view) {
  constexpr std::size_t most_shown = 40;
  auto shown = lexicon.mappings;
  std::ranges::stable_sort(shown, std::greater(),
                           [](const Mapping& m) { return std::pair(m.confirmed, m.evidence); });
  shown.resize(std::min(shown.size(), most_shown));
  std::ranges::stable_sort(shown, {}, [](const Mapping& m) { return std::tie(m.percept, m.word); });
  HeatMap::Matrix matrix;
  const auto place_of = [](const std::string& label, std::vector<std::string>& labels) {
    const auto place = static_cast<std::size_t>(std::ranges::find(labels, label) - labels.begin());
    if (place == labels.size()) labels.push_back(label);
    return place;
  };
  for (const Mapping& mapping : shown) place_of(mapping.percept, matrix.column_labels);
  matrix.columns = matrix.column_labels.size();
  std::vector<float> cells;
  for (const Mapping& mapping : shown) {
    const std::size_t row = place_of(mapping.word, matrix.row_labels);
    cells.resize(matrix.row_labels.size() * matrix.columns);
    cells[row * matrix.columns + place_of(mapping.percept, matrix.column_labels)] =
        mapping.confirmed ? 1 : 0.4F;
  }
  matrix.values = cells;
  view.show(matrix);
}

class GroundingLearner : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about("Learns what words mean from the percepts that are present when they are said.");
    options_.declare(self);
    self.option("pause", pause_, "The silence that ends an utterance").above(0).run_time();
    self.option("lead", lead_,
                "Percepts from this long before an utterance's first word count as present")
        .run_time();
    self.option("question", question_, "How it asks about a tentative {word} and {percept}")
        .run_time();
    self.option("question_gap", question_gap_, "The least time between questions").run_time();
    self.input("words", &GroundingLearner::hear, "From a recogniser");
    self.input("percepts", &GroundingLearner::perceive, "From any number of perceivers");
    self.input("understood", &GroundingLearner::take_understood,
               "The dialogue's utterances. It then learns nothing from requests, questions and "
               "answers, which are seldom about what is in view")
        .optional();
    self.input("answers", &GroundingLearner::take_answer, "The dialogue's beliefs").optional();
    self.input("naming", &GroundingLearner::name, "A percept to find words for").optional();
    self.input("forget", &GroundingLearner::forget, "Starts it again from nothing").optional();
    self.output("lexicon", lexicon_, "Whenever a mapping comes, goes or changes its standing");
    self.output("references", references_, "For each utterance, what it refers to in the scene");
    self.output("names", names_, "For each percept asked about, its words");
    self.output("questions", questions_,
                "For the dialogue's inquiries: its likeliest tentative mapping");
    self.timer(silence_, &GroundingLearner::end_utterance);
    self.timer(rest_, &GroundingLearner::publish_lexicon);
    self.view("Lexicon: confirmed 1, tentative 0.4", matrix_);
  }

  void prepare() override {
    fill_slots(question_, {{"word"}, {"percept"}});
    learner_ = WordLearner(options_);
  }

  void start() override { publish_lexicon(); }

  void stop() override {
    if (!said_.empty()) end_utterance();
    if (rest_.running()) publish_lexicon();
  }

  Needs needs() const override { return {.model = false}; }

  void train(const Training& training) override {
    read_situations(training.data,
                    [&](const Situation& situation, int /*line*/) { learner_.observe(situation); });
  }

  void save(Model& model) const override {
    learner_.save(model);
    model.facts["lexicon"] = Value::list();
    model.facts["tentative"] = Value::list();
    for (const Mapping& mapping : learner_.lexicon().mappings) {
      model.facts[mapping.confirmed ? "lexicon" : "tentative"].push_back(facts_of(mapping));
    }
    model.facts["auxiliary"] = learner_.lexicon().auxiliary;
  }

  void load(const Model& model) override { learner_.load(model); }
  void save_state(Model& state) const override { save(state); }
  void restore_state(const Model& state) override { load(state); }

  void predict(const Prediction& prediction) override {
    read_situations(prediction.data, [&](const Situation& situation, int line) {
      const auto meanings = learner_.resolve(situation);
      const auto surest = std::ranges::max_element(
          meanings, {}, [](const Mapping& m) { return std::pair(m.confirmed, m.evidence); });
      const Mapping best = surest == meanings.end() ? Mapping{} : *surest;
      std::vector<std::string> all;
      for (const Mapping& meaning : meanings) {
        if (meaning.confirmed) all.push_back(meaning.word + "=" + meaning.percept);
      }
      // The confidence is how often the word has gone with the percept, by Laplace's rule.
      prediction.answer({std::to_string(line),
                         best.percept,
                         meanings.empty() ? 0 : (best.together + 1) / (best.uses + 2),
                         best.confirmed,
                         {},
                         {{"word", best.word}, {"references", join(all, " | ")}}});
    });
  }

 private:
  static constexpr std::size_t longest_utterance = 64;  // Words. Talk with no pause is cut here.
  static constexpr std::size_t most_remembered = 64;    // Questions.
  static constexpr Duration longest_word = 5s;
  /// The batch method waits for a break as long as this.
  static constexpr Duration break_length = 30s;

  struct Sighting {
    Percept percept;
    Time stamp{};
  };

  void hear(const Word& word) {
    if (said_.empty()) onset_ = std::clamp(word.onset, now() - longest_word, now());
    said_.push_back(word.text);
    silence_.after(said_.size() < longest_utterance ? pause_ : 0s);
  }

  void take_understood(const Utterance& utterance) {
    if (!said_.empty() && utterance.move != Move::statement) is_about_scene_ = false;
  }

  void perceive(const Percepts& perceived) {
    for (const Percept& percept : perceived.percepts) sightings_.push_back({percept, now()});
    const Time oldest = (said_.empty() ? now() - longest_word : onset_) - lead_;
    while (!sightings_.empty() && sightings_.front().stamp < oldest) sightings_.pop_front();
  }

  /// Each percept around the utterance, at its likeliest.
  std::vector<Percept> scene() const {
    std::map<std::string, Percept> likeliest;
    for (const auto& [percept, stamp] : sightings_) {
      if (stamp < onset_ - lead_) continue;
      Percept& kept = likeliest.try_emplace(percept.name, percept).first->second;
      kept.probability = std::max(kept.probability, percept.probability);
    }
    std::vector<Percept> present;
    for (const auto& [name, percept] : likeliest) present.push_back(percept);
    return present;
  }

  void end_utterance() {
    const Situation situation{join(std::exchange(said_, {}), " "), scene()};
    const bool teaches = std::exchange(is_about_scene_, true);
    if (options_.method == GroundingMethod::gibbs) {
      if (teaches) learner_.observe(situation);
      rest_.after(break_length);
      return;
    }
    references_.publish({situation.utterance, learner_.resolve(situation)});
    if (!teaches) return;
    learner_.observe(situation);
    publish_lexicon();
    ask();
  }

  void ask() {
    if (now() < next_question_) return;
    for (const Mapping& doubt : learner_.open_questions()) {
      if (std::ranges::contains(asked_, matter_of(doubt), matter_of)) continue;
      questions_.publish({matter_of(doubt), fill_slots(question_, {{"word", doubt.word},
                                                                   {"percept", doubt.percept}})});
      asked_.push_back(doubt);
      if (asked_.size() > most_remembered) asked_.pop_front();
      next_question_ = now() + question_gap_;
      return;
    }
  }

  void take_answer(const Belief& belief) {
    const auto question = std::ranges::find(asked_, belief.about, matter_of);
    if (question == asked_.end() || (belief.value != "yes" && belief.value != "no")) return;
    learner_.answer(question->word, question->percept, belief.value == "yes");
    asked_.erase(question);
    publish_lexicon();
  }

  void name(const Percept& percept) {
    names_.publish({percept.name, learner_.names_for(percept.name)});
  }

  void forget(const Forget& /*request*/) {
    learner_ = WordLearner(options_);
    asked_.clear();
    publish_lexicon();
  }

  void publish_lexicon() {
    const Lexicon& lexicon = learner_.lexicon();
    std::string standing = join(lexicon.auxiliary, " ") + "\n";
    for (const Mapping& mapping : lexicon.mappings)
      standing += matter_of(mapping) + (mapping.confirmed ? "!" : "?");
    if (standing == published_standing_) return;
    published_standing_ = std::move(standing);
    lexicon_.publish(lexicon);
    if (matrix_.due()) show_matrix(lexicon, matrix_);
  }

  GroundingOptions options_;
  Duration pause_ = 1s;
  Duration lead_ = 1s;
  std::string question_ = "Does {word} mean {percept}?";
  Duration question_gap_ = 10s;

  Output<Lexicon> lexicon_;
  Output<Reference> references_;
  Output<Reference> names_;
  Output<Inquiry> questions_;
  Timer silence_;
  Timer rest_;
  HeatMap matrix_;

  WordLearner learner_;
  std::vector<std::string> said_;
  bool is_about_scene_ = true;
  Time onset_{};
  std::deque<Sighting> sightings_;
  std::deque<Mapping> asked_;
  Time next_question_{};
  std::string published_standing_;
};

}  // namespace

std::unique_ptr<Component> make_grounding_learner() { return std::make_unique<GroundingLearner>(); }

}  // namespace attune
