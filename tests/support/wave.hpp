#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace attune::test {

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

struct WaveForm {
  bool is_float = true;
  std::uint16_t bits = 32;
  std::uint16_t channels = 1;
  std::uint32_t rate = 8000;
};

inline std::string wave_header(const WaveForm& form, std::uint32_t size) {
  const auto frame = static_cast<std::uint16_t>(form.bits / 8 * form.channels);
  return "RIFF" + bytes_of(size + 36) + "WAVEfmt " + bytes_of(16U) +
         bytes_of<std::uint16_t>(form.is_float ? 3 : 1) + bytes_of(form.channels) +
         bytes_of(form.rate) + bytes_of(form.rate * frame) + bytes_of(frame) + bytes_of(form.bits) +
         "data" + bytes_of(size);
}

/// A WAV file of floats, whose header may claim another size.
inline std::string wave(const std::vector<float>& samples, std::uint16_t channels = 1,
                        std::uint32_t rate = 8000, std::uint32_t claimed = 0) {
  const auto size = claimed != 0 ? claimed : static_cast<std::uint32_t>(4 * samples.size());
  std::string file = wave_header({.channels = channels, .rate = rate}, size);
  for (const float sample : samples) file += bytes_of(sample);
  return file;
}

}  // namespace attune::test
