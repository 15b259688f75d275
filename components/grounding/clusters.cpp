#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "attune/messages/percepts.hpp"
#include "attune/model.hpp"
#include "components.hpp"

namespace attune {
namespace {

/// Online DP-means (Kulis and Jordan 2012): a measurement joins the nearest cluster within the
/// radius and moves its centre, or else founds one. Centres that drift together are merged, and
/// the older name lives on.
class Clusters : public Component {
 public:
  void declare(Declaration& self) override {
    self.about(
        "Turns measurements, such as colours or sizes, into symbols by clustering them as they "
        "come.");
    self.option("modality", modality_, "Percepts are named MODALITY1, MODALITY2 and so on")
        .required();
    self.option("radius", radius_,
                "Farther than this from every cluster, a measurement founds a new one")
        .above(0)
        .required();
    self.option("max_clusters", max_clusters_, "Past this, a new cluster replaces the least used")
        .between(1, 10'000);
    self.input("measurements", &Clusters::take, "Each with the same number of values");
    self.output("percepts", percepts_, "The clusters that it may belong to, likeliest first");
    self.metric("clusters", count_, "How many there are");
  }

  void save_state(Model& state) const override {
    state.put("founded", std::vector{founded_});
    state.put_texts("names", names_of(clusters_));
    std::vector<double> members;
    std::vector<double> centres;
    for (const Cluster& cluster : clusters_) {
      members.push_back(cluster.members);
      centres.append_range(cluster.centre);
    }
    state.put("members", members);
    state.put("centres", centres);
    state.facts["clusters"] = names_of(clusters_);
  }

  void restore_state(const Model& state) override {
    founded_ = state.get<std::uint64_t>("founded", {1}).front();
    const auto names = state.get_texts("names");
    const auto members = state.get<double>("members", {names.size()});
    const auto centres = state.get<double>("centres");
    const auto width = std::ssize(centres) / std::max<std::ptrdiff_t>(std::ssize(names), 1);
    auto centre = centres.begin();
    for (std::size_t i = 0; i < names.size(); ++i, centre += width) {
      clusters_.push_back({names[i], {centre, centre + width}, members[i]});
    }
    count_ = static_cast<double>(clusters_.size());
  }

 private:
  struct Cluster {
    std::string name;
    std::vector<double> centre;
    double members = 0;

    double distance_to(const std::vector<double>& point) const {
      double squares = 0;
      for (std::size_t i = 0; i < point.size(); ++i) squares += std::pow(point[i] - centre[i], 2);
      return std::sqrt(squares);
    }

    void absorb(const std::vector<double>& point, double weight) {
      constexpr double longest_memory = 200;  // So that it follows a slow change, of lighting say.
      for (std::size_t i = 0; i < point.size(); ++i)
        centre[i] += weight / (members + weight) * (point[i] - centre[i]);
      members = std::min(members + weight, longest_memory);
    }
  };

  void take(const Measurement& measurement) {
    const std::vector<double>& point = measurement.values;
    if (!std::ranges::all_of(point, [](double value) { return std::isfinite(value); })) return;
    if (!clusters_.empty() && point.size() != clusters_.front().centre.size()) {
      throw InputError({},
                       fmt::format("a measurement has {} values, and earlier ones had {}",
                                   point.size(), clusters_.front().centre.size()),
                       "Use one component for each kind of measurement.");
    }
    const auto nearest = std::ranges::min_element(
        clusters_, {}, [&](const Cluster& cluster) { return cluster.distance_to(point); });
    if (nearest != clusters_.end() && nearest->distance_to(point) <= radius_) {
      nearest->absorb(point, 1);
      merge_with_neighbour(nearest);
    } else {
      if (clusters_.size() >= max_clusters_)
        clusters_.erase(std::ranges::min_element(clusters_, {}, &Cluster::members));
      clusters_.push_back({modality_ + std::to_string(++founded_), point, 1});
    }
    count_ = static_cast<double>(clusters_.size());
    percepts_.publish(memberships(point));
  }

  void merge_with_neighbour(std::vector<Cluster>::iterator moved) {
    const auto other = std::ranges::find_if(clusters_, [&](const Cluster& cluster) {
      return &cluster != &*moved && cluster.distance_to(moved->centre) < 0.8 * radius_;
    });
    if (other == clusters_.end()) return;
    const auto [older, younger] = std::minmax(moved, other);
    older->absorb(younger->centre, younger->members);
    clusters_.erase(younger);
  }

  /// As for Gaussians with a third of the radius as their deviation.
  Percepts memberships(const std::vector<double>& point) const {
    Percepts result;
    double total = 0;
    for (const Cluster& cluster : clusters_) {
      const double weight =
          cluster.members * std::exp(-0.5 * std::pow(3 * cluster.distance_to(point) / radius_, 2));
      result.percepts.push_back({cluster.name, weight, modality_});
      total += weight;
    }
    for (Percept& percept : result.percepts) percept.probability /= total;
    std::erase_if(result.percepts,
                  [](const Percept& percept) { return percept.probability < 0.01; });
    std::ranges::stable_sort(result.percepts, std::greater(), &Percept::probability);
    return result;
  }

  std::string modality_;
  double radius_ = 0;
  std::size_t max_clusters_ = 64;
  Output<Percepts> percepts_;
  std::vector<Cluster> clusters_;  ///< Oldest first.
  std::uint64_t founded_ = 0;
  double count_ = 0;
};

}  // namespace

std::unique_ptr<Component> make_clusters() { return std::make_unique<Clusters>(); }

}  // namespace attune
