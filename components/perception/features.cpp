#include <algorithm>
#include <cmath>
#include <numeric>

#include "attune/formats/audio.hpp"
#include "attune/perception.hpp"
#include "neural/ranks.hpp"
#include "statistics.hpp"

namespace attune {
namespace {

using voice::hop;
using voice::Index;

constexpr Index fewest_frames = 22;     // With the last one's length, a quarter of a second.
constexpr float quietest_speech = -75;  // dB from full scale

struct Extent {
  Index first = 0;  ///< In samples.
  Index count = 0;
  float range = 0;  ///< Of the loudest part over the quiet ones, in dB.
};

/// Where the sound stands out from the clip's own quiet for 50 ms or more.
Extent find_speech(std::span<const float> samples) {
  std::vector<float> levels;
  for (std::size_t first = 0; first + hop <= samples.size(); first += hop) {
    const auto block = samples.subspan(first, hop);
    // Unlike inner_product, this may add in any order, and so in parallel.
    levels.push_back(
        10 *
        std::log10(std::transform_reduce(block.begin(), block.end(), block.begin(), 0.0F) / hop +
                   1e-12F));
  }
  if (levels.empty() || !std::isfinite(std::reduce(levels.begin(), levels.end()))) return {};
  const float quiet = neural::nth_smallest(levels, levels.size() / 10);
  const float loudest = std::ranges::max(levels);
  const float bar = std::clamp(quiet + 6, loudest - 30, loudest - 12);
  const auto is_loud = [&](float level, bool) { return level > bar; };
  constexpr int run = 5;
  const auto begin = std::search_n(levels.begin(), levels.end(), run, true, is_loud);
  const auto end = std::search_n(levels.rbegin(), levels.rend(), run, true, is_loud).base();
  if (loudest < quietest_speech || begin >= end) return {};
  return {(begin - levels.begin()) * hop, (end - begin) * hop, loudest - quiet};
}

bool belongs(const std::string& name, FeatureSet set) {
  const auto path = split(name, ".");
  const bool is_is09 = path[1] == "is09";
  const std::string& subject = path[0];
  const auto is_among = [](const std::string& text, std::initializer_list<std::string_view> list) {
    return std::ranges::contains(list, text);
  };
  switch (set) {
    case FeatureSet::is09:
      return is_is09;
    case FeatureSet::paper:
      return is_is09 && !subject.ends_with("_delta") &&
             (subject == "rms" || subject.starts_with("mfcc"));
    case FeatureSet::means:
      return path[1] == "mean";
    case FeatureSet::egemaps:
      if (is_among(subject, {"pitch", "level"}))
        return !is_is09 && !path[1].starts_with("part") && !path[1].starts_with("swing");
      return subject == "rhythm" ||
             (is_among(subject,
                       {"hnr", "flux", "alpha_ratio", "hammarberg", "slope_low", "slope_high",
                        "centroid", "spread", "mfcc1", "mfcc2", "mfcc3", "mfcc4"}) &&
              is_among(path[1],
                       {"mean", "voiced_mean", "voiced_deviation", "unvoiced_mean", "tremble"}));
    default:
      return true;
  }
}

}  // namespace

const std::vector<std::string>& descriptor_names() {
  static const auto names = [] {
    auto all = split(
        "level rms crossings pitch f0 voicing hnr centroid spread rolloff flatness flux "
        "alpha_ratio hammarberg slope_low slope_high",
        " ");
    for (Index i = 1; i <= voice::cepstra; ++i) all.push_back("mfcc" + std::to_string(i));
    for (Index i = 1; i <= voice::mel_bands; ++i) all.push_back("mel" + std::to_string(i));
    return all;
  }();
  return names;
}

const std::vector<std::string>& statistic_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    voice::summarise({fewest_frames, voice::descriptors}, &all);
    return all;
  }();
  return names;
}

std::vector<std::size_t> statistics_in(FeatureSet set) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < statistic_names().size(); ++i) {
    if (belongs(statistic_names()[i], set)) places.push_back(i);
  }
  return places;
}

std::optional<VoiceFeatures> describe_voice(const Audio& audio, double tract) {
  const Audio resampled = audio.rate == voice::rate ? Audio{} : resample(audio, voice::rate);
  const std::span samples(audio.rate == voice::rate ? audio.samples : resampled.samples);
  const auto [first, count, range] = find_speech(samples);
  if (count < voice::frame_length + (fewest_frames - 1) * hop) return std::nullopt;

  voice::Matrix frames = voice::describe_frames(samples.subspan(first, count), tract);
  Index voiced = 0;
  for (Index t = 0; t < frames.rows; ++t) voiced += frames.row(t)[voice::f0] > 0 ? 1 : 0;
  const bool is_steady_noise = range < 8 && 2 * voiced < frames.rows;
  const auto time_of = [](Index sample) {
    return from_seconds(static_cast<double>(sample) / voice::rate);
  };
  VoiceFeatures features{time_of(first), time_of(first + count), {}, voice::summarise(frames)};
  if (is_steady_noise ||
      !std::ranges::all_of(features.statistics, [](float value) { return std::isfinite(value); }))
    return std::nullopt;
  features.frames = frames.to_vector();
  return features;
}

}  // namespace attune
