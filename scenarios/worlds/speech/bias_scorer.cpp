#include <algorithm>
#include <cmath>

#include "attune/messages/speech.hpp"
#include "attune/spreadsheet.hpp"
#include "components.hpp"
#include "worlds/mean.hpp"

namespace attune {
namespace {

enum class Kind : std::uint8_t { expected, unexpected, unknown };

/// What one recogniser made of one reply.
struct Hearing {
  std::vector<std::string> words;
  Time last_report{};
  bool is_right = false;
  bool has_expected_word = false;
};

struct Trial {
  std::string label;
  Kind kind = Kind::expected;
  bool is_control = false;
  Hearing plain;
  Hearing biased;
};

using Sample = std::vector<const Trial*>;
/// A number for each trial that it applies to.
using Measure = std::function<std::optional<double>(const Trial&)>;

double mean_of(const Sample& sample, const Measure& measure) {
  Mean mean;
  for (const Trial* trial : sample) {
    if (const auto value = measure(*trial)) mean.add(*value);
  }
  return mean.value;
}

std::optional<double> percent(bool applies, bool holds) {
  return applies ? std::optional(holds ? 100.0 : 0.0) : std::nullopt;
}

std::optional<double> loss(bool applies, const Trial& trial) {
  const double change = (trial.plain.is_right ? 100 : 0) - (trial.biased.is_right ? 100 : 0);
  return applies ? std::optional(change) : std::nullopt;
}

std::optional<double> lead(bool applies, const Trial& trial) {
  if (!applies || !trial.plain.is_right || !trial.biased.is_right) return std::nullopt;
  return 1000 * to_seconds(trial.plain.last_report - trial.biased.last_report);
}

/// The mean of a measure, or the ratio of two means, with its 95% interval.
struct Statistic {
  std::string name;
  std::string help;
  Measure measure;
  Measure divisor;
  std::array<double, 3> values{};

  double of(const Sample& sample) const {
    return mean_of(sample, measure) / (divisor ? mean_of(sample, divisor) : 1);
  }
};

std::vector<Statistic> statistics() {
  using T = const Trial&;
  const Measure plain_misses = [](T t) {
    return percent(t.kind == Kind::expected, !t.plain.is_right);
  };
  const Measure biased_misses = [](T t) {
    return percent(t.kind == Kind::expected, !t.biased.is_right);
  };
  return {
      {"misses_plain_percent", "Expected words not reported once and rightly, without bias",
       plain_misses},
      {"misses_biased_percent", "The same with bias", biased_misses},
      {"miss_ratio", "Misses with bias over those without", biased_misses, plain_misses},
      {"earlier_ms", "How much sooner bias has an expected word reported",
       [](T t) { return lead(t.kind == Kind::expected, t); }},
      {"unexpected_loss_points", "What bias costs the other known words",
       [](T t) { return loss(t.kind == Kind::unexpected, t); }},
      {"unknown_plain_percent", "Words outside the vocabulary that were accepted, without bias",
       [](T t) { return percent(t.kind == Kind::unknown, !t.plain.words.empty()); }},
      {"unknown_biased_percent", "The same with bias",
       [](T t) { return percent(t.kind == Kind::unknown, !t.biased.words.empty()); }},
      {"control_loss_points", "What bias costs the control word",
       [](T t) { return loss(t.is_control, t); }},
      {"control_earlier_ms", "How much sooner bias has it reported",
       [](T t) { return lead(t.is_control, t); }},
      {"control_mistaken_plain_percent", "Control words taken for an expected word, without bias",
       [](T t) { return percent(t.is_control, t.plain.has_expected_word); }},
      {"control_mistaken_biased_percent", "The same with bias",
       [](T t) { return percent(t.is_control, t.biased.has_expected_word); }}};
}

class BiasScorer : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Compares two recognisers that hear the same replies, one with bias and one without.");
    self.option("expected", expected_, "The words that answer the question");
    self.option("control", control_, "An unexpected word to report by itself");
    self.input("replies", &BiasScorer::begin_trial, "What was really said");
    self.input("plain", &BiasScorer::take_plain, "Words heard without bias");
    self.input("biased", &BiasScorer::take_biased, "Words heard with it");
    self.metric("replies", replies_, "Of every kind");
    for (Statistic& statistic : statistics_) {
      self.metric(statistic.name, statistic.values[0], statistic.help);
      self.metric(statistic.name + "_low", statistic.values[1],
                  "The lower end of its 95% interval");
      self.metric(statistic.name + "_high", statistic.values[2], "The upper end");
    }
  }

  void stop() override {
    replies_ = static_cast<double>(trials_.size());
    Sample all;
    std::ostream& table = result_file("replies.csv") << "said,plain,biased,earlier_ms\n";
    for (const Trial& trial : trials_) {
      all.push_back(&trial);
      const auto earlier = lead(true, trial);
      table << csv_line({spreadsheet_text(trial.label),
                         spreadsheet_text(join(trial.plain.words, " ")),
                         spreadsheet_text(join(trial.biased.words, " ")),
                         earlier ? std::to_string(std::lround(*earlier)) : ""});
    }
    for (Statistic& statistic : statistics_) estimate(statistic, all);
  }

 private:
  /// By the percentile bootstrap (Efron 1979). A trial is drawn with both its hearings.
  void estimate(Statistic& statistic, const Sample& all) {
    constexpr int draws = 1000;
    statistic.values.fill(statistic.of(all));
    std::vector<double> values;
    Sample sample = all;
    for (int draw = 0; draw < draws; ++draw) {
      for (const Trial*& trial : sample) trial = all[random().index(all.size())];
      if (const double value = statistic.of(sample); !std::isnan(value)) values.push_back(value);
    }
    if (values.empty()) return;
    std::ranges::sort(values);
    statistic.values[1] = values[values.size() / 40];
    statistic.values[2] = values[values.size() - 1 - values.size() / 40];
  }

  bool is_expected(const std::string& word) const {
    return std::ranges::contains(expected_, fold_case(word), fold_case);
  }

  void begin_trial(const TrueReply& reply) {
    const Kind known = is_expected(reply.label) ? Kind::expected : Kind::unexpected;
    trials_.push_back({reply.label, reply.label.starts_with('_') ? Kind::unknown : known,
                       fold_case(reply.label) == fold_case(control_)});
  }

  void take_plain(const Word& word) { take(word, &Trial::plain); }
  void take_biased(const Word& word) { take(word, &Trial::biased); }

  void take(const Word& word, Hearing Trial::* which) {
    if (trials_.empty()) return;
    Hearing& hearing = trials_.back().*which;
    hearing.is_right =
        hearing.words.empty() && fold_case(word.text) == fold_case(trials_.back().label);
    hearing.has_expected_word |= is_expected(word.text);
    hearing.words.push_back(word.text);
    hearing.last_report = now();
  }

  std::vector<std::string> expected_{"yes", "no"};
  std::string control_ = "stop";
  std::vector<Statistic> statistics_ = statistics();
  std::vector<Trial> trials_;
  double replies_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_bias_scorer() { return std::make_unique<BiasScorer>(); }

}  // namespace attune
