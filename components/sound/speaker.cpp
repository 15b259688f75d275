#include <deque>

#include "attune/formats/spoken_aloud.hpp"
#include "attune/messages/speech.hpp"
#include "components.hpp"

namespace attune {
namespace {

constexpr std::size_t most_waiting = 8;

class Speaker : public Device {
 public:
  void describe(Declaration& self) override {
    self.about("Speaks through the system's loudspeaker, with flite or espeak-ng.");
    self.option("voice", voice_, "flite's awb, kal16, rms or slt, or one of espeak-ng's");
    self.option("speed", manner_.speed, "Times the voice's own").between(0.5, 2);
    self.option("pitch", manner_.pitch, "Times the voice's own").between(0.5, 2);
    self.input("speech", &Speaker::queue, "What to say, in turn");
    self.output("speaking", speaking_, "When it starts, and when it has said everything");
  }

  void stop() override {
    has_stopped_ = true;
    current_.reset();
  }

 private:
  /// A missing program or a misspelt voice shows now, and not at the first reply.
  void open() override { synthesise("a", voice_named(voice_, manner_), 16'000); }

  void queue(const Speech& speech) {
    if (has_stopped_ || trim(speech.text).empty()) return;
    waiting_.push_back(speech.text);
    if (waiting_.size() > most_waiting) {
      waiting_.pop_front();
      count_dropped(1);
    }
    if (current_) return;
    speaking_.publish({true});
    say_next();
  }

  void poll() override {
    if (!current_) return;
    const SpokenAloud::State state = current_->state();
    // The robot cannot hear while it speaks, so a stuck sound system must not hold it for ever.
    if (state == SpokenAloud::State::speaking && now() < deadline_) return;
    if (state != SpokenAloud::State::done) {
      work().notice("A sentence could not be spoken. Check the system's loudspeaker.");
      count_dropped(1);
    }
    current_.reset();
    if (waiting_.empty()) {
      speaking_.publish({false});
    } else {
      say_next();
    }
  }

  void say_next() {
    current_.emplace(waiting_.front(), voice_named(voice_, manner_));
    deadline_ = now() + 5s + 400ms * std::ssize(waiting_.front());
    waiting_.pop_front();
  }

  std::string voice_ = "slt";
  Voice manner_;
  Output<Speaking> speaking_;

  std::deque<std::string> waiting_;
  std::optional<SpokenAloud> current_;
  Time deadline_{};
  bool has_stopped_ = false;
};

}  // namespace

std::unique_ptr<Component> make_speaker() { return std::make_unique<Speaker>(); }

}  // namespace attune
