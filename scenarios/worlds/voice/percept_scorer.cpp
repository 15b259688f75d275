#include <algorithm>
#include <set>

#include "attune/messages/percepts.hpp"
#include "components.hpp"

namespace attune {
namespace {

class PerceptScorer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Scores a classifier's likeliest percept against each true label.");
    self.input("labels", &PerceptScorer::take_label, "The truth, before each item");
    self.input("percepts", &PerceptScorer::take_percepts,
               "The last for an item counts. An item with none is wrong");
    self.metric("accuracy_percent", accuracy_, "Items labelled rightly");
    self.metric("over_majority", over_majority_,
                "Points above always guessing the commonest label");
    self.metric("macro_f1", f1_, "The mean over the labels");
    self.view("Confusion: true labels down, heard across, %", confusion_);
  }

  void stop() override {
    std::set<std::string> labels;
    for (const Item& item : items_) labels.insert(item.truth);
    const auto share = [&](const auto& counts) {
      return 100.0 * static_cast<double>(std::ranges::count_if(items_, counts)) /
             static_cast<double>(items_.size());
    };
    double majority = 0;
    std::vector<float> cells;
    for (const std::string& label : labels) {
      const double truly = share([&](const Item& item) { return item.truth == label; });
      for (const std::string& heard : labels) {
        const double both =
            share([&](const Item& item) { return item.truth == label && item.heard == heard; });
        cells.push_back(static_cast<float>(100 * both / truly));
        if (heard != label) continue;
        accuracy_ += both;
        f1_ += 2 * both / (truly + share([&](const Item& item) { return item.heard == label; })) /
               static_cast<double>(labels.size());
      }
      majority = std::max(majority, truly);
    }
    over_majority_ = accuracy_ - majority;
    confusion_.show({labels.size(),
                     cells,
                     0,
                     100,
                     {labels.begin(), labels.end()},
                     {labels.begin(), labels.end()}});
  }

 private:
  struct Item {
    std::string truth;
    std::string heard;
  };

  void take_label(const Percept& label) { items_.push_back({label.name}); }

  void take_percepts(const Percepts& heard) {
    if (!items_.empty() && !heard.percepts.empty())
      items_.back().heard = std::ranges::max(heard.percepts, {}, &Percept::probability).name;
  }

  std::vector<Item> items_;
  double accuracy_ = 0;
  double over_majority_ = 0;
  double f1_ = 0;
  HeatMap confusion_;
};

}  // namespace

std::unique_ptr<Component> make_percept_scorer() { return std::make_unique<PerceptScorer>(); }

}  // namespace attune
