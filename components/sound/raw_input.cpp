#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "attune/messages/audio.hpp"
#include "components.hpp"

namespace attune {
namespace {

ATTUNE_CHOICE(SampleFormat, s16le, f32le);

/// What a recorder may have queued while the agent loaded or stalled, in seconds. So much is heard
/// at once, so that no delay stays. Anything faster is a file, and is played at its own speed.
constexpr double longest_backlog = 4;
/// Allows for a sound card's clock running faster than ours.
constexpr double pace = 1.005;

class RawInput : public Device {
 public:
  void describe(Declaration& self) override {
    self.about("Listens to raw audio on standard input.");
    self.option("rate", rate_, "Samples a second").unit("Hz").between(4000, 384'000);
    self.option("channels", channels_, "They are mixed to one").between(1, 64);
    self.option("format", format_, "Of each sample");
    self.option("endless", is_endless_,
                "If the sound ends or stalls, go on with silence instead of stopping the robot");
    self.output("audio", audio_, "Mono, as it comes");
  }

 private:
  void open() override {
    struct stat input{};
    if (fstat(STDIN_FILENO, &input) != 0 || isatty(STDIN_FILENO) == 1) {
      throw InputError({}, "no audio is piped to standard input",
                       "Start the command with 'arecord -q -t raw -f S16_LE -r 16000 |'.");
    }
    if (!S_ISREG(input.st_mode)) allowance_ = longest_backlog * rate_;
  }

  void poll() override {
    const double due = to_seconds(period) * rate_;
    allowance_ = std::min(allowance_ + pace * due, longest_backlog * rate_);
    if (!has_ended_) read_waiting();
    if (Audio audio = decode(); !audio.samples.empty()) {
      allowance_ -= static_cast<double>(audio.samples.size());
      audio_.publish(std::move(audio));
      last_heard_ = now();
    } else if (is_endless_) {
      if (has_ended_ || has_stalled(300ms))
        audio_.publish({rate_, std::vector<float>(std::lround(due))});
    } else if (has_ended_) {
      work().notice("The audio on standard input has ended.");
      finish();
    } else if (has_stalled(longest_deafness)) {
      throw RunError("the audio on standard input has stalled. If it may, set 'endless: true'.");
    }
  }

  bool has_stalled(Duration span) const { return last_heard_ && now() - *last_heard_ > span; }
  std::size_t sample_size() const { return format_ == SampleFormat::s16le ? 2 : 4; }

  void read_waiting() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 0) != 1) return;
    const std::size_t had = bytes_.size();
    bytes_.resize(static_cast<std::size_t>(allowance_) * channels_ * sample_size());
    const ssize_t count = read(STDIN_FILENO, &bytes_[had], bytes_.size() - had);
    if (count < 0 && errno != EINTR && errno != EAGAIN)
      throw std::system_error(errno, std::generic_category(), "cannot read standard input");
    has_ended_ = count == 0;
    bytes_.resize(had + std::max<ssize_t>(count, 0));
    const auto begins = [&](const char* magic) { return bytes_.starts_with(magic); };
    if (!last_heard_ && std::ranges::any_of(std::array{"RIFF", "fLaC", "OggS"}, begins)) {
      throw InputError({}, "standard input has an audio file, not raw samples",
                       "Give arecord '-t raw', or convert a file with "
                       "'sox FILE -t raw -e signed -b 16 -c 1 -r 16000 -'.");
    }
  }

  template <class Number>
  Number number_at(std::size_t index) const {
    Number number{};
    std::memcpy(&number, &bytes_[index * sizeof number], sizeof number);
    return number;
  }

  /// Takes the whole frames out of the bytes.
  Audio decode() {
    Audio audio{rate_, std::vector<float>(bytes_.size() / sample_size() / channels_)};
    const std::size_t count = audio.samples.size() * channels_;
    for (std::size_t i = 0; i < count; ++i) {
      const float sample = format_ == SampleFormat::f32le
                               ? number_at<float>(i)
                               : static_cast<float>(number_at<std::int16_t>(i)) / 32'768;
      if (std::isfinite(sample))
        audio.samples[i / channels_] +=
            std::clamp(sample, -1.F, 1.F) / static_cast<float>(channels_);
    }
    bytes_.erase(0, count * sample_size());
    return audio;
  }

  std::uint32_t rate_ = 16'000;
  std::size_t channels_ = 1;
  SampleFormat format_ = SampleFormat::s16le;
  bool is_endless_ = false;
  Output<Audio> audio_;

  double allowance_ = 0;  ///< How many frames may be read now.
  std::string bytes_;
  bool has_ended_ = false;
  std::optional<Time> last_heard_;
};

}  // namespace

std::unique_ptr<Component> make_raw_input() { return std::make_unique<RawInput>(); }

}  // namespace attune
