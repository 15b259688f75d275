// The recogniser against PocketSphinx, its liquid against Brian2, and the cost of training.

#include <sys/resource.h>

#include "attune/files.hpp"
#include "attune/formats/audio.hpp"
#include "attune/formats/clips.hpp"
#include "attune/formats/voices.hpp"
#include "attune/speech.hpp"
#include "compare.hpp"
#include "speech/network.hpp"

namespace attune::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t rate = 16'000;

rusage usage_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage;
}

double cpu_seconds_of(const std::string& command) {
  const auto spent = [] {
    const rusage usage = usage_of_children();
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
  };
  const double before = spent();
  numbers_from(command);
  return spent() - before;
}

void time_training(const fs::path& data, const fs::path& model) {
  const double seconds =
      cpu_seconds_of(fmt::format("build/attune train speech.lsm --data '{}' --out '{}' --threads 1",
                                 data.string(), model.string()));
  show("Training on " + data.filename().string() + ", CPU seconds", seconds);
  if (is_word_list(data)) return;
  Duration length{};
  for (const Clip& clip : read_clips(data, Labels::required))
    length += read_audio(clip.file).duration();
  show_at_most("  as a share of the audio's length", seconds / to_seconds(length), 1.0 / 40);
  show_at_most("  memory, MB", static_cast<double>(usage_of_children().ru_maxrss) / 1024, 1000);
}

/// A hundred seconds, with a word in each.
Audio stream_of(const fs::path& data) {
  constexpr std::size_t words = 100;
  Random random;
  Audio stream;
  const auto clips = is_word_list(data) ? std::vector<Clip>() : read_clips(data, Labels::required);
  for (std::size_t i = 0; i < words; ++i) {
    const Audio word =
        clips.empty()
            ? synthesise(read_word_list(data)[i % 8], draw_voice(VoicePool::held_out, random), rate)
            : resample(read_audio(clips[random.index(clips.size())].file), rate);
    stream.samples.append_range(word.samples);
    stream.samples.resize((i + 1) * rate);
  }
  return stream;
}

double listening_cost(const SpeechModel& model, const Audio& stream) {
  const auto listen = [&] {
    Listener listener(model);
    const std::ptrdiff_t chunk = stream.rate / 50;
    for (auto at = stream.samples.begin(); stream.samples.end() - at >= chunk; at += chunk) {
      benchmark::DoNotOptimize(listener.hear({stream.rate, {at, at + chunk}}));
    }
  };
  return seconds_per_call(listen) / to_seconds(stream.duration());
}

/// The better of a one-word grammar and keyword spotting, without the time that it takes to start.
double pocketsphinx_cost(const SpeechModel& model, const Audio& stream, const fs::path& folder) {
  std::vector<std::int16_t> samples;
  for (const float sample : stream.samples)
    samples.push_back(static_cast<std::int16_t>(32767 * std::clamp(sample, -1.0F, 1.0F)));
  write_atomically(folder / "stream.raw",
                   {reinterpret_cast<const char*>(samples.data()), 2 * samples.size()});
  write_atomically(folder / "empty.raw", "");
  write_atomically(folder / "jsgf", "#JSGF V1.0; grammar words; public <word> = " +
                                        join(model.words(), " | ") + ";\n");
  write_atomically(folder / "kws", join(model.words(), " /1e-5/\n") + " /1e-5/\n");
  double best = HUGE_VAL;
  for (const char* search : {"jsgf", "kws", "jsgf", "kws"}) {
    const auto cost = [&](const char* audio) {
      return cpu_seconds_of(
          fmt::format("pocketsphinx_continuous -logfn /dev/null -{1} '{0}/{1}' -infile '{0}/{2}'",
                      folder.string(), search, audio));
    };
    best = std::min(best, cost("stream.raw") - cost("empty.raw"));
  }
  return best / to_seconds(stream.duration());
}

speech::Frames drive_of(const neural::Liquid& liquid, const speech::Frames& rates) {
  constexpr std::size_t block = neural::Liquid::block;
  speech::Frames drive(rates.size(), liquid.size());
  for (std::size_t frame = 0; frame < rates.size(); ++frame) {
    for (std::size_t i = 0; i < liquid.size(); ++i) {
      drive[frame][i] = liquid.resting_drive[i];
      for (std::size_t k = 0; k < liquid.input_reach(); ++k) {
        drive[frame][i] +=
            rates[frame][liquid.first_input(i) + k] *
            liquid.input_weights[(i / block * liquid.input_reach() + k) * block + i % block];
      }
    }
  }
  return drive;
}

void compare_liquids(const Model& trained, const Audio& stream, const fs::path& folder) {
  using neural::Liquid;
  const auto cochlea = trained.get<double>("cochlea");
  const speech::Frames power =
      speech::Cochlea({static_cast<std::size_t>(cochlea[0]), cochlea[1]}).hear(stream);
  speech::Cells cells(power.width);
  speech::Frames rates(0, speech::Cells::kinds * power.width);
  for (std::size_t frame = 0; frame < power.size(); ++frame)
    rates.append(cells.respond(power[frame]));

  const Liquid liquid = Liquid::load(trained, rates.width);
  std::size_t spikes = 0;
  const double seconds = seconds_per_call([&] {
    neural::LiquidState state(liquid);
    spikes = 0;
    for (std::size_t frame = 0; frame < rates.size(); ++frame) {
      state.run(rates[frame], speech::steps_per_frame);
      spikes += state.spikes().size();
    }
  });

  Model shared;
  liquid.save(shared);
  shared.put("drive", drive_of(liquid, rates).values, {rates.size(), liquid.size()});
  shared.put("constants",
             std::vector<float>{Liquid::step_seconds, to_seconds(speech::frame_period),
                                Liquid::current_decay, Liquid::trace_decay, Liquid::block});
  shared.write(folder / "liquid");
  const auto brian = numbers_from(
      fmt::format("/usr/bin/python3 -W ignore tests/bench/speech/brian_liquid.py '{}/liquid'",
                  folder.string()));
  show("The liquid, CPU ms for a second of audio", 1000 * seconds / to_seconds(stream.duration()));
  show("  its spikes over Brian2's", static_cast<double>(spikes) / brian.at(1),
       "1 if the networks are the same");
  show_at_least("  Brian2 standalone's time over its own", brian.at(0) / seconds, 4);
}

void run() {
  const test::Scratch scratch;
  const fs::path& folder = scratch.folder();
  const fs::path commands = data_folder() / "speech/commands";
  const fs::path typed = "scenarios/speech/commands.txt";
  const bool has_data = fs::exists(commands);
  if (!has_data) fmt::print("  There are no recordings, so synthetic voices stand in.\n");
  time_training(has_data ? commands / "train.csv" : typed, folder / "model");

  const Model trained = Model::read(folder / "model");
  const SpeechModel model = SpeechModel::load(trained);
  const Audio stream = stream_of(has_data ? commands / "test.csv" : typed);
  const double cost = listening_cost(model, stream);
  show("Listening in 20 ms pieces, CPU ms for a second of audio", 1000 * cost);
  show("  at 48 kHz", 1000 * listening_cost(model, resample(stream, 48'000)));
  show_at_most("  as a share of PocketSphinx's", cost / pocketsphinx_cost(model, stream, folder),
               0.2);
  compare_liquids(trained, stream, folder);
}

}  // namespace
}  // namespace attune::bench

int main() { attune::bench::run(); }
