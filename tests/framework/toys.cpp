#include "toys.hpp"

#include <atomic>
#include <ostream>
#include <thread>

#include "attune/files.hpp"
#include "attune/learner.hpp"

namespace attune::test {
namespace {

std::atomic<int> training_count = 0;

class Ticker : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Counts.");
    self.option("period", period_, "Between numbers").above(0);
    self.option("count", count_, "How many").at_least(1);
    self.option("first", next_, "The first number").unit("m");
    self.option("random", is_random_, "Send random numbers");
    self.output("out", out_, "The numbers");
    self.timer(timer_, &Ticker::tick);
  }
  void start() override { timer_.every(period_); }

 private:
  void tick() {
    out_.publish({is_random_ ? random().uniform() : next_++});
    if (--count_ == 0) timer_.cancel();
  }

  Duration period_ = 100ms;
  int count_ = 3;
  double next_ = 1;
  bool is_random_ = false;
  Output<Number> out_;
  Timer timer_;
};

class Relay : public Component {
 public:
  void declare(Declaration& self) override {
    self.option("add", add_, "Added to each number");
    self.option("copies", copies_, "Of each number");
    self.option("fail_at", fail_at_, "The number that makes it throw");
    self.option("takes", takes_, "Wall time for each number");
    self.input("in", &Relay::pass, "Numbers");
    self.output("out", out_, "Numbers");
  }

 private:
  void pass(const Number& number) {
    if (number.value == fail_at_) throw std::runtime_error("it met an unlucky number");
    std::this_thread::sleep_for(takes_);
    for (int i = 0; i < copies_; ++i) out_.publish({number.value + add_});
  }

  double add_ = 0;
  int copies_ = 1;
  Duration takes_{};
  std::optional<double> fail_at_;
  Output<Number> out_;
};

class Tally : public Component {
 public:
  void declare(Declaration& self) override {
    self.option("label", label_, "What it calls itself");
    self.input("in", &Tally::take, "Numbers");
    self.output("total", total_, "The sum, after each");
    self.output("held", held_, "1 when it is held, and 0 when it is released");
    self.metric("count", count_, "Of numbers");
    self.metric("sum", sum_, "Of numbers");
    self.metric("digits", digits_, "The numbers, in order");
    self.view("Sum", curve_);
    self.view("Log", log_);
  }
  void start() override {
    curve_.label({label_});
    log_.add(label_, label_);
  }
  void stop() override { result_file("tally.txt") << sum_ << "\n"; }
  void save_state(Model& state) const override { state.put("sum", std::vector{sum_}); }
  void restore_state(const Model& state) override { sum_ = state.get<double>("sum", {1}).front(); }
  void hold(bool is_held) override { held_.publish({is_held ? 1.0 : 0.0}); }

 private:
  void take(const Number& number) {
    ++count_;
    sum_ += number.value;
    digits_ = 10 * digits_ + number.value;
    curve_.add({sum_});
    total_.publish({sum_});
  }

  std::string label_ = "sum";
  double count_ = 0;
  double sum_ = 0;
  double digits_ = 0;
  Output<Number> total_;
  Output<Number> held_;
  Curves curve_;
  Transcript log_;
};

class Notes : public Component {
 public:
  void declare(Declaration& self) override { self.input("in", last_, "Notes").optional(); }

 private:
  Stamped<Note> last_;
};

class Oracle : public Component {
 public:
  void declare(Declaration& self) override { self.output("out", out_, "The truth").truth(); }

 private:
  Output<Number> out_;
};

class Spinner : public Component {
 public:
  void declare(Declaration& self) override { self.timer(timer_, &Spinner::start); }
  void start() override { timer_.after(0s); }

 private:
  Timer timer_;
};

class Mean : public Learner {
 public:
  void declare(Declaration& self) override {
    self.option("scale", scale_, "Times the mean");
    self.option("margin", margin_, "How far from the mean a number is accepted").run_time();
    self.preset("double", "Twice the mean", [this] { scale_ = 2; });
    self.metric("mean", mean_, "What it learned");
    self.metric("margin", margin_, "The option, as it is in force");
  }

  void train(const Training& training) override {
    ++training_count;
    const auto numbers = numbers_in(training.data);
    for (const double number : numbers)
      mean_ += scale_ * number / static_cast<double>(numbers.size());
  }
  void save(Model& model) const override {
    model.put("mean", std::vector{mean_});
    model.facts["learned"] = mean_;
  }
  void load(const Model& model) override { mean_ = model.get<double>("mean", {1}).front(); }
  void predict(const Prediction& prediction) override {
    int row = 0;
    for (const double number : numbers_in(prediction.data)) {
      prediction.answer({std::to_string(++row), number > mean_ ? "high, very" : "low", 1,
                         std::abs(number - mean_) <= margin_});
    }
  }

 private:
  static std::vector<double> numbers_in(const std::filesystem::path& file) {
    std::vector<double> numbers;
    const Value list = read_yaml(file);
    for (const Value& item : list.items()) numbers.push_back(item.number());
    return numbers;
  }

  double scale_ = 1;
  double margin_ = 1;
  double mean_ = 0;
};

}  // namespace

const Registry& toys() {
  static const Registry registry = [] {
    Registry all;
    all.add<Ticker>("toy.ticker");
    all.add<Relay>("toy.relay");
    all.add<Tally>("toy.tally");
    all.add<Notes>("toy.notes");
    all.add<Oracle>("toy.oracle");
    all.add<Spinner>("toy.spinner");
    all.add<Mean>("toy.mean");
    return all;
  }();
  return registry;
}

int trainings() { return training_count; }

}  // namespace attune::test
