#include <cmath>

#include "attune/dialogue.hpp"
#include "attune/learner.hpp"
#include "transcripts.hpp"

namespace attune {
namespace {

class DialogueManager : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Understands words, takes turns, asks questions, and tells the recogniser what to expect.");
    options_.declare(self);
    self.option("find_out", find_out_, "Matters to ask about at the start").run_time();
    self.option("labels", labels_,
                "What the move labels of transcripts stand for; by default, the Map Task's");
    self.input("words", &DialogueManager::hear, "From the recogniser");
    self.input("vocabulary", &DialogueManager::take_vocabulary, "Which words can be heard")
        .optional();
    self.input("speaking", &DialogueManager::take_speaking,
               "A wait for a reply starts when the robot falls silent")
        .optional();
    self.input("inquiries", &DialogueManager::inquire, "Intentions to know").optional();
    self.input("facts", &DialogueManager::believe, "What the robot comes to believe by other means")
        .optional();
    self.input("say", &DialogueManager::tell, "Statements for the robot to make").optional();
    self.output("utterances", utterances_, "What the person said, once it is sure");
    self.output("beliefs", beliefs_, "What it was told, and the outcome of each inquiry");
    self.output("speech", speech_, "For the loudspeaker");
    self.output("expected", expected_, "For the recogniser's bias, on each change");
    self.timer(opening_, &DialogueManager::open);
    self.timer(waiting_, &DialogueManager::time_out);
    self.view("Transcript", transcript_);
  }

  void prepare() override {
    Conversation trial(options_);
    for (const std::string& about : find_out_) trial.inquire({about});
  }

  void start() override {
    conversation_.emplace(options_, habits_);
    for (const auto& [about, value] : learned_) conversation_->believe({about, value});
    opening_.after(0s);  // After the first messages, so that the vocabulary is known.
  }

  Needs needs() const override { return {.model = false}; }

  std::vector<std::filesystem::path> files_named_by(
      const std::filesystem::path& data) const override {
    return transcript_files(data);
  }

  void train(const Training& training) override {
    for (const Reply& reply : read_replies(training.data, labels_))
      habits_.count(reply.to, reply.move, reply.first_word);
  }

  void save(Model& model) const override {
    habits_.save(model);
    const auto names = choice_names<Move>();
    for (std::size_t to = 0; to < names.size(); ++to) {
      Value row = Value::map({{"after", names[to]}});
      for (std::size_t reply = 0; reply < names.size(); ++reply) {
        row[names[reply]] =
            std::round(100 * habits_.chance(static_cast<Move>(to), static_cast<Move>(reply)));
      }
      model.facts["replies_percent"].push_back(row);
    }
  }

  void load(const Model& model) override { habits_.load(model); }

  void save_state(Model& state) const override {
    if (learned_.empty()) return;
    std::vector<std::string> values;
    for (const auto& [about, value] : learned_) {
      values.push_back(value);
      state.facts["beliefs"][about] = value;
    }
    state.put_texts("matters", names_of(learned_));
    state.put_texts("values", values);
  }

  void restore_state(const Model& state) override {
    const auto matters = state.get_texts("matters");
    const auto values = state.get_texts("values");
    state.require(matters.size() == values.size(), "its beliefs do not pair up");
    for (std::size_t i = 0; i < matters.size(); ++i) learned_[matters[i]] = values[i];
  }

  void predict(const Prediction& prediction) override {
    const std::size_t moves = choice_names<Move>().size();
    for (const Reply& reply : read_replies(prediction.data, labels_)) {
      Move best{};
      for (std::size_t i = 0; i < moves; ++i) {
        if (habits_.chance(reply.to, static_cast<Move>(i)) > habits_.chance(reply.to, best))
          best = static_cast<Move>(i);
      }
      prediction.answer({reply.id,
                         name_of(best),
                         habits_.chance(reply.to, best),
                         true,
                         {},
                         {{"after", name_of(reply.to)}, {"actual", name_of(reply.move)}}});
    }
  }

 private:
  void open() {
    for (const std::string& about : find_out_) inquire({about});
  }

  void hear(const Word& word) {
    transcript_.add("heard", word.text,
                    std::to_string(std::lround(100 * word.confidence)) + "% sure");
    publish(conversation_->hear(word));
  }

  void take_vocabulary(const Vocabulary& vocabulary) {
    conversation_->set_vocabulary(vocabulary.words);
    publish_expected();
  }

  void believe(const Belief& belief) {
    conversation_->believe(belief);
    learned_[belief.about] = belief.value;
    publish_expected();
  }

  void take_speaking(const Speaking& speaking) {
    is_speaking_ = speaking.active;
    wait();
  }

  void inquire(const Inquiry& inquiry) { publish(conversation_->inquire(inquiry)); }
  void tell(const Speech& speech) { publish(conversation_->tell(speech.text)); }
  void time_out() { publish(conversation_->time_out()); }

  void publish(const Conversation::Reaction& reaction) {
    for (const Utterance& utterance : reaction.understood) utterances_.publish(utterance);
    for (const Belief& belief : reaction.beliefs) {
      beliefs_.publish(belief);
      if (!belief.value.empty()) learned_[belief.about] = belief.value;
    }
    for (const Speech& speech : reaction.said) {
      speech_.publish(speech);
      transcript_.add("robot", speech.text);
    }
    publish_expected();
    wait();
  }

  void publish_expected() {
    ExpectedWords expected = conversation_->expected();
    std::string json = to_json(expected);
    if (json == last_expected_) return;
    last_expected_ = std::move(json);
    expected_.publish(std::move(expected));
  }

  void wait() {
    const auto patience = conversation_->patience();
    if (patience && !is_speaking_) {
      waiting_.after(*patience);
    } else {
      waiting_.cancel();
    }
  }

  DialogueOptions options_;
  std::vector<std::string> find_out_;
  std::map<std::string, Move> labels_{{"acknowledge", Move::acknowledgement},
                                      {"ready", Move::acknowledgement},
                                      {"align", Move::yes_no_question},
                                      {"check", Move::yes_no_question},
                                      {"query_yn", Move::yes_no_question},
                                      {"query_w", Move::wh_question},
                                      {"clarify", Move::statement},
                                      {"explain", Move::statement},
                                      {"reply_w", Move::statement},
                                      {"reply_y", Move::yes},
                                      {"reply_n", Move::no},
                                      {"instruct", Move::command}};
  ReplyHabits habits_;
  std::optional<Conversation> conversation_;
  std::map<std::string, std::string> learned_;  ///< The beliefs that the file did not give it.
  std::string last_expected_ = to_json(ExpectedWords{});
  bool is_speaking_ = false;

  Output<Utterance> utterances_;
  Output<Belief> beliefs_;
  Output<Speech> speech_;
  Output<ExpectedWords> expected_;
  Timer opening_;
  Timer waiting_;
  Transcript transcript_;
};

}  // namespace

void add_dialogue(Registry& registry) { registry.add<DialogueManager>("dialogue.manager"); }

}  // namespace attune
