#include <algorithm>

#include "izhikevich_sheets.hpp"

namespace attune {
namespace {

using planner::Box;
using planner::Cell;

// Powell 2022, table 5.2. Its tau only scales the activity, which is then normalised.
constexpr double excitation = 12;
constexpr double inhibition = 0.05;
constexpr double width_share = 0.03;
constexpr int recovery_steps = 12;

/// The Gaussian weights along one axis, from the cells that are active to those that may become so.
class AxisWeights {
 public:
  AxisWeights(int first_active, int last_active, int size, double shift)
      : width_(width_share * size) {
    // Farther from every active cell than this, inhibition wins.
    const double reach = width_ * std::sqrt(std::log(excitation / inhibition));
    first = std::max(0, static_cast<int>(std::floor(first_active + shift - reach)));
    last = std::min(size - 1, static_cast<int>(std::ceil(last_active + shift + reach)));
    least_offset_ = first - last_active;
    for (int offset = least_offset_; offset <= last - first_active; ++offset)
      weights_.push_back(std::exp(-std::pow((offset - shift) / width_, 2)));
  }

  double operator()(int from, int to) const { return weights_[to - from - least_offset_]; }

  int first;
  int last;

 private:
  double width_;
  int least_offset_;
  std::vector<double> weights_;
};

}  // namespace

struct PaperNetwork::State {
  double& activity_at(Cell cell) { return activity[map.index(cell.x, cell.y)]; }
  void update_attractor();
  void update_pull();

  OccupancyMap map;
  std::vector<Cell> goals;
  planner::IzhikevichSheets sheets;
  Cell peak;
  Box active{peak, peak};
  std::vector<double> activity = std::vector<double>(map.cells.size());
  Point pull;
  int recovery = 0;
};

void PaperNetwork::State::update_attractor() {
  const AxisWeights across(active.low.x, active.high.x, map.width, pull.x);
  const AxisWeights down(active.low.y, active.high.y, map.height, pull.y);
  const int columns = across.last - across.first + 1;
  const int first_row = active.low.y;
  const int last_row = active.high.y;
  std::vector<double> spread(static_cast<std::size_t>(columns) * (last_row - first_row + 1));
  const auto spread_at = [&](int x, int y) -> double& {
    return spread[(y - first_row) * columns + x - across.first];
  };
  double total = 0;
  active.for_each([&](Cell from) {
    const double rate = std::exchange(activity_at(from), 0);
    total += rate;
    for (int x = across.first; x <= across.last; ++x)
      spread_at(x, from.y) += rate * across(from.x, x);
  });

  double highest = 0;
  Box{{across.first, down.first}, {across.last, down.last}}.for_each([&](Cell cell) {
    double input = 0;
    for (int y = first_row; y <= last_row; ++y) input += spread_at(cell.x, y) * down(y, cell.y);
    const double rate = excitation * input - inhibition * total;
    if (rate <= 0 || map.is_blocked(cell.x, cell.y)) return;
    activity_at(cell) = rate;
    if (highest == 0) active = {cell, cell};
    active.include(cell);
    // Rounding must not decide between mirror images. The leftmost wins, as in the authors' runs.
    const bool is_tie = std::abs(rate - highest) < 1e-12 * highest;
    if (is_tie ? cell.x < peak.x : rate > highest) {
      highest = rate;
      peak = cell;
    }
  });
  if (highest > 0) active.for_each([&](Cell cell) { activity_at(cell) /= highest; });
}

void PaperNetwork::State::update_pull() {
  pull = {};
  if (recovery > 0) {
    --recovery;
    return;
  }
  double overlap = 0;
  for (const Cell spike : sheets.spikes()) {
    overlap += activity_at(spike);
    pull = pull + activity_at(spike) * (spike.centre() - peak.centre());
  }
  if (overlap == 0) return;
  pull = (1 / overlap) * pull;
  recovery = recovery_steps;
}

PaperNetwork::PaperNetwork(const OccupancyMap& map, Cell start, std::vector<Cell> goals,
                           bool heterogeneous, Random random) {
  check_map(map);
  const auto is_blocked = [&](Cell cell) { return map.is_blocked(cell.x, cell.y); };
  if (is_blocked(start) || std::ranges::any_of(goals, is_blocked))
    throw InputError({}, "a start or goal is inside a wall or off the map", "Use free cells.");
  planner::IzhikevichSheets sheets(map, goals, heterogeneous, random);
  state_ = std::make_unique<State>(State{map, std::move(goals), std::move(sheets), start});
  state_->activity_at(start) = 1;
}

PaperNetwork::PaperNetwork(PaperNetwork&&) noexcept = default;
PaperNetwork& PaperNetwork::operator=(PaperNetwork&&) noexcept = default;
PaperNetwork::~PaperNetwork() = default;

void PaperNetwork::step() {
  state_->update_attractor();
  state_->sheets.step();
  state_->update_pull();
}

bool PaperNetwork::has_arrived() const { return std::ranges::contains(state_->goals, peak()); }
Cell PaperNetwork::peak() const { return state_->peak; }
Point PaperNetwork::pull() const { return state_->pull; }
const std::vector<Cell>& PaperNetwork::spikes() const { return state_->sheets.spikes(); }
const std::vector<Cell>& PaperNetwork::inhibitory_spikes() const {
  return state_->sheets.inhibitory_spikes();
}

std::vector<BumpCell> PaperNetwork::bump() const {
  std::vector<BumpCell> cells;
  state_->active.for_each([&](Cell cell) {
    const auto rate = static_cast<float>(state_->activity_at(cell));
    if (rate > 0) cells.push_back({cell.x, cell.y, rate});
  });
  return cells;
}

}  // namespace attune
