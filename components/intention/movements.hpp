#pragma once

#include <span>

#include "archive.hpp"
#include "attune/formats/series.hpp"

namespace attune::intention {

/// One labelled movement as it was measured, kept so that the forks can be fitted anew.
struct Movement {
  std::string label;  ///< Empty for background.
  std::vector<double> times;
  std::vector<double> values;

  void add(double time, std::span<const double> sample) {
    times.push_back(time);
    values.append_range(sample);
  }
  void keep(const Archive& archive, std::size_t channels);
};

void keep(const Archive& archive, std::vector<Movement>& movements, std::size_t channels);

/// Cuts series where their label changes. Those with no times are taken to be at `rate`.
std::vector<Movement> movements_in(const std::vector<Series>& all, double rate);

/// Records what arrives while a teacher names a mental state, and the background before it.
class Demonstrations {
 public:
  Demonstrations() = default;
  /// It remembers the latest `limit` of each intention, and as many pieces of background.
  Demonstrations(std::size_t channels, std::size_t limit);

  void attend(const std::string& state);
  /// What has arrived so far does not lead up to what follows.
  void cut();
  void hear(double time, std::span<const double> sample);

  const std::string& state() const { return current_.label; }
  const std::vector<Movement>& all() const { return all_; }
  bool has_news = false;

  void keep(const Archive& archive, std::size_t channels);

 private:
  void remember(Movement movement);

  std::size_t limit_ = 0;
  Movement lead_in_;
  Movement current_;
  std::vector<Movement> all_;
};

}  // namespace attune::intention
