#include <algorithm>

#include "attune/speech.hpp"
#include "hearing.hpp"

namespace attune {
namespace {

/// The robot's voice rings on in the room.
constexpr std::size_t echo_frames = 12;

}  // namespace

struct Listener::State {
  State(std::shared_ptr<const speech::Network> trained, const ListeningOptions& options)
      : network(std::move(trained)),
        cochlea(network->tonotopy),
        hearing(*network),
        biased(speech::Decision::make(*network)),
        unbiased(speech::Decision::make(*network)),
        threshold(options.threshold) {
    for (const std::string& word : options.urgent)
      urgent.push_back(speech::find_word(network->words, word));
  }

  void hear(std::span<const float> power, std::vector<Report>& reports) {
    const std::span evidence = hearing.hear(power);
    if (evidence.empty()) return;
    // An urgent word is also judged as if nothing were expected, so that no bias can hide it.
    const auto impartial = unbiased->step(evidence);
    if (impartial && std::ranges::contains(urgent, impartial->word)) report(*impartial, reports);
    if (const auto verdict = biased->step(evidence)) report(*verdict, reports);
  }

  void report(const speech::Verdict& verdict, std::vector<Report>& reports) {
    const bool is_repeat =
        verdict.word == last.word && verdict.onset + verdict.offset < 2 * last.offset;
    if (verdict.confidence < threshold || is_repeat) return;
    last = verdict;
    reports.push_back({hearing.word_of(verdict), heard});
    Word& word = reports.back().word;
    word.offset = std::min(word.offset, heard);
  }

  std::shared_ptr<const speech::Network> network;
  speech::Cochlea cochlea;
  speech::Frames power;
  speech::Hearing hearing;
  std::unique_ptr<speech::Decision> biased;
  std::unique_ptr<speech::Decision> unbiased;
  double threshold;
  std::vector<std::size_t> urgent;
  speech::Verdict last;
  Time heard{};
  bool is_speaking = false;
  std::size_t echo_left = 0;
};

Listener::Listener(const SpeechModel& model, const ListeningOptions& options)
    : state_(std::make_unique<State>(model.network_, options)) {}
Listener::Listener(Listener&& other) noexcept = default;
Listener& Listener::operator=(Listener&& other) noexcept = default;
Listener::~Listener() = default;

std::vector<Listener::Report> Listener::hear(const Audio& audio) {
  State& state = *state_;
  std::vector<Report> reports;
  state.cochlea.hear(audio, state.power);
  const speech::Frames& power = state.power;
  for (std::size_t frame = 0; frame < power.size(); ++frame) {
    state.heard += speech::frame_period;
    const bool is_deaf = state.is_speaking || state.echo_left > 0;
    if (state.echo_left > 0) --state.echo_left;
    if (is_deaf) state.hearing.pathway.cells.track_noise(power[frame]);
    state.hear(is_deaf ? std::span<const float>() : power[frame], reports);
  }
  return reports;
}

std::vector<Listener::Report> Listener::finish() {
  std::vector<Report> reports;
  for (std::size_t frame = 0; frame < 3 * speech::closing_frames; ++frame)
    state_->hear({}, reports);
  return reports;
}

void Listener::expect(const ExpectedWords& expected) {
  const std::vector<std::string>& words = state_->network->words;
  std::vector<float> weights(words.size());
  for (const auto& [text, weight] : expected.words) {
    const std::size_t word = speech::find_word(words, text);
    if (word != speech::other_word && word < words.size() && weight > weights[word])
      weights[word] = static_cast<float>(std::min(weight, 1.0));
  }
  state_->biased->expect(weights);
}

void Listener::set_speaking(bool speaking) {
  if (state_->is_speaking && !speaking) state_->echo_left = echo_frames;
  state_->is_speaking = speaking;
}

std::vector<double> Listener::evidence() const {
  const std::vector<float> standings = state_->biased->standings();
  return {standings.begin() + 1, standings.end()};
}

std::span<const std::uint32_t> Listener::spikes() const {
  return state_->hearing.pathway.liquid.spikes();
}

}  // namespace attune
