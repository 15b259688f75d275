#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "attune/formats/tracks.hpp"
#include "walks.hpp"

namespace attune {
namespace {

/// Those who end nearer than this to where they began, in metres, go nowhere.
constexpr double shortest_walk = 3;

std::vector<std::vector<Point>> read_walks(const std::filesystem::path& file) {
  std::multimap<double, std::vector<Point>> by_start;
  for (const auto& [person, frames] : read_tracks(file)) {
    std::vector<Point> track;
    for (const auto& [frame, position] : frames) track.push_back(position);
    if (distance(track.front(), track.back()) >= shortest_walk)
      by_start.emplace(frames.begin()->first, track);
  }
  std::vector<std::vector<Point>> tracks;
  for (const auto& [frame, track] : by_start) tracks.push_back(track);
  return tracks;
}

class Pedestrians : public Walks {
 public:
  Pedestrians() : Walks(2.5, 0) {}

  void declare(Declaration& self) override {
    self.about("Replays real pedestrians: the earlier half as lessons, and the later as trials.");
    Walks::declare(self);
    self.option("tracks", file_, "Rows of frame, person, x and y, as in the ETH and UCY sets")
        .required();
    self.option("exits", exits_, "How many clusters the ends of the lessons are put into")
        .between(2, 50);
  }

  void prepare() override {
    tracks_ = read_walks(file_);
    if (tracks_.size() < 4 * exits_) {
      throw InputError({file_.string()},
                       fmt::format("only {} people walk anywhere", tracks_.size()),
                       "Give at least four for each exit.");
    }
  }

 private:
  void write_script() override {
    const std::size_t lessons = tracks_.size() / 2;
    find_exits(std::span(tracks_).first(lessons));
    set_scene({});
    for (std::size_t i = 0; i < tracks_.size(); ++i)
      add_walk(tracks_[i], exit_of(tracks_[i]).name, i < lessons);
  }

  const Place& exit_of(const Track& track) const {
    return *std::ranges::min_element(destinations_, {}, [&](const Place& exit) {
      return distance(exit.position, track.back());
    });
  }

  /// By k-means, from starts that lie evenly along the order of the ends' bearings from their mean.
  void find_exits(std::span<const Track> tracks) {
    Point middle;
    std::vector<Point> ends;
    for (const Track& track : tracks) {
      ends.push_back(track.back());
      middle = middle + (1.0 / static_cast<double>(tracks.size())) * track.back();
    }
    std::ranges::sort(ends, {}, [&](Point end) { return bearing(end - middle); });
    for (std::size_t i = 0; i < exits_; ++i)
      destinations_.push_back(
          {fmt::format("exit {}", i + 1), ends[(2 * i + 1) * ends.size() / (2 * exits_)]});
    for (int round = 0; round < 30; ++round) {
      std::map<std::string, std::pair<Point, double>> sums;
      for (const Track& track : tracks) {
        auto& [sum, count] = sums[exit_of(track).name];
        sum = sum + track.back();
        ++count;
      }
      for (auto& [name, position] : destinations_) {
        if (const auto& [sum, count] = sums[name]; count > 0) position = (1 / count) * sum;
      }
    }
  }

  std::filesystem::path file_;
  std::size_t exits_ = 4;
  std::vector<Track> tracks_;
};

}  // namespace

std::unique_ptr<Component> make_pedestrians() { return std::make_unique<Pedestrians>(); }

}  // namespace attune
