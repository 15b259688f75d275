#include <numeric>

#include "gestures.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

Series stream_of(const std::vector<std::string>& names, std::uint64_t seed = 2) {
  Random random(seed);
  std::vector<Series> parts;
  parts.reserve(names.size());
  for (const std::string& name : names) parts.push_back(gesture(name, random));
  return joined(parts);
}

std::vector<ForksOptions> designs() {
  ForksOptions paper;
  paper.use_paper_preset();
  return {{.bank = 512},
          paper,
          {.bank = 256, .layers = 3, .rate = 40, .discoverers = 2, .shortest_pattern = 750ms}};
}

TEST_CASE("Gestures are known by half-way and the probabilities sum to one") {
  Forks forks = trained();
  Random random(2);
  for (const char* name : {"wave", "lift", "circle"}) {
    forks.follow(gesture(name, random), [&](double time, const Intention& now) {
      REQUIRE(std::abs(std::reduce(now.probabilities.begin(), now.probabilities.end(), now.none) -
                       1) < 1e-5);
      if (time > 0.5) REQUIRE(now.decision == name);
    });
  }
  const Intention strange = after(forks, gesture("shake", random));
  CHECK(strange.none > 0.9);
  CHECK(strange.decision.empty());
}

TEST_CASE("In an unbroken stream the decision changes once for each gesture") {
  Forks forks = trained();
  const std::vector<std::string> names{"wave", "lift", "circle", "lift", "wave", "circle", "wave"};
  std::vector<std::string> decided;
  std::string last;
  forks.follow(stream_of(names), [&](double /*time*/, const Intention& now) {
    if (now.decision != last && !now.decision.empty()) decided.push_back(now.decision);
    last = now.decision;
  });
  CHECK(decided == names);
}

TEST_CASE("The continuation says where the movement will be") {
  Forks forks = trained();
  Random random(3);
  const Series circle = gesture("circle", random);
  for (std::size_t i = 0; i <= 20; ++i) forks.step(circle.times[i], circle.sample(i));
  const Intention& now = forks.intention();
  REQUIRE(now.continuation.size() >= 4);
  REQUIRE(now.continuation_step == 25ms);
  for (std::size_t i = 0; i < now.continuation.size(); ++i)
    CHECK(std::abs(now.continuation[i] - circle.values[2 * 21 + i]) < 0.15);
}

TEST_CASE("Later samples never change earlier output") {
  const Series first = stream_of({"wave", "lift", "wave", "circle"});
  for (const ForksOptions& options : designs()) {
    Forks one = trained(options);
    Forks other = trained(options);
    Series second = first;
    std::fill(second.values.begin() + 2 * 90, second.values.end(), 5);
    const auto expected = results(one, first);
    const auto found = results(other, second);
    CHECK(std::equal(expected.begin(), expected.begin() + 90, found.begin()));
    CHECK(expected[90] != found[90]);
  }
}

TEST_CASE("Nothing leaks from one series into the next") {
  Forks forks = trained();
  const Series series = stream_of({"lift", "wave"});
  const auto first = results(forks, series);
  results(forks, stream_of({"shake", "circle"}));
  CHECK(results(forks, series) == first);
}

TEST_CASE("A saved model resumes exactly") {
  const Scratch scratch;
  const Series stream =
      stream_of({"wave", "shake", "lift", "shake", "circle", "shake", "wave", "shake"});
  for (const ForksOptions& options : designs()) {
    Forks original = trained(options);
    Forks resumed(options);
    for (std::size_t i = 0; i < stream.size(); ++i) {
      if (i % 70 == 20) {
        Model model;
        model.type = "intention.forks";
        original.save(model);
        model.write(scratch / "forks.model");
        resumed.load(Model::read(scratch / "forks.model"));
      }
      for (Forks* forks : {&original, &resumed}) {
        forks->attend(i >= 120 && i < 165 ? "shake" : "");
        if (i == 200) forks->consolidate();
        forks->step(stream.times[i], stream.sample(i));
      }
      if (i >= 20) REQUIRE(to_json(resumed.intention()) == to_json(original.intention()));
    }
    CHECK(resumed.intention().names.size() == 4);
  }
}

TEST_CASE("A model with any tensor cut short is refused") {
  Model model;
  trained({.bank = 16, .units = 8}).save(model);
  for (const auto& [name, tensor] : model.tensors()) {
    if (tensor.dtype != "F32" || tensor.bytes.empty()) continue;
    Model damaged = model;
    damaged.put(name, std::vector<float>(tensor.bytes.size() / sizeof(float) - 1));
    INFO(name);
    CHECK_THROWS_AS(Forks().load(damaged), InputError);
  }
}

TEST_CASE("The thread count does not change the model") {
  Forks forks({.bank = 512});
  forks.train(gestures(), {.threads = 3});
  Forks alone = trained();
  CHECK(results(forks, stream_of({"lift", "wave"})) == results(alone, stream_of({"lift", "wave"})));
}

