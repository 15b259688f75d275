#include "attune/formats/audio.hpp"

#include <fmt/core.h>
#include <samplerate.h>
#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "attune/error.hpp"
#include "attune/text.hpp"

namespace attune {
namespace {

constexpr int min_rate = 4'000;
constexpr int max_rate = 384'000;
constexpr sf_count_t max_samples = 250'000'000;

/// libsndfile reads what there is of a short WAV, AIFF or AU file, and only its log tells:
/// "data : 32000 (should be 25591)".
bool promises_more_bytes(SNDFILE* sound) {
  // A recorder that writes to a pipe cannot know the size, and claims about 2 or 4 GB.
  constexpr double unknown_size = 0x7f00'0000;
  std::array<char, 16'384> log{};
  sf_command(sound, SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size()));
  return std::ranges::any_of(split(log.data(), "\n"), [](const std::string& line) {
    const auto halves = split(line, "(should be");
    const auto field = split(halves.front(), ":");
    const std::array sizes{"data", "SSND", "Data Size", "riff"};
    if (halves.size() != 2 || !std::ranges::contains(sizes, field.front())) return false;
    const double promised = parse_number(field.back()).value_or(0);
    return promised < unknown_size &&
           promised > parse_number(split(halves.back(), ")").front()).value_or(promised) + 1;
  });
}

bool is_cut_short(SNDFILE* sound, const SF_INFO& info, std::size_t frames_read) {
  const int container = info.format & SF_FORMAT_TYPEMASK;
  // A FLAC stream may leave its length open. An Ogg file lacks one only if its last page is lost.
  const bool has_length =
      container == SF_FORMAT_OGG || (container == SF_FORMAT_FLAC && info.frames != SF_COUNT_MAX);
  return sf_error(sound) != SF_ERR_NO_ERROR || promises_more_bytes(sound) ||
         (has_length && std::cmp_less(frames_read, info.frames));
}

}  // namespace

Audio read_audio(const std::filesystem::path& file) {
  const auto refuse = [&](const std::string& cause, const char* remedy) {
    throw InputError({file.string()}, cause, remedy);
  };
  if (!std::filesystem::exists(file)) refuse("there is no such file", "Check its path.");
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(sf_open(file.c_str(), SFM_READ, &info),
                                                          sf_close);
  if (!sound)
    refuse("this is not audio, or it is empty or damaged", "Use a WAV, FLAC or Ogg file.");
  if (info.samplerate < min_rate || info.samplerate > max_rate) {
    refuse(fmt::format("its rate of {} Hz is outside 4 to 384 kHz", info.samplerate),
           "Resample it.");
  }

  const auto refuse_past_limit = [&](sf_count_t samples) {
    if (samples > max_samples) refuse("it is longer than 250 million samples", "Split it.");
  };
  // A stream may leave its length open, so it is also checked as it is read.
  if (info.frames != SF_COUNT_MAX) refuse_past_limit(info.frames);

  Audio audio{static_cast<std::uint32_t>(info.samplerate)};
  constexpr sf_count_t block_frames = 4096;
  std::vector<float> block(static_cast<std::size_t>(block_frames * info.channels));
  while (const sf_count_t frames = sf_readf_float(sound.get(), block.data(), block_frames)) {
    for (auto frame = block.begin(); frame != block.begin() + frames * info.channels;
         frame += info.channels) {
      const float mean =
          std::accumulate(frame, frame + info.channels, 0.0F) / static_cast<float>(info.channels);
      audio.samples.push_back(std::isfinite(mean) ? mean : 0);
    }
    refuse_past_limit(std::ssize(audio.samples));
  }
  if (is_cut_short(sound.get(), info, audio.samples.size()))
    refuse("the audio is cut short or damaged", "Copy or record it again.");
  if (audio.samples.empty()) refuse("it has no samples", "Record it again.");
  return audio;
}

Audio resample(const Audio& audio, std::uint32_t rate) {
  if (audio.rate == rate || audio.samples.empty()) return {rate, audio.samples};
  const double ratio = static_cast<double>(rate) / audio.rate;
  Audio result{
      rate, std::vector<float>(std::lround(ratio * static_cast<double>(audio.samples.size())) + 1)};
  SRC_DATA job{.data_in = audio.samples.data(),
               .data_out = result.samples.data(),
               .input_frames = std::ssize(audio.samples),
               .output_frames = std::ssize(result.samples),
               .src_ratio = ratio};
  if (const int error = src_simple(&job, SRC_SINC_FASTEST, 1)) {
    throw std::runtime_error(std::string("cannot resample: ") + src_strerror(error));
  }
  result.samples.resize(static_cast<std::size_t>(job.output_frames_gen));
  return result;
}

double loudness(std::span<const float> samples) {
  const double energy = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
  return samples.empty() ? 0 : std::sqrt(energy / static_cast<double>(samples.size()));
}

}  // namespace attune
