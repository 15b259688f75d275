#include "targets.hpp"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <zmq.hpp>

#include "attune/formats/audio.hpp"
#include "attune/formats/clips.hpp"
#include "attune/formats/maps.hpp"
#include "attune/formats/queries.hpp"
#include "attune/formats/series.hpp"
#include "attune/formats/situations.hpp"
#include "attune/formats/table.hpp"
#include "attune/formats/tracks.hpp"
#include "attune/formats/words.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/vision.hpp"
#include "attune/recording.hpp"
#include "attune/scenario.hpp"
#include "attune/stock.hpp"
#include "attune/training.hpp"
#include "attune/transport.hpp"
#include "transport/protocol.hpp"

namespace attune::fuzz {
namespace {

namespace fs = std::filesystem;

const Registry& stock() {
  static const Registry registry = [] {
    Registry all;
    add_stock_components(all);
    return all;
  }();
  return registry;
}

fs::path fixture(const std::string& name) { return fs::path(ATTUNE_FIXTURES) / name; }

fs::path save(const fs::path& name, const std::string& bytes) {
  fs::remove(name);  // Cutting a file short instead would wait for the disk.
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

/// So that no path in the text leads out of the working directory.
std::string confined(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return letter == '/' || letter == '\\'; }, '_');
  for (std::size_t at = 0; (at = text.find("..", at)) != text.npos;) text[at + 1] = '_';
  return text;
}

int count_taken(std::initializer_list<std::function<void()>> parsers) {
  Problems refusals;
  int taken = 0;
  for (const auto& parser : parsers) taken += refusals.attempt(parser) ? 1 : 0;
  return taken;
}

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// A comment that starts with "#set " is also a setting.
int yaml(const std::string& bytes) {
  const std::string text = confined(bytes);
  Settings settings;
  for (const std::string& line : split(text, "\n")) {
    if (line.starts_with("#set ")) settings.set.push_back(line.substr(5));
  }
  save("inner.yaml",
       "parameters: {size: 2}\ninputs: [seen]\noutputs: [known]\n"
       "components: {things: {type: perception.things, memory: $size}, map: {type: io.places, "
       "places: {a: [0, 0]}}}\n"
       "links: [seen -> things.detections, map.places -> things.places, things.facts -> known]");
  return count_taken({[&] {
    to_json(parse_yaml(bytes, "text"));
    wiring_graph(stock(), save("agent.yaml", text), settings);
  }});
}

void take_series(const fs::path& file) {
  for (const Series& series : read_series(file)) {
    require(series.size() * series.channels == series.values.size(), "a sample is not whole");
    require(series.times.empty() || series.times.size() == series.size(), "times are missing");
  }
}

int tables(const std::string& bytes) {
  const fs::path csv = save("table.csv", bytes);
  save("a.wav", "");
  return count_taken({
      [&] { take_series(csv); },
      [&] { take_series(save("series.ts", bytes)); },
      [&] { take_series(save("series.tsv", bytes)); },
      [&] { QueryFile(csv).on({3, 2, 1}); },
      [&] { QueryFile(save("queries.scen", bytes)).on({3, 2, 1}); },
      [&] { read_tracks(csv); },
      [&] { read_clips(save("clips.csv", confined(bytes)), Labels::required); },
  });
}

void run_model(const fs::path& model, const fs::path& data) {
  predict(stock(), model, {.data = data, .answer = [](const Answer&) {}});
}

int text(const std::string& bytes) {
  const fs::path file = save("text.txt", bytes);
  words_of(bytes);
  return count_taken({
      [&] { read_situations(file, [](const Situation& one, int) { words_of(one.utterance); }); },
      [&] { read_word_list(file); },
      [&] { run_model(fixture("dialogue.manager.model"), file); },  // It reads transcripts.
  });
}

/// Corrects the checksums of a PNG's chunks, which would stop every change at the door.
std::string with_png_checksums(std::string bytes) {
  if (!bytes.starts_with("\x89PNG")) return bytes;
  auto* data = reinterpret_cast<Bytef*>(bytes.data());
  for (std::size_t at = 8; at + 12 <= bytes.size();) {
    std::size_t length = 0;
    for (int i = 0; i < 4; ++i) length = length << 8 | data[at++];
    if (at + length + 8 > bytes.size()) break;
    const uLong crc = crc32_z(0, data + at, 4 + length);
    at += 4 + length;
    for (int shift = 24; shift >= 0; shift -= 8) data[at++] = static_cast<Bytef>(crc >> shift);
  }
  return bytes;
}

void take_map(const fs::path& file) {
  const OccupancyMap map = read_map(file);
  require(map.cells.size() == map.index(0, map.height), "cells are missing");
}

int media(const std::string& bytes) {
  save("small.pgm", "P2 2 1 255 0 205");
  save("image", with_png_checksums(bytes));
  const std::string usual =
      "{image: image, resolution: 1, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, "
      "free_thresh: 0.2}";
  return count_taken({
      [&] { take_map(save("usual.yaml", usual)); },
      [&] { take_map(save("map.yaml", confined(bytes))); },
      [&] { take_map(save("grid.map", bytes)); },
      [&] { read_audio("grid.map"); },
  });
}

void show_an_image_to(const fs::path& network) {
  Agent agent = Agent::parse(
      stock(),
      "inputs: [image, pose, odometry]\ncomponents: {it: {type: superposition.network, model: " +
          network.string() +
          "}}\n"
          "links: [image -> it.image, pose -> it.pose, odometry -> it.odometry]");
  agent.push("pose", Pose{});
  agent.push("odometry", Odometry{});
  agent.push("image", Image{4, 4, std::vector<std::uint8_t>(48, 128)});
  agent.run_until(1ms);
}

/// A model is also used, since what a loader lets through would do its harm then.
int models(const std::string& bytes) {
  static const std::map<std::string, std::string> data{{"dialogue.manager", "talk.txt"},
                                                       {"grounding.learner", "situations.jsonl"},
                                                       {"intention.forks", "moves.csv"},
                                                       {"planner.gas", "line.csv"}};
  return count_taken({[&] {
    const Model model = Model::from_bytes(bytes, "model");
    const fs::path file = save("model", bytes);
    if (model.type == "state") {
      Agent::load(stock(), fixture("agent.yaml"), {.state = file}).run_until(1ms);
    } else if (model.type == "superposition.network") {
      show_an_image_to(file);
    } else {
      run_model(file,
                fixture("data") / (data.contains(model.type) ? data.at(model.type) : "left.flac"));
    }
  }});
}

int recordings(const std::string& bytes) {
  const fs::path file = save("recording.mcap", bytes);
  return count_taken({[&] {
    const auto topics = summarise_recording(file).topics;
    // Each topic takes a pass over the file, so the size picks a few.
    for (std::size_t i = bytes.size() % (1 + topics.size() / 4); i < topics.size();
         i += 1 + topics.size() / 4) {
      read_topic(file, topics[i].name, [](Time, const std::string& json) {
        require(json.starts_with('{') && json.ends_with('}'), "a message is no JSON object");
      });
    }
  }});
}

struct Everything {
  bool flag = false;
  std::int8_t small = 0;
  std::uint64_t large = 0;
  std::array<float, 2> corner{};
  std::vector<transport::Hello> hellos;
  std::vector<transport::Request> requests;
  transport::Reply reply;
  ATTUNE_MESSAGE(Everything, flag, small, large, corner, hellos, requests, reply)
};

void require_round_trip(const Everything& message) {
  std::string bytes;
  append_cdr(message_type<Everything>(), &message, bytes);
  Everything again;
  Problems refusals;
  require(refusals.attempt([&] { read_cdr(message_type<Everything>(), bytes, &again); }) &&
              to_json(again) == to_json(message),
          "a message changes on the wire");
}

/// An agent behind a gateway, and a client of it.
class Served {
 public:
  Served() { client_.connect(gateway_.endpoint()); }