TEST_CASE("Other rates and irregular times give the same decision") {
  Forks forks = trained();
  Random random(4);
  for (const char* name : {"wave", "lift", "circle"}) {
    const Series dense = gesture(name, random, 200);
    CHECK(after(forks, dense).decision == name);
    Series uneven{.channels = 2};
    for (std::size_t i = 0; i < dense.size(); i += 1 + random.index(10)) {
      uneven.times.push_back(1.7e9 + dense.times[i]);
      uneven.values.append_range(dense.sample(i));
    }
    CHECK(after(forks, uneven).decision == name);
  }
}

TEST_CASE("A value that is not finite is a gap") {
  Forks forks = trained();
  Random random(5);
  Series lift = gesture("lift", random);
  std::fill_n(lift.values.begin() + 20, 6, NAN);
  lift.values[0] = NAN;
  lift.values[40] = HUGE_VAL;
  for (const std::string& result : results(forks, lift)) REQUIRE(!result.contains("null"));
  REQUIRE(forks.intention().decision == "lift");

  SECTION("and after a long one it knows nothing until the signal is back") {
    double time = lift.times.back();
    for (int i = 0; i < 80; ++i) forks.step(time += 0.025, std::vector<double>{NAN, NAN});
    CHECK(forks.intention().none == 1);
    CHECK(forks.intention().decision.empty());
    play(forks, gesture("wave", random), time);
    CHECK(forks.intention().decision == "wave");
  }
  SECTION("and a late sample is ignored") {
    const std::string before = to_json(forks.intention());
    CHECK(to_json(forks.step(lift.times.back() - 0.1, std::vector<double>{9, 9})) == before);
  }
}

TEST_CASE("A saved demonstration under way is dropped by forks that remember none") {
  Forks teachable;
  teachable.attend("wave");
  for (const double time : {0.0, 0.1, 0.2}) teachable.step(time, std::array{time});
  Model saved;
  teachable.save(saved);

  Forks forks({.demonstrations = 0});
  forks.load(saved);
  forks.attend("");
  CHECK_FALSE(forks.has_new_demonstrations());
}

TEST_CASE("A new intention is learned from a few demonstrations and the old are kept") {
  for (const int demonstrations : {1, 3}) {
    Forks forks = trained();
    Random random(6);
    double time = 0;
    for (int i = 0; i < demonstrations; ++i) {
      forks.attend("shake");
      play(forks, gesture("shake", random), time);
      forks.attend("");
    }
    REQUIRE(forks.has_new_demonstrations());
    forks.consolidate();
    for (const char* name : {"lift", "shake", "wave", "circle", "shake"}) {
      play(forks, gesture(name, random), time);
      CHECK(forks.intention().decision == name);
    }
  }
}

TEST_CASE("Layers within one model tell the order of the parts") {
  const std::vector<std::vector<std::string>> orders{{"wave", "lift", "circle"},
                                                     {"circle", "lift", "wave"}};
  std::vector<Series> all;
  for (int i = 0; i < 16; ++i) {
    all.push_back(stream_of(orders[i % 2], i));
    all.back().stretches = {{orders[i % 2].front() + " first"}};
  }
  for (const std::size_t bank : {0, 256}) {
    Forks forks({.bank = bank, .layers = 2});
    forks.train({all.begin(), all.begin() + 12});
    for (const Series& series : std::span(all).last(4)) {
      const Intention& last = after(forks, series);
      CHECK(last.names[last.best()] == series.stretches.front().label);
    }
  }
}

TEST_CASE("A fork that has fallen silent is retrained on what is arriving") {
  Forks forks(
      {.rate = 40, .demonstrations = 0, .discoverers = 1, .shortest_pattern = 750ms, .recall = 8s});
  Random random(8);
  double time = 0;
  const auto peak_on = [&](const std::string& name) {
    Series noise{.channels = 2};
    for (std::size_t i = 60 + 2 * random.index(20); i > 0; --i)
      noise.values.push_back(random.normal(0, 0.2));
    play(forks, noise, time);
    Random alike(1);
    const Series series = gesture(name, alike);
    float peak = 0;
    for (std::size_t i = 0; i < series.size(); ++i)
      peak = std::max(peak, forks.step(time += 0.025, series.sample(i)).responsibilities.at(0));
    return peak;
  };
  for (int i = 0; i < 3; ++i) peak_on("circle");
  CHECK(peak_on("circle") > 0.5);
  for (int i = 0; i < 3; ++i) CHECK(peak_on("wave") < 0.5);
  for (int i = 0; i < 4; ++i) peak_on("wave");
  CHECK(peak_on("wave") > 0.5);
  CHECK(peak_on("circle") < 0.5);
}

}  // namespace
}  // namespace attune::test
