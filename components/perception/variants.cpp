#include "variants.hpp"

#include "attune/formats/audio.hpp"
#include "frames.hpp"

namespace attune::voice {
namespace {

/// Noise from hiss to rumble, 12 to 36 dB below the whole clip, and a gain of a few dB.
Audio degraded(const Audio& clean, Random& random) {
  const auto memory = static_cast<float>(random.chance(0.5) ? 0 : random.uniform(0, 0.98));
  Audio noisy = clean;
  float last = 0;
  for (float& sample : noisy.samples) {
    const auto bits = random();
    // The difference of two uniform numbers is as good as a normal one here, and much quicker.
    const auto white = static_cast<float>(static_cast<std::int64_t>(bits >> 32) -
                                          static_cast<std::int64_t>(bits & UINT32_MAX));
    sample = last = memory * last + 1e-10F * white;
  }
  const auto level = static_cast<float>(loudness(clean.samples) / loudness(noisy.samples) *
                                        amplitude(-random.uniform(12, 36)));
  const auto gain = static_cast<float>(amplitude(random.normal(0, 4)));
  for (std::size_t i = 0; i < clean.samples.size(); ++i)
    noisy.samples[i] = gain * (clean.samples[i] + level * noisy.samples[i]);
  return noisy;
}

}  // namespace

std::vector<Streams> variants_of(const VoiceLesson& lesson, int copies,
                                 std::span<const double> tract_lengths, const InputScaler& scaler,
                                 Random random) {
  const Audio clean = resample(lesson.audio(), rate);
  const auto original = describe_voice(clean);
  if (!original) return {};
  const auto outside = lesson.streams ? lesson.streams(original->onset, original->offset)
                                      : std::vector<FrameStream>{};
  std::vector<Streams> variants{scaler.gather(*original, outside)};
  const auto add = [&](const std::optional<VoiceFeatures>& voice) {
    if (voice) variants.push_back(scaler.gather(*voice, outside));
  };
  for (int copy = 0; copy < copies; ++copy) {
    const std::size_t turn = copy % (tract_lengths.size() + 1);
    add(describe_voice(degraded(clean, random), turn == 0 ? 1 : tract_lengths[turn - 1]));
  }
  for (const double tract : tract_lengths) add(describe_voice(clean, tract));
  return variants;
}

}  // namespace attune::voice
