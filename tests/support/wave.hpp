#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace attune::test {

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// A WAV file of floats, whose header may claim another size.
inline std::string wave(const std::vector<float>& samples, std::uint16_t channels = 1,
                        std::uint32_t rate = 8000, std::uint32_t claimed = 0) {
  const auto size = claimed != 0 ? claimed : static_cast<std::uint32_t>(4 * samples.size());
  std::string file = "RIFF" + bytes_of(size + 36) + "WAVEfmt " + bytes_of(16U) +
                     bytes_of<std::uint16_t>(3) + bytes_of(channels) + bytes_of(rate) +
                     bytes_of(4 * rate * channels) + bytes_of<std::uint16_t>(4 * channels) +
                     bytes_of<std::uint16_t>(32) + "data" + bytes_of(size);
  for (const float sample : samples) file += bytes_of(sample);
  return file;
}

}  // namespace attune::test
