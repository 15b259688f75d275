#include "attune/formats/voices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "attune/error.hpp"
#include "attune/formats/audio.hpp"
#include "attune/formats/spoken_aloud.hpp"
#include "attune/program.hpp"

namespace attune {
namespace {

const std::vector<std::string>& flite_voices() {
  static const std::vector<std::string> names{"awb", "kal16", "rms", "slt"};
  return names;
}

constexpr std::array accents{"en-us",     "en-gb",  "en-gb-x-rp",    "en-gb-scotland",
                             "en-us-nyc", "en-029", "en-gb-x-gbclan"};
constexpr std::array training_variants{
    "m1",    "m2",      "m3",     "m4",     "m6",   "m8",    "f1",     "f2",   "f4",
    "f5",    "klatt",   "klatt2", "klatt3", "Andy", "Annie", "Denis",  "Lee",  "adam",
    "anika", "belinda", "david",  "linda",  "max",  "paul",  "quincy", "steph"};
constexpr std::array held_out_variants{"m5", "m7", "f3", "Michael", "aunty", "robert"};

/// What it prints of errors is dropped.
Program start_synthesiser(const std::vector<std::string>& words, const MemoryFile& output) {
  const MemoryFile errors;
  try {
    return {words, {&output, &errors}};
  } catch (const RunError& error) {
    throw RunError(fmt::format("{} Install the package {}.", error.what(), words[0]));
  }
}

void run_program(const std::vector<std::string>& words, const MemoryFile& output) {
  if (start_synthesiser(words, output).wait() != 0)
    throw RunError(
        fmt::format("{} could not say '{}'. Check the voice's name.", words[0], words.back()));
}

/// espeak-ng would take [[...]] for phonemes, <...> for markup, and a control character for a
/// command.
std::string plain(std::string text) {
  const auto is_special = [](unsigned char letter) {
    return letter < ' ' || std::string_view("[]<>").contains(static_cast<char>(letter));
  };
  std::ranges::replace_if(text, is_special, ' ');
  return text;
}

enum class Outlet : std::uint8_t { standard_output, loudspeaker };

std::vector<std::string> command_for(std::vector<std::string> texts, const Voice& voice,
                                     Outlet outlet) {
  const bool is_aloud = outlet == Outlet::loudspeaker;
  std::ranges::transform(texts, texts.begin(), plain);
  const std::string text = join(texts, ". <break time=\"900ms\"/> ");
  if (voice.synthesiser == Synthesiser::espeak_ng) {
    constexpr double words_a_minute = 160;
    const long pitch = std::clamp(std::lround(50 + 60 * std::log2(voice.pitch)), 0L, 99L);
    const long speed = std::lround(words_a_minute * voice.speed);
    std::vector<std::string> words{
        "espeak-ng",          "-m", "-v", voice.name, "-s", std::to_string(speed), "-p",
        std::to_string(pitch)};
    if (!is_aloud) words.insert(words.end(), {"-w", "/dev/stdout"});
    words.insert(words.end(), {"--", boost::replace_all_copy(text, "&", "&amp;")});
    return words;
  }
  // flite would fall back on its default voice in silence, or take the name for a file or an
  // address.
  if (!std::ranges::contains(flite_voices(), voice.name)) {
    throw InputError({}, "flite has no voice '" + voice.name + "'",
                     suggest(voice.name, flite_voices()));
  }
  return {"flite",
          "-voice",
          voice.name,
          "--setf",
          fmt::format("duration_stretch={}", 1 / voice.speed),
          "--setf",
          fmt::format("f0_shift={}", voice.pitch),
          "-o",
          is_aloud ? "play" : "/dev/stdout",
          "-t",
          text};
}

/// Empty if the voice makes no sound.
Audio speak(const std::vector<std::string>& texts, const Voice& voice) {
  const MemoryFile wave;
  run_program(command_for(texts, voice, Outlet::standard_output), wave);
  Audio audio;
  Problems no_audio;
  no_audio.attempt([&] { audio = read_audio(wave.path()); });
  return audio;
}

bool is_sound(float sample) { return std::abs(sample) > 0.005F; }

Audio speak_alone(const std::string& text, const Voice& voice) {
  Audio audio = speak({text}, voice);
  auto& samples = audio.samples;
  samples.erase(std::find_if(samples.rbegin(), samples.rend(), is_sound).base(), samples.end());
  samples.erase(samples.begin(), std::ranges::find_if(samples, is_sound));
  if (samples.empty()) {
    throw InputError({}, fmt::format("the voice {} makes no sound for '{}'", voice.name, text),
                     "Spell it as an English word.");
  }
  return audio;
}

std::vector<Audio> split_at_pauses(const Audio& audio) {
  const std::ptrdiff_t pause = audio.rate / 2;
  std::vector<Audio> sounds;
  const auto end = audio.samples.end();
  for (auto first = audio.samples.begin(); (first = std::find_if(first, end, is_sound)) != end;) {
    auto last = first;
    for (auto next = first; next != end && next - last < pause; ++next) {
      if (is_sound(*next)) last = next;
    }
    sounds.push_back({audio.rate, {first, last + 1}});
    first = last + 1;
  }
  return sounds;
}

}  // namespace

Voice draw_voice(VoicePool pool, Random& random) {
  const auto any = [&](const auto& names) {
    return std::string(names[random.index(names.size())]);
  };
  const bool is_training = pool == VoicePool::training;
  Voice voice{.speed = random.uniform(0.8, 1.2), .pitch = std::exp2(random.uniform(-0.25, 0.25))};
  if (is_training && random.chance(0.5)) {
    voice.name = any(flite_voices());
    return voice;
  }
  voice.synthesiser = Synthesiser::espeak_ng;
  voice.name = any(accents) + "+";
  voice.name += is_training ? any(training_variants) : any(held_out_variants);
  return voice;
}

Voice voice_named(const std::string& name, const Voice& manner) {
  const bool is_flite = std::ranges::contains(flite_voices(), name);
  return {is_flite ? Synthesiser::flite : Synthesiser::espeak_ng, name, manner.speed, manner.pitch};
}

Audio synthesise(const std::string& text, const Voice& voice, std::uint32_t rate) {
  return resample(speak_alone(text, voice), rate);
}

std::vector<Audio> synthesise_each(const std::vector<std::string>& texts, const Voice& voice) {
  // espeak-ng takes longer to start than to say a dozen words. flite does not.
  if (voice.synthesiser == Synthesiser::espeak_ng) {
    auto sounds = split_at_pauses(speak(texts, voice));
    if (sounds.size() == texts.size()) return sounds;
  }
  std::vector<Audio> sounds;
  sounds.reserve(texts.size());
  for (const std::string& text : texts) sounds.push_back(speak_alone(text, voice));
  return sounds;
}

SpokenAloud::SpokenAloud(const std::string& text, const Voice& voice)
    : program_(start_synthesiser(command_for({text}, voice, Outlet::loudspeaker), MemoryFile())) {}

SpokenAloud::State SpokenAloud::state() {
  const auto status = program_.status();
  if (!status) return State::speaking;
  return *status == 0 ? State::done : State::failed;
}

}  // namespace attune
