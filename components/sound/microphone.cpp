#include <fmt/core.h>
#include <portaudio.h>

#include <atomic>
#include <boost/lockfree/spsc_queue.hpp>
#include <cmath>

#include "attune/messages/audio.hpp"
#include "components.hpp"

namespace attune {
namespace {

void check(PaError result, const char* action) {
  if (result < 0) throw RunError(fmt::format("cannot {}: {}.", action, Pa_GetErrorText(result)));
}

struct PortAudio {
  PortAudio() { check(Pa_Initialize(), "start PortAudio"); }
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;
  ~PortAudio() { Pa_Terminate(); }  // It closes the streams too.
};

PaDeviceIndex find_device(const std::string& wanted) {
  if (wanted.empty() && Pa_GetDefaultInputDevice() != paNoDevice) return Pa_GetDefaultInputDevice();
  std::vector<std::string> names;
  std::vector<PaDeviceIndex> fitting;
  for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); ++index) {
    const PaDeviceInfo& device = *Pa_GetDeviceInfo(index);
    if (device.maxInputChannels == 0) continue;
    if (device.name == wanted) return index;
    names.push_back(fmt::format("'{}'", device.name));
    if (fold_case(device.name).contains(fold_case(wanted))) fitting.push_back(index);
  }
  if (fitting.size() == 1) return fitting.front();
  if (names.empty()) throw RunError("there is no microphone. Plug one in, or use sound.stdin.");
  throw InputError({},
                   fmt::format("{} microphones have '{}' in their name", fitting.size(), wanted),
                   "Give 'device' a part of just one of these: " + join(names, ", ") + ".");
}

class Microphone : public Device {
 public:
  void describe(Declaration& self) override {
    self.about("Listens to a microphone, through PortAudio.");
    self.option("device", device_, "Part of its name; by default, the system's own choice");
    self.option("rate", wanted_rate_, "By default, the device's").unit("Hz").between(4000, 384'000);
    self.output("audio", audio_, "Mono, as it comes");
  }

  void stop() override { library_.reset(); }

 private:
  void open() override {
    library_.emplace();
    const PaDeviceIndex index = find_device(device_);
    const PaDeviceInfo& device = *Pa_GetDeviceInfo(index);
    rate_ = wanted_rate_.value_or(std::lround(device.defaultSampleRate));
    waiting_.emplace(rate_ * (longest_deafness / 1s));
    const PaStreamParameters input{index, 1, paFloat32, device.defaultHighInputLatency, nullptr};
    PaStream* stream = nullptr;
    check(Pa_OpenStream(&stream, &input, nullptr, rate_, paFramesPerBufferUnspecified, paNoFlag,
                        take, this),
          "open the microphone");
    check(Pa_StartStream(stream), "start the microphone");
    last_heard_ = std::chrono::steady_clock::now();
    work().notice(fmt::format("Listening to '{}' at {} Hz.", device.name, rate_));
  }

  /// On PortAudio's thread, which must never wait.
  static int take(const void* input, void* /*output*/, unsigned long count,
                  const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags,
                  void* microphone) {
    auto& self = *static_cast<Microphone*>(microphone);
    const std::size_t kept = self.waiting_->push(static_cast<const float*>(input), count);
    if (kept < count || (flags & paInputOverflow) != 0) ++self.overflows_;
    return paContinue;
  }

  void poll() override {
    if (const std::size_t lost = overflows_.exchange(0)) count_dropped(lost);
    Audio audio{rate_, std::vector<float>(waiting_->read_available())};
    const auto moment = std::chrono::steady_clock::now();
    if (!audio.samples.empty()) {
      waiting_->pop(audio.samples.data(), audio.samples.size());
      audio_.publish(std::move(audio));
      last_heard_ = moment;
    } else if (moment - last_heard_ > longest_deafness) {
      throw RunError("the microphone has stopped sending. Is it still plugged in?");
    }
  }

  std::string device_;
  std::optional<std::uint32_t> wanted_rate_;
  Output<Audio> audio_;

  std::uint32_t rate_ = 0;
  std::chrono::steady_clock::time_point last_heard_;
  std::optional<boost::lockfree::spsc_queue<float>> waiting_;
  std::atomic<std::size_t> overflows_ = 0;
  std::optional<PortAudio> library_;  // Last, so that its thread ends before what that uses.
};

}  // namespace

std::unique_ptr<Component> make_microphone() { return std::make_unique<Microphone>(); }

}  // namespace attune
