#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "label_scale.hpp"
#include "team.hpp"
#include "variants.hpp"

namespace attune {
namespace {

using voice::Candidate;
using voice::Examples;
using voice::Index;
using voice::Matrix;
using Scorers = std::vector<std::unique_ptr<voice::Scorer>>;

constexpr std::ptrdiff_t fewest_clips = 5;
constexpr std::size_t most_speakers = 1000;

/// Whether each speaker has one label, as with gender. Speakers who are heard once do not show it.
bool is_trait_of_speakers(const std::vector<VoiceLesson>& lessons) {
  std::map<std::string, std::string> label_of;
  const auto agrees = [&](const VoiceLesson& lesson) {
    return label_of.emplace(lesson.speaker, lesson.label).first->second == lesson.label;
  };
  return std::ranges::all_of(lessons, agrees) && 2 * label_of.size() <= lessons.size();
}

}  // namespace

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
    // The length of the vocal tract may be what tells a trait.
    const std::vector<double> tract_lengths =
        options.tract_lengths.value_or(is_trait ? std::vector<double>() : std::vector{0.9, 1.1});
    work.for_each(
        lessons.size(),
        [&](std::size_t i) {
          variants[i] =
              variants_of(lessons[i], options.copies, tract_lengths, scaler, random.fork(i));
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
      examples.inputs.values.append_range(row);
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
    voice::Team winners = cross_validate(trials, examples, folds, random, work);
    // A trait has one case for each speaker, which is too few to choose by.
    if (!is_trait) winners = best_of(winners, examples, folds, options.balance, work);
    for (const Candidate* winner : winners) {
      chosen.push_back(winner->name);
      scorers.emplace_back(winner->make())->fit(examples, random, work);
    }
    calibrate(scores_of(winners, examples), folds, folds.count);
  }

  void calibrate(const Examples& held_out, const voice::Folds& folds, int folds_scored) {
    const Index opinions = voice::is_network(options.classifier) ? 1 : opinions_in(held_out);
    calibration = voice::Calibration(held_out, opinions, options.balance);
    facts["chosen"] = join(chosen, ", ");
    facts["held_out"] =
        fmt::format("{} of {} folds of {}", folds_scored, folds.count,
                    folds.are_speakers ? "speakers" : "clips, for want of speakers");
    voice::Assessment(held_out, opinions, folds, folds_scored, options.balance)
        .report(scale.names, facts);
  }

  VoiceOptions options;
  bool is_trait = false;  ///< Known only in training.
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
  state->is_trait = is_trait_of_speakers(lessons);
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
    scores = voice::side_by_side(scores, scorer->scores(Matrix::of(1, std::ssize(row), row)));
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
    if (std::ranges::contains(state->chosen, candidate.name))
      state->scorers.emplace_back(candidate.make())->load(model, candidate.name);
  }
  model.require(!state->scorers.empty(), "it has no classifier");
  state_ = std::move(state);
}

}  // namespace attune
