#include <fmt/core.h>

#include <ostream>

#include "attune/messages/intention.hpp"
#include "attune/text.hpp"
#include "components.hpp"

namespace attune {
namespace {

class WalkLog : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Writes walks.csv: a guest's walks to stations, as a robot tracked them.");
    self.option("noise", noise_,
                "Each walk is shifted by about this, and each point by half, as another tracker "
                "or viewpoint would have it")
        .unit("m")
        .at_least(0);
    self.input("errands", &WalkLog::take_errand, "Where the guest is going");
    self.input("samples", &WalkLog::take_sample, "Their x and y while they walk");
    self.metric("walks", walks_, "How many were written");
  }

  void start() override {
    file_ = &result_file("walks.csv");
    *file_ << "sequence,time,label,x,y\n";
  }

 private:
  void take_errand(const Errand& errand) {
    if (errand.stage == ErrandStage::sets_off) station_ = errand.ware.station.name;
    if (!errand.is_over()) return;
    if (walk_.size() > 1) write();
    station_.clear();
    walk_.clear();
  }

  void take_sample(const Sample& sample) {
    if (sample.begins) walk_.clear();
    if (!station_.empty()) walk_.push_back(sample);
  }

  void write() {
    ++walks_;
    const auto text = [](double number) { return fmt::format("{:.2f}", number); };
    const auto draw = [&](double spread) {
      return Point{random().normal(0, spread), random().normal(0, spread)};
    };
    const Point shift = draw(noise_);
    for (const Sample& sample : walk_) {
      const Point at = Point{sample.values.at(0), sample.values.at(1)} + shift + draw(noise_ / 2);
      *file_ << csv_line({fmt::format("{}", walks_),
                          fmt::format("{:g}", to_seconds(sample.time - walk_.front().time)),
                          &sample == walk_.data() ? station_ : "", text(at.x), text(at.y)});
    }
  }

  double noise_ = 0.12;
  std::ostream* file_ = nullptr;
  std::string station_;
  std::vector<Sample> walk_;
  double walks_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_walk_log() { return std::make_unique<WalkLog>(); }

}  // namespace attune
