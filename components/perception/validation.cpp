#include "validation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace attune::voice {
namespace {

constexpr int most_folds = 6;

/// Deals groups round the folds, in the order of their first example's class.
std::vector<int> deal(const Examples& examples, const auto& groups, int folds) {
  std::map<std::size_t, int> first_class;
  for (std::size_t i = 0; i < groups.size(); ++i)
    first_class.emplace(groups[i], examples.classes[i]);
  std::vector<std::pair<int, std::size_t>> order;
  for (const auto& [group, label] : first_class) order.emplace_back(label, group);
  std::ranges::sort(order);
  std::map<std::size_t, int> fold_of;
  for (const auto& [label, group] : order) fold_of.emplace(group, fold_of.size() % folds);
  std::vector<int> dealt;
  for (const auto group : groups) dealt.push_back(fold_of[group]);
  return dealt;
}

int likeliest(const std::vector<double>& chances) {
  return static_cast<int>(std::ranges::max_element(chances) - chances.begin());
}

double percent(double share) { return std::round(1000 * share) / 10; }

}  // namespace

Folds::Folds(const Examples& examples, const std::vector<std::size_t>& clips) {
  for (std::size_t i = 0; i < clips.size(); ++i)
    is_original.push_back(i == 0 || clips[i] != clips[i - 1]);
  const auto covers_every_class = [&] {
    std::vector<std::set<int>> folds_of(examples.class_count);
    for (std::size_t i = 0; i < clips.size(); ++i)
      folds_of[examples.classes[i]].insert(of_example[i]);
    return std::ranges::all_of(
        folds_of, [](const auto& folds) { return folds.size() >= 2 && folds.contains(0); });
  };
  for (count = std::min(most_folds, 1 + std::ranges::max(examples.speakers)); count >= 2; --count) {
    of_example = deal(examples, examples.speakers, count);
    if (covers_every_class()) return;
  }
  are_speakers = false;
  count = 5;
  of_example = deal(examples, clips, count);
}

Assessment::Assessment(const Examples& scores, Index opinions, const Folds& folds, int folds_scored,
                       bool balance)
    : confusion(scores.class_count, std::vector<int>(scores.class_count)) {
  // With one fold scored, its clips take turns to be held out from the calibration.
  const int turns = folds_scored > 1 ? folds_scored : 4;
  std::vector<int> turn_of;
  std::vector<bool> is_original;
  for (std::size_t i = 0, clip = 0; i < folds.of_example.size(); ++i) {
    if (folds.of_example[i] >= folds_scored) continue;
    clip += folds.is_original[i] ? 1 : 0;
    turn_of.push_back(folds_scored > 1 ? folds.of_example[i] : static_cast<int>(clip % turns));
    is_original.push_back(folds.is_original[i]);
  }
  // Lists are often sorted by label, which is not how a speaker is met.
  std::vector<Index> order(turn_of.size());
  std::ranges::iota(order, 0);
  Random().shuffle(order);

  std::map<int, std::vector<float>> heard;
  for (int turn = 0; turn < turns; ++turn) {
    const Examples others =
        scores.rows_where([&](std::size_t row) { return turn_of[row] != turn; });
    const Calibration calibration(others.classes.empty() ? scores : others, opinions, balance);
    for (const Index i : order) {
      if (turn_of[i] != turn) continue;
      const std::span row(scores.inputs.row(i), scores.inputs.row(i + 1));
      const int truth = scores.classes[i];
      const auto chances = calibration.probabilities(row);
      log_loss -= std::log(chances[truth] + 1e-3) / static_cast<double>(order.size());
      if (!is_original[i]) continue;
      ++confusion[truth][likeliest(chances)];
      std::vector<float>& earlier = heard[scores.speakers[i]];
      right_when_adapted += likeliest(calibration.probabilities(row, earlier)) == truth ? 1 : 0;
      remember(earlier, row);
    }
  }
}

void Assessment::report(const std::vector<std::string>& labels, Value& facts) const {
  double clips = 0;
  double right = 0;
  double f1 = 0;
  Value table = Value::list();
  for (std::size_t truth = 0; truth < labels.size(); ++truth) {
    Value row = Value::map({{"true \\ heard", labels[truth]}});
    double either = 0;
    for (std::size_t other = 0; other < labels.size(); ++other) {
      row[labels[other]] = confusion[truth][other];
      clips += confusion[truth][other];
      either += confusion[truth][other] + confusion[other][truth];
    }
    right += confusion[truth][truth];
    f1 += 2 * confusion[truth][truth] / std::max(either, 1.0) / static_cast<double>(labels.size());
    table.push_back(row);
  }
  facts["held_out_accuracy_percent"] = percent(right / clips);
  facts["held_out_adapted_accuracy_percent"] = percent(right_when_adapted / clips);
  facts["held_out_macro_f1"] = percent(f1) / 100;
  facts["confusion"] = table;
}

}  // namespace attune::voice
