#include <fmt/core.h>

#include <algorithm>

#include "attune/messages/percepts.hpp"
#include "attune/perception.hpp"
#include "attune/training.hpp"
#include "support/support.hpp"
#include "support/wave.hpp"
#include "voices.hpp"

namespace attune::test {
namespace {

/// The label says how much the pitch rises. Each speaker has a pitch of their own.
Audio utterance(int speaker, int label, Random& random) {
  return with_hiss(vowel(100 + 13 * speaker + random.normal(0, 3), 0.35, 0.3 * label), 0.001,
                   random.fork(random()));
}

std::vector<VoiceLesson> lessons(int clips = 72) {
  std::vector<VoiceLesson> all;
  Random random;
  for (int i = 0; i < clips; ++i) {
    all.push_back({[audio = utterance(i % 8, i % 3, random)] { return audio; },
                   {},
                   std::to_string(i % 3),
                   std::to_string(i % 8)});
  }
  return all;
}

std::ptrdiff_t best_of(const VoiceModel::Verdict& verdict) {
  return std::ranges::max_element(verdict.probabilities) - verdict.probabilities.begin();
}

TEST_CASE("Every classifier and loss learns a label and survives saving") {
  using Kind = VoiceClassifier;
  const auto [kind, loss] =
      GENERATE(table<Kind, VoiceLoss>({{Kind::best, {}},
                                       {Kind::svm, {}},
                                       {Kind::dense, VoiceLoss::squared},
                                       {Kind::cnn, VoiceLoss::scale_preserving},
                                       {Kind::lstm, {}},
                                       {Kind::cnn_lstm, {}},
                                       {Kind::hopfield, {}},
                                       {Kind::hopfield_cnn, {}}}));
  INFO(name_of(kind));
  const VoiceOptions options{
      kind, FeatureSet::egemaps, 0, std::vector<double>(), true, {}, loss, 0.1F, {0.5F, 2}, 24, 12};
  VoiceModel trained(options);
  trained.train(lessons());
  Model stored;
  trained.save(stored);
  VoiceModel model(options);
  model.load(stored);

  Random random(5);
  int right = 0;
  for (int i = 0; i < 30; ++i) {
    const VoiceFeatures voice = describe_voice(utterance(i % 7, i % 3, random)).value();
    const auto verdict = model.classify(voice);
    REQUIRE(verdict.probabilities == trained.classify(voice).probabilities);
    right += best_of(verdict) == i % 3 && std::abs(verdict.rating - i % 3) < 0.5 ? 1 : 0;
  }
  CHECK(right >= 25);
}

TEST_CASE("Attention finds the segment that holds the evidence and beats plain pooling") {
  // In the second of two outside streams, the sixth eighth shows the label. Elsewhere is noise of
  // the same kind.
  const auto streams_for = [](int label, Random random) {
    std::vector<FrameStream> streams{{20}, {4}};
    for (FrameStream& stream : streams) {
      for (int segment = 0; segment < 8; ++segment) {
        const bool tells = stream.width == 4 && segment == 5;
        const double sign = (tells ? label == 1 : random.chance(0.5)) ? 1 : -1;
        for (std::size_t i = 0; i < stream.width; ++i)
          stream.values.push_back(static_cast<float>(random.normal(sign, 0.3)));
      }
    }
    return streams;
  };
  const Audio audio = vowel(150, 0.3);
  std::vector<VoiceLesson> all;
  for (int i = 0; i < 400; ++i) {
    all.push_back({[&] { return audio; }, [=](Time, Time) { return streams_for(i % 2, Random(i)); },
                   i % 2 == 1 ? "b" : "a", std::to_string(i % 7)});
  }
  std::vector<float> attention(24);
  const auto right_of_100 = [&](VoiceClassifier kind) {
    VoiceModel model({.classifier = kind,
                      .copies = 0,
                      .tract_lengths = std::vector<double>(),
                      .width = 8,
                      .epochs = 20,
                      .principal_components = 3});
    model.train(all);
    int right = 0;
    for (int i = 0; i < 100; ++i) {
      const auto verdict =
          model.classify(describe_voice(audio).value(), streams_for(i % 2, Random(1000 + i)));
      right += best_of(verdict) == i % 2 ? 1 : 0;
      for (std::size_t k = 0; k < verdict.attention.size(); ++k)
        attention[k] += verdict.attention[k];
    }
    return right;
  };
  const int with = right_of_100(VoiceClassifier::attention);
  const int without = right_of_100(VoiceClassifier::pooled);
  fmt::print("Right of 100: {} with attention, {} without\n", with, without);
  CHECK(with >= 95);
  CHECK(without <= 80);
  CHECK(std::ranges::max_element(attention) - attention.begin() == 2 * 8 + 5);
}

TEST_CASE("Vocal tracts are varied unless the label is a trait of the speaker") {
  const auto is_varied = [](const std::vector<VoiceLesson>& all) {
    const auto bytes_with = [&](const std::optional<std::vector<double>>& tract_lengths) {
      VoiceModel model({VoiceClassifier::discriminant, FeatureSet::egemaps, 0, tract_lengths});
      model.train(all);
      Model stored;
      model.save(stored);
      return stored.to_bytes();
    };
    const std::string usual = bytes_with(std::nullopt);
    const bool is_plain = usual == bytes_with(std::vector<double>());
    CHECK(is_plain != (usual == bytes_with(std::vector{0.9, 1.1})));
    return !is_plain;
  };
  std::vector<VoiceLesson> all = lessons(24);
  CHECK(is_varied(all));
  for (VoiceLesson& lesson : all) lesson.label = lesson.speaker < "4" ? "low" : "high";
  CHECK_FALSE(is_varied(all));
  for (int speaker = 0; VoiceLesson& lesson : all) lesson.speaker = std::to_string(speaker++);
  CHECK(is_varied(all));
}

TEST_CASE("How a speaker has sounded is still known tomorrow") {
  VoiceModel today({.features = FeatureSet::egemaps, .copies = 0});
  today.train(lessons());
  Random random(3);
  const auto voice = [&](int label) { return describe_voice(utterance(9, label, random)).value(); };
  Model state;
  today.classify(voice(0));
  today.save_speakers(state);
  CHECK(state.tensors().empty());
  for (int i = 0; i < 6; ++i) today.classify(voice(i % 3), {}, "ada");
  today.save_speakers(state);

  Model stored;
  today.save(stored);
  VoiceModel tomorrow({.features = FeatureSet::egemaps, .copies = 0});
  tomorrow.load(stored);
  tomorrow.load_speakers(state);
  const VoiceFeatures next = voice(1);
  const auto remembered = tomorrow.classify(next, {}, "ada").probabilities;
  CHECK(remembered == today.classify(next, {}, "ada").probabilities);
  CHECK(remembered != tomorrow.classify(next, {}, "stranger").probabilities);
}

TEST_CASE("Labels that cannot be learned are named") {
  auto all = lessons(30);
  all[0].label = "rare";
  CHECK_THROWS_WITH(VoiceModel({.copies = 0}).train(all),
                    has("the label 'rare' has 1 clips with speech, and needs 5"));
  CHECK_THROWS_WITH(VoiceModel({.order = {"0", "1", "2"}}).train(all),
                    has("'rare' is not in 'order'"));
  CHECK_THROWS_WITH(
      VoiceModel({.classifier = VoiceClassifier::cnn, .loss = VoiceLoss::squared}).train(all),
      has("needs labels on a scale"));
  CHECK_THROWS_WITH(VoiceModel({.loss = VoiceLoss::squared}), has("only a network"));
}

std::string wave_file(const Audio& audio) { return wave(audio.samples, 1, audio.rate); }

TEST_CASE("A clip list with a face tracker's files trains and predicts and runs on the bus") {
  const Scratch scratch;
  std::string list = "path,mood,face\n";
  for (int i = 0; i < 20; ++i) {
    std::string face = "frame, timestamp, success, AU12_r, AU01_r, remarks\n";
    for (int frame = 0; frame < 20; ++frame)
      face += fmt::format("{}, {}, 1, {}, {}, checked\n", frame, frame / 25.0, i % 2, frame % 3);
    scratch.write(fmt::format("{}.csv", i), face);
    scratch.write(fmt::format("{}.wav", i), wave_file(vowel(150, 0.3)));
    list += fmt::format("{0}.wav,{1},{0}.csv\n", i, i % 2 == 1 ? "glad" : "");
  }
  const std::string model = scratch / "m";
  const Model trained = train(stock(), "perception.voice", scratch.write("list.csv", list), model,
                              {.set = {"column=mood", "blank=calm", "streams=[face]",
                                       "classifier=attention", "width=8", "copies=0"}});
  CHECK(trained.facts.at("held_out_accuracy_percent").number() == 100);

  scratch.write("quiet.wav", wave_file(vowel(1, 1, 0, 0)));
  const auto rows =
      split(cli({"predict", model, "--data",
                 scratch.write("new.csv", "path,face\n1.wav,1.csv\nquiet.wav,1.csv\n")})
                .out,
            "\n");
  CHECK(rows.at(0) == "id,label,confidence,accepted,p_calm,p_glad,attention");
  CHECK_THAT(rows.at(1), has("1.wav,glad,") && has(",true,"));
  CHECK(rows.at(2) == "quiet.wav,calm,0.0000,false,,,");

  Agent agent = rig("perception.voice", "model: " + model);
  const Collected<Percepts> percepts(agent, "percepts");
  const VoiceFeatures voice = describe_voice(vowel(150, 0.3)).value();
  agent.push("features", voice);  // With no face in view, it says nothing.
  for (int frame = 0; frame < 20; ++frame) {
    agent.run_until(frame * 40ms);
    agent.push("frames", Measurement{{frame % 3 * 1.0, 1}, "face"});
  }
  agent.push("features", voice);
  agent.run_until(1s);
  REQUIRE(percepts->size() == 1);
  CHECK(percepts.last().percepts.at(0).name == "glad");
  CHECK(percepts.last().percepts.at(0).modality == "mood");
}

}  // namespace
}  // namespace attune::test
