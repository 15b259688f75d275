#include <algorithm>

#include "attune/messages/intention.hpp"
#include "attune/messages/lexicon.hpp"
#include "attune/messages/people.hpp"
#include "attune/messages/speech.hpp"
#include "attune/text.hpp"
#include "components.hpp"
#include "worlds/mean.hpp"
#include "worlds/room/components.hpp"

namespace attune {
namespace {

class WitsScorer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Scores what a robot makes of a cafe's guest: their place, answers and words.");
    self.input("guest", guest_, "Where the guest truly is");
    self.input("spoken", &WitsScorer::take_line, "What they truly say");
    self.input("menu", menu_, "What their words truly mean");
    self.input("people", &WitsScorer::take_track, "Where the robot thinks that they are");
    self.input("words", &WitsScorer::take_word, "What it hears");
    self.input("lexicon", lexicon_, "What it takes the words to mean");
    self.input("intention", intention_, "Where it thinks that they are going, for the map")
        .optional();
    self.metric("tracking_error_m", tracking_error_.value, "The mean distance from the guest");
    self.metric("answers_percent", answers_.value,
                "Of the guest's yes and no, those heard rightly");
    self.metric("answer_ms", answer_delay_.value, "From the end of those until they were heard");
    self.metric("words_right", words_right_, "Confirmed mappings that are true, at the end");
    self.metric("words_wrong", words_wrong_, "Those that are false");
    self.view("Map", thoughts_);
  }

  void stop() override {
    settle_answer(false);
    if (lexicon_ && menu_) count_words();
  }

 private:
  void take_track(const People& seen) {
    if (!guest_ || guest_->people.empty() || seen.people.empty()) return;
    const Point at = seen.people.front().position;
    tracking_error_.add(distance(at, guest_->people.front().position));
    if (thoughts_.due()) show_thoughts(seen.people.front());
  }

  /// A ring where it places the guest, and a halo for how likely it finds each station.
  void show_thoughts(const Person& guest) {
    constexpr int sides = 16;
    std::vector<MapLayer::Shape> shapes{{.kind = MapLayer::Shape::Kind::line, .colour = "#e8590c"}};
    for (int i = 0; i <= sides; ++i) {
      const Point rim =
          guest.position + rotated({guest.radius, 0}, 2 * std::numbers::pi * i / sides);
      shapes.front().points.push_back({rim.x, rim.y});
    }
    const bool is_fresh = menu_ && intention_ && now() - intention_.stamp < 1s;
    for (std::size_t i = 0; is_fresh && i < intention_->names.size(); ++i) {
      for (const auto& [thing, station, words] : menu_->wares) {
        if (station.name != intention_->names[i]) continue;
        shapes.push_back({.points = {{station.position.x, station.position.y}},
                          .radius = 0.4 * std::sqrt(intention_->probabilities.at(i)),
                          .colour = "#e8590c55"});
      }
    }
    thoughts_.draw(shapes);
  }

  void take_line(const Spoken& line) {
    settle_answer(false);
    if (line.text == "yes" || line.text == "no") answer_ = line.text;
    line_ends_ = now() + line.sound.duration();
  }

  void take_word(const Word& word) { settle_answer(word.text == answer_); }

  void settle_answer(bool was_heard) {
    if (answer_.empty()) return;
    answers_.add_percent(was_heard);
    if (was_heard) answer_delay_.add(1000 * to_seconds(now() - line_ends_));
    answer_.clear();
  }

  void count_words() {
    for (const Mapping& mapping : lexicon_->mappings) {
      const auto is_meant = [&](const Ware& ware) {
        return ware.thing == mapping.percept &&
               std::ranges::contains(ware.words, mapping.word, fold_case);
      };
      if (!mapping.confirmed) continue;
      ++(std::ranges::any_of(menu_->wares, is_meant) ? words_right_ : words_wrong_);
    }
  }

  Stamped<People> guest_;
  Stamped<Menu> menu_;
  Stamped<Lexicon> lexicon_;
  Stamped<Intention> intention_;
  std::string answer_;  ///< That has yet to be heard.
  Time line_ends_{};
  Mean tracking_error_;
  Mean answers_;
  Mean answer_delay_;
  double words_right_ = 0;
  double words_wrong_ = 0;
  MapLayer thoughts_;
};

}  // namespace

std::unique_ptr<Component> make_wits_scorer() { return std::make_unique<WitsScorer>(); }

}  // namespace attune
