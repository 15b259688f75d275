#include "memory.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "network.hpp"

namespace attune::speech {
namespace {

constexpr std::size_t fields = 4;

void keep_some(Memory& memory, const Examples& examples, std::size_t count, Random& random) {
  constexpr std::size_t longest_noise = 200;
  std::vector<std::size_t> order(examples.size());
  std::ranges::iota(order, 0);
  random.shuffle(order);
  for (const std::size_t i : std::span(order).first(std::min(count, order.size()))) {
    const Example& example = examples[i];
    const std::size_t frames = std::min(example.power.size(), example.offset + longest_noise);
    for (const std::size_t field : {example.word, example.onset, example.offset, frames}) {
      memory.index.push_back(static_cast<std::uint32_t>(field));
    }
    for (const float power : example.power.rows(0, frames)) {
      memory.levels.push_back(static_cast<std::uint8_t>(
          std::lround(std::clamp(-10 * std::log10(power + 1e-20F), 0.0F, 200.0F))));
    }
  }
}

}  // namespace

Memory Memory::of(const Corpus& corpus, Random random) {
  Memory memory;
  for (std::size_t word = 0; word < corpus.recorded.size(); ++word) {
    keep_some(memory, corpus.recorded[word], word == other_word ? 60 : 16, random);
  }
  keep_some(memory, corpus.noises, 10, random);
  return memory;
}

void Memory::save(Model& model) const {
  if (index.empty()) return;
  model.put("memory.index", index, {index.size() / fields, fields});
  model.put("memory.levels", levels);
}

Memory Memory::load(const Model& model, std::size_t channels, std::size_t words) {
  if (!model.has("memory.index")) return {};
  Memory memory{model.get<std::uint32_t>("memory.index"), model.get<std::uint8_t>("memory.levels")};
  std::size_t values = 0;
  for (std::span row(memory.index); !row.empty(); row = row.subspan(fields)) {
    model.require(row.size() >= fields && row[0] < words && row[1] <= row[2] && row[2] <= row[3] &&
                      row[3] >= fewest_frames,
                  "a remembered recording is out of range");
    values += row[3] * channels;
  }
  model.require(values == memory.levels.size(), "the remembered recordings do not fit their index");
  return memory;
}

void Memory::add_to(Corpus& corpus, std::size_t channels) const {
  auto level = levels.begin();
  for (std::span row(index); !row.empty(); row = row.subspan(fields)) {
    Example example{Frames(row[3], channels), row[0], row[1], row[2]};
    for (float& power : example.power.values)
      power = std::pow(10.0F, -0.1F * static_cast<float>(*level++));
    corpus.add(std::move(example));
  }
}

}  // namespace attune::speech
