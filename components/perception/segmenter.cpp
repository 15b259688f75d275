#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "attune/formats/audio.hpp"
#include "attune/perception.hpp"

namespace attune {
namespace {

constexpr Duration block = 10ms;
constexpr std::size_t blocks_of_margin = 25;
constexpr double quietest_onset = -70;  // dB from full scale

}  // namespace

void Segmenter::Settings::declare(Options& options) {
  options.option("margin", margin, "How far above the noise floor sound must be")
      .unit("dB")
      .between(1, 60);
  options.option("pause", pause, "The quiet that ends an utterance").between(0.05, 10);
  options.option("longest", longest, "An utterance is cut here").between(1, 600);
}

std::vector<Segmenter::Piece> Segmenter::hear(const Audio& chunk) {
  if (kept_.rate == 0) kept_.rate = chunk.rate;
  if (chunk.rate != kept_.rate || chunk.rate < 4000) {
    throw InputError(
        {}, fmt::format("audio came at {} Hz in a stream of {} Hz", chunk.rate, kept_.rate),
        "Keep to one rate, of 4 kHz or more.");
  }
  const std::size_t size = chunk.rate / (1s / block);
  std::vector<Piece> ended;
  for (const float sample : chunk.samples) {
    kept_.samples.push_back(std::isfinite(sample) ? sample : 0);
    if (++in_block_ < size) continue;
    in_block_ = 0;
    if (auto piece = end_block(size)) ended.push_back(std::move(*piece));
  }
  return ended;
}

std::optional<Segmenter::Piece> Segmenter::end_block(std::size_t size) {
  const double level = std::max(20 * std::log10(loudness(std::span(kept_.samples).last(size))),
                                quietest_onset - settings_.margin);
  // The floor falls at once into any quiet, and creeps up at 3 dB a second under a lasting noise.
  floor_ = floor_ ? *floor_ + std::min(0.03, 0.2 * (level - *floor_)) : level;
  const bool is_loud = level > *floor_ + settings_.margin;
  quiet_blocks_ = is_loud ? 0 : std::min(quiet_blocks_ + 1, 1'000'000);
  if (is_loud) ++loud_blocks_;

  if (is_active())
    return quiet_blocks_ * block >= settings_.pause || kept_.duration() >= settings_.longest
               ? flush()
               : std::nullopt;
  if (quiet_blocks_ > blocks_to_open) loud_blocks_ = 0;  // It was a click.
  if (loud_blocks_ == 0 && kept_.samples.size() > blocks_of_margin * size) {
    kept_.samples.erase(kept_.samples.begin(),
                        kept_.samples.begin() + static_cast<std::ptrdiff_t>(size));
    first_kept_ += size;
  }
  return std::nullopt;
}

std::optional<Segmenter::Piece> Segmenter::flush() {
  if (!is_active()) return std::nullopt;
  Piece piece{from_seconds(static_cast<double>(first_kept_) / kept_.rate), kept_};
  first_kept_ += kept_.samples.size();
  kept_.samples.clear();
  in_block_ = 0;
  loud_blocks_ = 0;
  return piece;
}

}  // namespace attune
