#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "attune/formats/clips.hpp"
#include "attune/formats/wave_file.hpp"
#include "attune/perception.hpp"
#include "components.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

constexpr Duration length_of_noise = 2s;
constexpr Duration longest_take = 4s;

class ExampleRecorder : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Prompts for each word of a list, and saves what is said, to train on.");
    self.option("words", list_, "A text file with one on each line").required();
    self.option("folder", folder_, "Gets a subfolder for each word. No file in it is replaced")
        .required();
    self.option("takes", takes_, "Recordings of each word").between(1, 999);
    self.input("audio", &ExampleRecorder::hear, "The microphone");
    self.metric("takes_left", takes_left_, "Recordings that are still to be made");
  }

  void prepare() override {
    words_ = read_word_list(list_);
    for (const std::string& word : words_) {
      if (!word.starts_with('.') && !word.contains('/')) continue;
      throw InputError({list_.string()}, fmt::format("'{}' cannot name a folder", word),
                       "Spell it as it is said.");
    }
  }

  void start() override {
    // Round by round, since a word that is said ten times running comes out the same each time.
    for (int take = 1; take <= takes_; ++take) {
      for (const std::string& word : words_) {
        if (!fs::exists(file_of(word, take))) wanted_.push_back({word, take});
      }
    }
    if (wanted_.empty()) {
      finish();
    } else {
      work().notice("Stay quiet for two seconds, while the room is recorded.");
    }
  }

  void stop() override { takes_left_ = static_cast<double>(wanted_.size()); }

 private:
  struct Take {
    std::string word;
    int number = 0;
  };

  fs::path file_of(const std::string& label, int take) const {
    return fs::path(folder_) / label / fmt::format("{:02}.wav", take);
  }

  void hear(const Audio& audio) {
    if (wanted_.empty()) return;
    if (!has_noise_) {
      gather_noise(audio);
      return;
    }
    for (const Segmenter::Piece& piece : segmenter_.hear(audio)) {
      if (!wanted_.empty()) judge(piece.audio);
    }
  }

  void gather_noise(const Audio& audio) {
    noise_.rate = audio.rate;
    noise_.samples.append_range(audio.samples);
    if (noise_.duration() < length_of_noise) return;
    // Only the end of it sets the noise floor. Many microphones begin with pure zeros, after which
    // the room itself would sound like a word.
    const auto end = noise_.samples.begin() + noise_.rate * (length_of_noise / 1s);
    const Audio rest{noise_.rate, {end - noise_.rate / 4, noise_.samples.end()}};
    noise_.samples.erase(end, noise_.samples.end());
    int take = 1;
    while (fs::exists(file_of("_noise_", take))) ++take;
    write_wave(file_of("_noise_", take), noise_);
    has_noise_ = true;
    prompt();
    hear(rest);
  }

  void judge(const Audio& said) {
    const auto is_clipped = [](float sample) { return std::abs(sample) > 0.99F; };
    if (said.duration() >= longest_take) {
      work().notice("That was too long. Say just the word, and then wait.");
    } else if (std::ranges::count_if(said.samples, is_clipped) > said.rate / 200) {
      work().notice("That was too loud. Move back, or turn the microphone down.");
    } else {
      write_wave(file_of(wanted_.front().word, wanted_.front().number), said);
      wanted_.pop_front();
    }
    prompt();
  }

  void prompt() {
    if (wanted_.empty()) {
      finish();
    } else {
      work().notice(fmt::format("Say \"{}\"  ({} of {})", wanted_.front().word,
                                wanted_.front().number, takes_));
    }
  }

  fs::path list_;
  std::string folder_;
  int takes_ = 10;
  double takes_left_ = 0;

  std::vector<std::string> words_;
  std::deque<Take> wanted_;
  Segmenter segmenter_{{.margin = 15, .longest = longest_take}};
  Audio noise_;
  bool has_noise_ = false;
};

}  // namespace

std::unique_ptr<Component> make_example_recorder() { return std::make_unique<ExampleRecorder>(); }

}  // namespace attune
