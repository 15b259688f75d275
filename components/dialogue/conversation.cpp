#include <algorithm>
#include <utility>

#include "attune/dialogue.hpp"
#include "context.hpp"

namespace attune {
namespace {

/// A person cannot keep up with more. Past this, an inquiry is answered at once with "not known".
constexpr std::size_t max_inquiries = 64;

/// An utterance, with what the robot needs in order to act on it.
struct Understood {
  Utterance utterance;
  std::string value;
  bool is_urgent = false;
  std::string answer;
};

}  // namespace

/// Takes the robot's turns.
class Conversation::State : public Context {
 public:
  using Context::Context;

  Reaction take_reaction() { return std::exchange(reaction_, {}); }

  void set_vocabulary(const std::vector<std::string>& words) {
    vocabulary = {words.begin(), words.end()};
    knows_vocabulary = true;
    grammar = std::make_unique<Grammar>(options, vocabulary);
  }

  void believe(const Belief& belief) { beliefs[key_of(belief.about)] = belief.value; }

  void hear(const Word& word) {
    if (vocabulary.insert(word.text).second)
      grammar = std::make_unique<Grammar>(options, vocabulary);
    const Tokens tokens = words_of(word.text);
    if (tokens.empty()) return;
    Tokens longer = heard;
    longer.append_range(tokens);
    const Sentence* alone = reading_of(tokens);
    if (alone != nullptr && alone->phrase->urgent) {
      heard.clear();
    } else if (grammar->starting_with(longer).empty()) {
      if (grammar->starting_with(tokens).empty()) return hear_filler(word);
      end_utterance();
    }
    confidence_ = heard.empty() ? word.confidence : std::min(confidence_, word.confidence);
    heard.append_range(tokens);
    const Sentence* whole = reading_of(heard);
    if (grammar->starting_with(heard).back().tokens == heard ||
        (whole != nullptr && whole->phrase->urgent)) {
      end_utterance();
    }
  }

  void inquire(const Inquiry& inquiry) {
    const Question question = inquiry.question.empty() ? grammar->question_for(inquiry.about)
                                                       : Question{inquiry.about, inquiry.question};
    // One that brings its own question wants it put, whatever was answered before.
    const std::string known = inquiry.question.empty() ? belief_about(inquiry.about) : "";
    if (!known.empty() || inquiries.size() >= max_inquiries) {
      reaction_.beliefs.push_back({inquiry.about, known});
    } else if (std::ranges::none_of(
                   inquiries, [&](const Wanted& w) { return w.question.about == inquiry.about; })) {
      inquiries.push_back({question});
      if (!awaits_answer() && heard.empty()) ask_next();
    }
  }

  void tell(const std::string& text) {
    say(text);
    if (moves.empty()) open_exchange(Move::statement);
  }

  void time_out() {
    if (heard.empty()) return give_up_waiting();
    end_utterance();
    if (moves.empty()) ask_next();
  }

  std::optional<Duration> patience() const {
    if (!heard.empty()) return options.pause;
    return moves.empty() ? std::nullopt : std::optional(options.timeout);
  }

 private:
  // From words to utterances.

  void end_utterance() {
    const Sentence* sentence = reading_of(std::exchange(heard, {}));
    if (sentence == nullptr) return;
    const std::string about =
        sentence->is_bare_answer() ? inquiries.front().question.about : sentence->about();
    take(
        {{sentence->phrase->move, about, sentence->slots, join(sentence->tokens, " "), confidence_},
         sentence->value(),
         sentence->phrase->urgent,
         sentence->phrase->answer});
  }

  /// A word of no phrase is skipped, unless it is a learned way to say yes or no.
  void hear_filler(const Word& word) {
    if (!heard.empty()) return;
    if (const auto move = habitual_meaning(key_of(word.text)))
      take({{*move, "", {}, word.text, word.confidence}});
  }

  // Exchanges.

  bool awaits_answer() const { return unsure_ || is_asking; }

  void take(Understood said) {
    const Move move = said.utterance.move;
    const bool is_yes_or_no = move == Move::yes || move == Move::no;
    if (said.is_urgent) {
      close_exchange();
      while (!inquiries.empty()) settle_inquiry("");
    } else if (is_yes_or_no || move == Move::acknowledgement) {
      if (!may_come_next(move)) return;
      if (is_yes_or_no && said.utterance.confidence < options.sure) return give_up_waiting();
      if (unsure_) return settle_doubt(move);
    } else if (said.utterance.confidence < options.sure && can_hear_answers()) {
      close_exchange();
      unsure_ = std::move(said);
      doubts_voiced_ = 0;
      return voice_doubt();
    } else if (said.utterance.confidence < options.sure && said.utterance.text != doubted_text_) {
      // With no yes or no to hear, the same words a second time are the confirmation.
      doubted_text_ = said.utterance.text;
      return say(options.lines.misheard);
    }
    doubted_text_.clear();
    act_on(std::move(said));
  }

