#include "attune/formats/wave_file.hpp"

#include <sndfile.h>

#include "attune/error.hpp"
#include "attune/files.hpp"
#include "attune/memory_file.hpp"

namespace attune {

void write_wave(const std::filesystem::path& file, const Audio& audio) {
  const MemoryFile wave;
  SF_INFO info{.samplerate = static_cast<int>(audio.rate),
               .channels = 1,
               .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE* sound = sf_open(wave.path().c_str(), SFM_WRITE, &info);
  if (sound == nullptr) throw RunError("cannot encode " + file.string() + ".");
  sf_command(sound, SFC_SET_CLIPPING, nullptr, SF_TRUE);
  const sf_count_t written = sf_write_float(sound, audio.samples.data(), std::ssize(audio.samples));
  if (sf_close(sound) != 0 || written != std::ssize(audio.samples))
    throw RunError("cannot encode " + file.string() + ".");
  write_atomically(file, read_bytes(wave.path(), 1024 * megabyte));
}

}  // namespace attune
