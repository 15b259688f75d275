// The networks of Powell 2022, chapters 3 and 4.

#include <algorithm>
#include <utility>

#include "neural/layers/adamw.hpp"
#include "neural/layers/layers.hpp"
#include "neural/layers/losses.hpp"
#include "neural/layers/weights.hpp"
#include "scorer.hpp"

namespace attune::voice {
namespace {

using neural::chain;
using neural::dense;
using neural::LayerPointer;
using neural::relu;

constexpr Index batch_size = 32;
constexpr float relu_gain = 1.4F;

class Network : public Scorer {
 public:
  Network(VoiceOptions options, std::vector<Index> widths, int classes)
      : options_(std::move(options)),
        widths_(std::move(widths)),
        outputs_(options_.loss == VoiceLoss::squared ? 1 : classes) {}

  void fit(const Examples& examples, Random random, const Work& work) override {
    build(random);
    neural::AdamW optimiser(layers_->parameters());
    std::vector<std::vector<std::size_t>> pools(options_.balance ? examples.class_count : 1);
    for (std::size_t i = 0; i < examples.classes.size(); ++i)
      pools[options_.balance ? examples.classes[i] : 0].push_back(i);
    std::erase_if(pools, [](const auto& pool) { return pool.empty(); });

    // A small corpus still gets enough updates to learn from.
    const Index updates = options_.epochs * std::max<Index>(examples.inputs.rows / batch_size, 20);
    Matrix batch{batch_size, examples.inputs.columns};
    Matrix targets{batch_size, 1};
    std::vector<int> classes(batch_size);
    Matrix gradient;
    for (Index update = 0; update < updates; ++update) {
      for (Index i = 0; i < batch_size; ++i) {
        const auto& pool = pools[random.index(pools.size())];
        const std::size_t row = pool[random.index(pool.size())];
        std::copy_n(examples.inputs.row(static_cast<Index>(row)), batch.columns, batch.row(i));
        classes[i] = examples.classes[row];
        targets.values[i] = examples.targets[row];
      }
      const Matrix& outputs = layers_->forward(batch, {&random});
      const auto [weight, power] = options_.miss_penalty;
      if (options_.loss == VoiceLoss::squared) {
        neural::squared_error(outputs, targets, gradient);
      } else {
        neural::cross_entropy(outputs, classes, gradient, options_.smoothing,
                              options_.loss == VoiceLoss::scale_preserving ? weight : 0, power);
      }
      layers_->backward(gradient);
      const float done = static_cast<float>(update + 1) / static_cast<float>(updates);
      if (!optimiser.step(
              {.rate = 3e-3F * std::min(20 * done, 1 - done), .decay = 0.1F, .clip = 1}))
        throw RunError("the network's training diverged.");
      work.progress("Training the network", done);
    }
  }

  Matrix scores(const Matrix& inputs) override {
    const Index contrasts = std::max<Index>(outputs_ - 1, 1);
    Matrix result{inputs.rows, contrasts};
    for (Index i = 0; i < inputs.rows; ++i) {
      const Matrix example{1, inputs.columns, {inputs.row(i), inputs.row(i + 1)}};
      const float* outputs = layers_->forward(example, {}).row(0);
      for (Index k = 0; k < contrasts; ++k)
        result.row(i)[k] = outputs[k] - (outputs_ > 1 ? outputs[contrasts] : 0);
    }
    return result;
  }

  std::vector<float> attention() const override {
    std::vector<float> weights;
    for (const auto* layer : attention_) weights.append_range(layer->weights().values);
    return weights;
  }

  void save(Model& model, const std::string& name) const override {
    neural::save_weights(*layers_, model, name);
  }

  void load(const Model& model, const std::string& name) override {
    Random unused;
    build(unused);
    neural::load_weights(*layers_, model, name);
  }

 private:
  /// Layers are made one statement at a time, so that they draw their weights in a fixed order.
  void build(Random& random) {
    using Kind = VoiceClassifier;
    const Kind kind = options_.classifier;
    const Index width = options_.width;
    std::vector<LayerPointer> layers;
    Index columns = widths_.front();
    Index length = kind == Kind::dense ? 1 : steps;
    const auto add = [&](LayerPointer layer) { layers.push_back(std::move(layer)); };

    if (kind == Kind::attention || kind == Kind::pooled) {
      add(streams(random));
      add(neural::dropout(options_.dropout));
      // Small, or the quickest way to cut the first loss is to shut every ReLU of the attention.
      add(dense(width * std::ssize(widths_), outputs_, random, 0.01F));
    } else {
      for (int i = 0;
           i < 2 && (kind == Kind::cnn || kind == Kind::cnn_lstm || kind == Kind::hopfield_cnn);
           ++i) {
        add(neural::convolution({{}, {length, 5, 1, 2}, std::exchange(columns, width)}, width,
                                random, relu_gain));
        add(relu());
        add(neural::max_pool(width, 2));
        length /= 2;
      }
      if (kind == Kind::lstm || kind == Kind::cnn_lstm)
        add(neural::lstm(std::exchange(columns, width), width, random));
      if (kind == Kind::hopfield || kind == Kind::hopfield_cnn) {
        add(dense(std::exchange(columns, width), width, random));
        add(neural::positional_encoding(width));
        add(neural::hopfield(width, random));
      }
      if (length > 1) add(neural::mean_pool(width, length));
      for (int i = 0; i < (kind == Kind::dense ? 3 : 1); ++i) {
        add(dense(std::exchange(columns, width), width, random, relu_gain));
        add(neural::layer_norm(width));
        add(relu());
        add(neural::dropout(options_.dropout));
      }
      add(dense(width, outputs_, random));
    }
    layers_ = chain(std::move(layers));
    layers_->take_data();
  }

  /// Each stream is embedded segment by segment, pooled over its segments, and then fused.
  LayerPointer streams(Random& random) {
    const Index width = options_.width;
    std::vector<LayerPointer> each;
    std::vector<Index> columns;
    attention_.clear();
    for (const Index stream : widths_) {
      LayerPointer embedding = chain(dense(stream, width, random, relu_gain), relu(),
                                     neural::mean_pool(width, steps / segments));
      LayerPointer pooling = neural::mean_pool(width, segments);
      if (options_.classifier == VoiceClassifier::attention) {
        auto attention = std::make_unique<neural::TemporalAttention>(width, segments, random);
        attention_.push_back(attention.get());
        pooling = std::move(attention);
      }
      each.push_back(chain(std::move(embedding), std::move(pooling)));
      columns.push_back(stream * steps);
    }
    return neural::beside(std::move(each), columns);
  }

  VoiceOptions options_;
  std::vector<Index> widths_;
  Index outputs_;
  LayerPointer layers_;
  std::vector<const neural::TemporalAttention*> attention_;
};

}  // namespace

std::unique_ptr<Scorer> make_network(const VoiceOptions& options, const std::vector<Index>& widths,
                                     int classes) {
  return std::make_unique<Network>(options, widths, classes);
}

}  // namespace attune::voice
