#include "sounds.hpp"

#include <boost/interprocess/sync/file_lock.hpp>

#include "attune/formats/voices.hpp"

namespace attune::test {

SpeechModel model_of(const std::filesystem::path& data, const std::string& name) {
  const Settings usual = settings();
  const std::filesystem::path file = usual.cache / ("speech-test-" + name);
  boost::interprocess::file_lock lock;  // Tests that start together train it once.
  if (!usual.cache.empty()) {
    const std::string lock_file = file.string() + ".lock";
    std::filesystem::create_directories(usual.cache);
    std::ofstream(lock_file, std::ios::app).close();
    lock = boost::interprocess::file_lock(lock_file.c_str());
    lock.lock();
    if (std::filesystem::exists(file)) return SpeechModel::load(Model::read(file));
  }
  SpeechModel trained = SpeechModel::train(data, {}, 1, usual.work);
  Model model;
  model.type = "speech.lsm";
  trained.save(model);
  if (!usual.cache.empty()) model.write(file);
  return trained;
}

SpeechModel typed_model() {
  static const SpeechModel model =
      model_of(Scratch().write("words.txt", "yes\nno\nstop\nkitchen\ngo\ngo home\n"), "typed");
  return model;
}

Audio said(const std::string& text, std::uint64_t voice, std::uint32_t rate) {
  Random random(voice);
  return synthesise(text, draw_voice(VoicePool::held_out, random), rate);
}

Audio stream_of(const std::vector<Audio>& sounds, Duration pause) {
  Audio stream{sounds.at(0).rate};
  const auto wait = [&] {
    stream.samples.resize(stream.samples.size() +
                          static_cast<std::size_t>(to_seconds(pause) * stream.rate));
  };
  wait();
  for (const Audio& sound : sounds) {
    stream.samples.append_range(sound.samples);
    wait();
  }
  Random random;
  for (float& sample : stream.samples)
    sample += static_cast<float>(random() % 1024) * 1e-6F - 5e-4F;
  return stream;
}

Words words_in(const std::vector<Listener::Report>& reports) {
  Words words;
  for (const Listener::Report& report : reports) words.push_back(report.word.text);
  return words;
}

std::string list_of(const std::vector<Clip>& clips, const Scratch& folder) {
  std::string text = "path,label\n";
  for (const Clip& clip : clips)
    text += csv_line({std::filesystem::absolute(clip.file).string(), clip.label});
  return folder.write("clips.csv", text);
}

}  // namespace attune::test