  void act_on(Understood said) {
    Utterance& utterance = said.utterance;
    const Move move = utterance.move;
    if (is_asking && (move == Move::yes || move == Move::no)) {
      utterance.about = inquiries.front().question.about;
      said.value = name_of(move);
    }
    reaction_.understood.push_back(utterance);
    if (!may_come_next(move)) close_exchange();
    moves.push_back(move);
    is_asking = false;

    if (move == Move::statement || move == Move::yes || move == Move::no) {
      if (!inquiries.empty() &&
          key_of(inquiries.front().question.about) == key_of(utterance.about)) {
        settle_inquiry(said.value);
      } else if (!utterance.about.empty()) {
        learn({utterance.about, said.value});
      }
    }
    reply_to(said);
  }

  void reply_to(const Understood& said) {
    const Move move = said.utterance.move;
    const std::string known = belief_about(said.utterance.about);
    std::optional<Move> reply;
    if ((move == Move::yes_no_question || move == Move::wh_question) && known.empty()) {
      say(options.lines.unknown);
    } else if (move == Move::yes_no_question) {
      reply = key_of(known) == key_of(said.value) ? Move::yes : Move::no;
      say(reply == Move::yes ? options.lines.yes : options.lines.no);
    } else if (move == Move::wh_question) {
      reply = Move::statement;
      std::vector<Slot> slots = said.utterance.slots;
      slots.push_back({"value", known});
      say(fill_slots(said.answer, slots));
    } else if (may_come_next(Move::acknowledgement)) {
      reply = Move::acknowledgement;
      say(options.lines.acknowledgement);
    }
    if (reply) moves.push_back(*reply);
    if (!reply || !may_come_next() || !inquiries.empty()) ask_next();
  }

  void open_exchange(Move move) {
    moves = {move};
    if (!may_come_next() && !awaits_answer()) moves.clear();
  }

  void close_exchange() {
    moves.clear();
    unsure_.reset();
    is_asking = false;
  }

  void give_up_waiting() {
    if (unsure_ && doubts_voiced_ < options.tries) return voice_doubt();
    ask_next();
  }

  // Clarifying.

  void voice_doubt() {
    ++doubts_voiced_;
    say(fill_slots(options.lines.clarify, {{"words", unsure_->utterance.text}}));
    open_exchange(Move::yes_no_question);
  }

  void settle_doubt(Move answer) {
    Understood doubted = std::move(*unsure_);
    close_exchange();
    if (answer == Move::yes) {
      doubted.utterance.confidence = 1;
      act_on(std::move(doubted));
    } else if (inquiries.empty()) {
      say(options.lines.misheard);
    } else {
      ask_next();
    }
  }

  // Beliefs, and intentions to know.

  void learn(const Belief& belief) {
    if (!belief.value.empty()) believe(belief);
    reaction_.beliefs.push_back(belief);
  }

  void settle_inquiry(const std::string& value) {
    learn({inquiries.front().question.about, value});
    inquiries.pop_front();
  }

  /// Closes the exchange, and opens one for the oldest inquiry that has tries left.
  void ask_next() {
    close_exchange();
    while (!inquiries.empty() && inquiries.front().asked >= options.tries) settle_inquiry("");
    if (inquiries.empty()) return;
    auto& [question, asked] = inquiries.front();
    ++asked;
    is_asking = true;
    say(question.ask);
    open_exchange(question.answer.empty() ? Move::yes_no_question : Move::wh_question);
  }

  void say(const std::string& text) {
    if (!text.empty()) reaction_.said.push_back({text});
  }

  double confidence_ = 1;  ///< Of the least sure word of the utterance under way.

  std::optional<Understood> unsure_;  ///< The exchange is about whether this was said.
  int doubts_voiced_ = 0;
  std::string doubted_text_;

  Reaction reaction_;
};

Conversation::Conversation(const DialogueOptions& options, ReplyHabits habits)
    : state_(std::make_unique<State>(options, std::move(habits))) {}
Conversation::Conversation(Conversation&& other) noexcept = default;
Conversation& Conversation::operator=(Conversation&& other) noexcept = default;
Conversation::~Conversation() = default;

void Conversation::set_vocabulary(const std::vector<std::string>& words) {
  state_->set_vocabulary(words);
}
void Conversation::believe(const Belief& belief) { state_->believe(belief); }
std::optional<Duration> Conversation::patience() const { return state_->patience(); }
ExpectedWords Conversation::expected() const { return expected_words(*state_); }

Conversation::Reaction Conversation::hear(const Word& word) {
  state_->hear(word);
  return state_->take_reaction();
}

Conversation::Reaction Conversation::inquire(const Inquiry& inquiry) {
  state_->inquire(inquiry);
  return state_->take_reaction();
}

Conversation::Reaction Conversation::tell(const std::string& text) {
  state_->tell(text);
  return state_->take_reaction();
}

Conversation::Reaction Conversation::time_out() {
  state_->time_out();
  return state_->take_reaction();
}

}  // namespace attune