  /// Returns when the gateway has dealt with the frame. Throws InputError if it refused it.
  void ask(const std::string& frame) {
    client_.send(zmq::buffer(frame));
    client_.send(zmq::str_buffer(R"({"subscribe": "the end"})"));
    bool is_refused = false;
    for (zmq::message_t reply;;) {
      if (zmq_msg_recv(reply.handle(), client_.handle(), 0) < 0) continue;  // The fuzzer's timer.
      if (reply.to_string_view().contains("no output 'the end'")) break;
      is_refused |= reply.to_string_view().starts_with(R"({"error")");
    }
    if (is_refused) throw InputError({}, "the gateway refuses it", "");
  }

 private:
  Agent agent_ = Agent::load(stock(), fixture("agent.yaml"));
  Gateway gateway_{agent_, "ipc://" + fs::absolute("gateway").string()};
  zmq::context_t context_;
  zmq::socket_t client_{context_, zmq::socket_type::dealer};
};

int messages(const std::string& bytes) {
  static Served served;
  Everything from_cdr;
  Everything from_json;
  return count_taken({
      [&] {
        read_cdr(message_type<Everything>(), bytes, &from_cdr);
        require_round_trip(from_cdr);
      },
      [&] { read_json(message_type<Everything>(), parse_json(bytes, {}), &from_json); },
      [&] { served.ask(bytes); },
  });
}

}  // namespace

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> all{
      {"media", media},   {"messages", messages}, {"models", models}, {"recordings", recordings},
      {"tables", tables}, {"text", text},         {"yaml", yaml}};
  return all;
}

}  // namespace attune::fuzz
