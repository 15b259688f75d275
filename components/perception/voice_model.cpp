#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "label_scale.hpp"
#include "validation.hpp"
#include "variants.hpp"

namespace attune {
namespace {

using voice::Examples;
using voice::Index;
using voice::Matrix;
using Scorers = std::vector<std::unique_ptr<voice::Scorer>>;

constexpr std::ptrdiff_t fewest_clips = 5;
constexpr std::size_t most_speakers = 1000;
/// In log loss. A smaller one is likely to be luck, and the larger team is then the safer.
constexpr double clear_gain = 0.005;

/// A scorer on trial, with its scores for the examples that it was not fitted on.
struct Candidate {
  std::string name;
  std::function<std::unique_ptr<voice::Scorer>()> make;
  Matrix held_out;
};

Matrix side_by_side(const Matrix& left, const Matrix& right) {
  Matrix both{right.rows, left.columns + right.columns};
  for (Index i = 0; i < both.rows; ++i) {
    std::copy_n(right.row(i), right.columns, std::copy_n(left.row(i), left.columns, both.row(i)));
  }
  return both;
}

using Team = std::vector<const Candidate*>;

Examples scores_of(const Team& team, const Examples& examples) {
  Examples scores{{}, examples.classes, examples.speakers, examples.targets, examples.class_count};
  for (const Candidate* member : team)
    scores.inputs = side_by_side(scores.inputs, member->held_out);
  return scores;
}

}  // namespace

void VoiceOptions::declare(Options& options) {
  options.preset(
      "paper",
      "Roesler and Bagheri 2021: their 156 features and dense network, with no augmentation",
      [this] {
        classifier = VoiceClassifier::dense;
        features = FeatureSet::paper;
        copies = 0;
        tract_lengths.clear();
        smoothing = 0;
        dropout = 0.1F;
        epochs = 50;
      });
  options.option("classifier", classifier, "What learns the labels");
  options.option("features", features,
                 "The statistics for best, discriminant, svm and dense. The others read frames");
  options.option("copies", copies, "Of each clip, with other noise and gain").between(0, 50);
  options.option("tract_lengths", tract_lengths, "A further copy for each warp of the frequencies")
      .between(0.7, 1.4);
  options.option("balance", balance, "Sample and judge as if every label were equally common");
  options.option("order", order,
                 "The labels from low to high, if they lie on a scale and are not numbers");
  options.option("loss", loss, "Of a network. 'squared' makes it a regression");
  options.option("smoothing", smoothing, "Of a network's labels").between(0, 0.9);
  options
      .option("miss_penalty", miss_penalty, "The weight and the power in the scale-preserving loss")
      .between(0, 10);
  options.option("width", width, "Of a network's layers").between(2, 2048);
  options.option("epochs", epochs, "Of a network's training").between(1, 10'000);
  options.option("dropout", dropout, "In a network's last layers").between(0, 0.9);
  options
      .option("principal_components", principal_components, "What a wider outside stream is cut to")
      .between(1, 2048);
}

struct VoiceModel::State {
  explicit State(const VoiceOptions& settings) : options(settings), scaler(settings) {
    if (options.loss != VoiceLoss::cross_entropy && !voice::is_network(options.classifier)) {
      throw InputError({}, "only a network has a 'loss'",
                       "Set 'classifier' to one, such as dense.");
    }
  }

  /// `clips` gets the lesson that each example came from.
  Examples make_examples(const std::vector<VoiceLesson>& lessons, const Random& random,
                         const Work& work, std::vector<std::size_t>& clips) {
    std::vector<std::vector<voice::Streams>> variants(lessons.size());
    work.for_each(
        lessons.size(),
        [&](std::size_t i) {
          variants[i] = variants_of(lessons[i], options, scaler, random.fork(i));
        },
        "Listening to the clips");

    Examples examples{.class_count = static_cast<int>(scale.names.size())};
    std::vector<const voice::Streams*> all;
    std::vector<std::ptrdiff_t> usable(scale.names.size());
    std::map<std::string, int> speakers;
    for (std::size_t i = 0; i < lessons.size(); ++i) {
      if (!variants[i].empty()) ++usable[scale.class_of(lessons[i].label)];
      for (const voice::Streams& streams : variants[i]) {
        all.push_back(&streams);
        clips.push_back(i);
        examples.classes.push_back(scale.class_of(lessons[i].label));
        examples.speakers.push_back(
            speakers.emplace(lessons[i].speaker, speakers.size()).first->second);
        examples.targets.push_back(
            static_cast<float>((scale.place_of(lessons[i].label) - middle()) / half_range()));
      }
    }
    check_classes(usable);
    facts["clips"] = std::accumulate(usable.begin(), usable.end(), std::ptrdiff_t{});
    facts["clips_without_speech"] =
        std::ranges::count_if(variants, [](const auto& each) { return each.empty(); });

    scaler.fit(all);
    for (const voice::Streams* streams : all) {
      const auto row = scaler.row_of(*streams);
      examples.inputs.values.insert(examples.inputs.values.end(), row.begin(), row.end());
      examples.inputs.resize(examples.inputs.rows + 1, std::ssize(row));
    }
    return examples;
  }

  void check_classes(const std::vector<std::ptrdiff_t>& usable) const {
    Problems problems;
    if (usable.size() < 2)
      problems.add({}, "there are not two labels to tell apart", "Add clips of another.");
    for (std::size_t i = 0; i < usable.size(); ++i) {
      if (usable[i] >= fewest_clips) continue;
      problems.add({},
                   fmt::format("the label '{}' has {} clips with speech, and needs {}",
                               scale.names[i], usable[i], fewest_clips),
                   "Check its spelling, add clips, or merge it with another label.");
    }
    problems.throw_if_any();
  }

  double middle() const {
    return scale.places.empty() ? 0 : (scale.places.front() + scale.places.back()) / 2;
  }
  double half_range() const {
    return scale.places.size() < 2 ? 1 : std::max(1e-9, scale.places.back() - middle());
  }

  std::vector<Candidate> candidates() const {
    if (voice::is_network(options.classifier)) {
      return {{name_of(options.classifier), [this] {
                 return voice::make_network(options, scaler.widths(),
                                            static_cast<int>(scale.names.size()));
               }}};
    }
    std::vector<Candidate> all;
    const auto add = [&](const std::string& name, const auto& make, bool also_on_few) {
      all.push_back({name, make});
      if (!also_on_few || options.features != FeatureSet::all) return;
      // A simple label is learned better from a few chosen features than from all.
      all.push_back({name + " on egemaps", [=] {
                       return voice::on_columns(statistics_in(FeatureSet::egemaps), make());
                     }});
    };
    if (options.classifier != VoiceClassifier::svm) {
      add("discriminant", [] { return voice::make_discriminant(0.3F); }, true);
      add("selective discriminant", [] { return voice::make_discriminant(0.5F, true); }, false);
    }
    if (options.classifier != VoiceClassifier::discriminant)
      add("svm", [this] { return voice::make_svm(options.balance); }, true);
    return all;
  }

  /// A network takes too long for every fold. It is trained once, and one fold calibrates it.
  void fit_network(const Examples& examples, const voice::Folds& folds, const Random& random,
                   const Work& work) {
    const Candidate network = candidates().front();
    chosen = {network.name};
    scorers.push_back(network.make());
    scorers.front()->fit(
        examples.rows_where([&](std::size_t row) { return folds.of_example[row] != 0; }), random,
        work);
    Examples held_out =
        examples.rows_where([&](std::size_t row) { return folds.of_example[row] == 0; });
    held_out.inputs = scorers.front()->scores(held_out.inputs);
    calibrate(held_out, folds, 1);
  }

  void fit_best(const Examples& examples, const voice::Folds& folds, const Random& random,
                const Work& work) {
    auto trials = candidates();
    std::vector<Matrix> scored(trials.size() * folds.count);
    work.for_each(
        scored.size(),
        [&](std::size_t job) {
          const auto fold = static_cast<int>(job % folds.count);
          const auto scorer = trials[job / folds.count].make();
          scorer->fit(
              examples.rows_where([&](std::size_t row) { return folds.of_example[row] != fold; }),
              random, {});
          scored[job] = scorer->scores(
              examples.rows_where([&](std::size_t row) { return folds.of_example[row] == fold; })
                  .inputs);
        },
        "Cross-validating");
    for (std::size_t i = 0; i < trials.size(); ++i) {
      Matrix& all = trials[i].held_out = {examples.inputs.rows, scored[i * folds.count].columns};
      std::vector<Index> taken(folds.count);
      for (Index row = 0; row < all.rows; ++row) {
        const int fold = folds.of_example[row];
        std::copy_n(scored[i * folds.count + fold].row(taken[fold]++), all.columns, all.row(row));
      }
    }

    const Team winners = best_team(trials, examples, folds, work);
    for (const Candidate* winner : winners) {
      chosen.push_back(winner->name);
      scorers.emplace_back(winner->make())->fit(examples, random, work);
    }
    calibrate(scores_of(winners, examples), folds, folds.count);
  }

  /// From all the candidates, drops one at a time for as long as that clearly helps.
  Team best_team(const std::vector<Candidate>& trials, const Examples& examples,
                 const voice::Folds& folds, const Work& work) const {
    const auto loss_of = [&](const Team& team) {
      const Examples scores = scores_of(team, examples);
      return voice::Assessment(scores, opinions_in(scores), folds, folds.count, options.balance)
          .log_loss;
    };
    Team team;
    for (const Candidate& trial : trials) team.push_back(&trial);
    for (double loss = loss_of(team); team.size() > 1;) {
      std::vector<Team> smaller(team.size(), team);
      std::vector<double> losses(team.size());
      work.for_each(team.size(), [&](std::size_t i) {
        std::erase(smaller[i], team[i]);
        losses[i] = loss_of(smaller[i]);
      });
      const auto least = std::ranges::min_element(losses);
      if (*least > loss - clear_gain) break;
      loss = *least;
      team = smaller[least - losses.begin()];
    }
    return team;
  }

  /// A network gives one. Every other opinion has a score for each class but the last.
  Index opinions_in(const Examples& scores) const {
    return voice::is_network(options.classifier) ? 1
                                                 : scores.inputs.columns / (scores.class_count - 1);
  }

  void calibrate(const Examples& held_out, const voice::Folds& folds, int folds_scored) {
    calibration = voice::Calibration(held_out, opinions_in(held_out), options.balance);
    facts["chosen"] = join(chosen, ", ");
    facts["held_out"] =
        fmt::format("{} of {} folds of {}", folds_scored, folds.count,
                    folds.are_speakers ? "speakers" : "clips, for want of speakers");
    voice::Assessment(held_out, opinions_in(held_out), folds, folds_scored, options.balance)
        .report(scale.names, facts);
  }

  VoiceOptions options;
  voice::LabelScale scale;
  voice::InputScaler scaler;
  std::vector<std::string> chosen;
  Scorers scorers;
  voice::Calibration calibration;
  Value facts = Value::map();
  std::map<std::string, std::vector<float>> heard;  ///< Each speaker's earlier scores.
};

VoiceModel::VoiceModel(const VoiceOptions& options) : state_(std::make_unique<State>(options)) {}
VoiceModel::VoiceModel(VoiceModel&& other) noexcept = default;
VoiceModel& VoiceModel::operator=(VoiceModel&& other) noexcept = default;
VoiceModel::~VoiceModel() = default;

const std::vector<std::string>& VoiceModel::labels() const { return state_->scale.names; }
bool VoiceModel::has_scale() const { return !state_->scale.places.empty(); }

void VoiceModel::train(const std::vector<VoiceLesson>& lessons, std::uint64_t seed,
                       const Work& work) {
  auto state = std::make_unique<State>(state_->options);
  state->scale = voice::LabelScale(lessons, state->options);
  state->facts["labels"] = state->scale.names;
  const Random random(seed);
  std::vector<std::size_t> clips;
  const Examples examples = state->make_examples(lessons, random.fork("variants"), work, clips);
  const voice::Folds folds(examples, clips);
  if (voice::is_network(state->options.classifier)) {
    state->fit_network(examples, folds, random, work);
  } else {
    state->fit_best(examples, folds, random, work);
  }
  state_ = std::move(state);
}

VoiceModel::Verdict VoiceModel::classify(const VoiceFeatures& voice,
                                         const std::vector<FrameStream>& streams,
                                         const std::string& speaker) {
  State& state = *state_;
  if (state.scorers.empty()) throw std::logic_error("the voice model has not been trained");
  const auto row = state.scaler.row_of(state.scaler.gather(voice, streams));
  Matrix scores;
  for (const auto& scorer : state.scorers)
    scores = side_by_side(scores, scorer->scores(Matrix::of(1, std::ssize(row), row)));
  if (scores.columns != state.calibration.width())
    throw InputError({}, "the voice model is damaged", "Train it again.");

  if (state.heard.size() >= most_speakers && !state.heard.contains(speaker)) {
    state.heard.erase(std::ranges::min_element(
        state.heard, {}, [](const auto& entry) { return entry.second.size(); }));
  }
  std::vector<float>& earlier = state.heard[speaker];
  Verdict verdict{state.calibration.probabilities(scores.values, earlier), 0,
                  state.scorers.front()->attention()};
  if (!speaker.empty()) voice::remember(earlier, scores.values);

  const auto& places = state.scale.places;
  verdict.rating =
      state.options.loss == VoiceLoss::squared
          ? state.middle() + state.half_range() * scores.values.front()
          : std::inner_product(places.begin(), places.end(), verdict.probabilities.begin(), 0.0);
  return verdict;
}

void VoiceModel::save(Model& model) const {
  model.facts = state_->facts;
  model.put_texts("labels", labels());
  model.put("places", state_->scale.places);
  model.put_texts("chosen", state_->chosen);
  state_->scaler.save(model);
  state_->calibration.save(model);
  for (std::size_t i = 0; i < state_->scorers.size(); ++i)
    state_->scorers[i]->save(model, state_->chosen[i]);
}

void VoiceModel::save_speakers(Model& state) const {
  std::vector<std::string> names;
  for (const auto& [name, scores] : state_->heard) {
    if (scores.empty()) continue;
    state.put("scores." + std::to_string(names.size()), scores);
    names.push_back(name);
  }
  if (names.empty()) return;
  state.put_texts("speakers", names);
  state.facts["speakers"] = names;
}

void VoiceModel::load_speakers(const Model& state) {
  const std::vector<std::string> names = state.get_texts("speakers");
  const auto width = static_cast<std::size_t>(state_->calibration.width());
  state_->heard.clear();
  for (std::size_t i = 0; i < names.size(); ++i) {
    auto scores = state.get<float>("scores." + std::to_string(i));
    state.require(width > 0 && scores.size() % width == 0, "its speakers do not fit the model");
    state_->heard[names[i]] = std::move(scores);
  }
}

void VoiceModel::load(const Model& model) {
  auto state = std::make_unique<State>(state_->options);
  state->facts = model.facts;
  state->scale.names = model.get_texts("labels");
  state->scale.places = model.get<double>("places");
  state->chosen = model.get_texts("chosen");
  state->scaler.load(model);
  state->calibration.load(model);
  const std::size_t classes = state->scale.names.size();
  model.require(std::cmp_equal(classes, state->calibration.classes()) &&
                    state->scale.places.size() % classes == 0 &&
                    state->scale.places.size() <= classes,
                "its labels do not fit");
  for (const Candidate& candidate : state->candidates()) {
    if (std::ranges::count(state->chosen, candidate.name) != 0)
      state->scorers.emplace_back(candidate.make())->load(model, candidate.name);
  }
  model.require(!state->scorers.empty(), "it has no classifier");
  state_ = std::move(state);
}

}  // namespace attune
