#include "attune/formats/table.hpp"
#include "attune/learner.hpp"
#include "attune/planner.hpp"
#include "components.hpp"
#include "graph/space.hpp"

namespace attune::planner {
namespace {

/// A short table is gone through again until the gas has had this many samples to grow on.
constexpr std::size_t least_training = 50'000;

class GasComponent : public Learner {
 public:
  void declare(Declaration& self) override {
    self.about("Learns a cognitive map from experience, with a growing neural gas.");
    options_.declare(self);
    self.option("period", period_, "Between maps, while experiences come").above(0).run_time();
    self.input("experience", &GasComponent::learn, "A configuration that the body is in")
        .optional();
    self.output("map", map_, "What it has learned. With a model, also at the start");
    self.metric("nodes", nodes_, "In the last map");
    self.timer(publishing_, &GasComponent::publish);
  }

  Needs needs() const override { return {.model = false}; }

  void prepare() override { gas_.emplace(options_); }

  void start() override {
    NeuralGas seeded(options_, random());
    seeded.restore(gas_->nodes(), gas_->memories());
    gas_ = std::move(seeded);
    if (!gas_->nodes().empty()) publish();
  }

  void train(const Training& training) override {
    const std::vector<Configuration> samples = read(training.data);
    gas_.emplace(options_, Random(training.seed));
    for (std::size_t i = 0; i < std::max(samples.size(), least_training); ++i)
      gas_->experience(samples[i % samples.size()]);
  }

  void save(Model& model) const override {
    const auto put = [&](const std::string& name, const std::vector<Configuration>& rows) {
      std::vector<double> flat;
      for (const auto& [values] : rows) flat.append_range(values);
      model.put(name, flat, {rows.size(), options_.axes.size()});
      model.facts[name] = rows.size();
    };
    put("nodes", gas_->nodes());
    put("memories", gas_->memories());
  }

  void load(const Model& model) override {
    const auto get = [&](const std::string& name) {
      const std::vector<double> flat = model.get<double>(name);
      const auto width = std::ssize(options_.axes);
      model.require(std::ssize(flat) % width == 0, "its " + name + " do not fit its axes");
      std::vector<Configuration> rows;
      for (auto row = flat.begin(); row != flat.end(); row += width)
        rows.push_back({{row, row + width}});
      return rows;
    };
    gas_->restore(get("nodes"), get("memories"));
  }

  void save_state(Model& state) const override { save(state); }
  void restore_state(const Model& state) override { load(state); }

  /// Labels each row with its nearest node.
  void predict(const Prediction& prediction) override {
    const CognitiveMap map = gas_->map();
    int row = 0;
    for (const Configuration& sample : read(prediction.data)) {
      const auto [node, squared] = two_nearest(map.axes, map.nodes, sample)[0];
      const double spacings = std::sqrt(squared) / options_.spacing;
      prediction.answer({std::to_string(++row), std::to_string(node),
                         std::exp(-spacings * spacings), spacings <= 1});
    }
  }

 private:
  std::vector<Configuration> read(const std::filesystem::path& file) const {
    std::vector<std::string> columns;
    for (const Axis& axis : options_.axes) columns.push_back(fold_case(axis.name));
    const Table table(file, columns);
    std::vector<Configuration> samples;
    for (const Table::Row& row : table.rows()) {
      Configuration& sample = samples.emplace_back();
      for (const std::string& name : columns)
        sample.values.push_back(table.number(row, table.column(name)));
    }
    if (samples.empty())
      throw InputError({file.string()}, "there are no experiences", "Add a row for each.");
    return samples;
  }

  void learn(const Configuration& sample) {
    gas_->experience(sample);
    if (!publishing_.running()) publishing_.after(period_);
  }

  void publish() {
    CognitiveMap map = gas_->map();
    nodes_ = static_cast<double>(map.nodes.size());
    map_.publish(std::move(map));
  }

  GasOptions options_;
  Duration period_ = 60s;
  std::optional<NeuralGas> gas_;
  Output<CognitiveMap> map_;
  Timer publishing_;
  double nodes_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_gas() { return std::make_unique<GasComponent>(); }

}  // namespace attune::planner
