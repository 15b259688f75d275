#include "bump.hpp"

#include <bit>
#include <climits>

#include "sight.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "planner/grid/bump.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::planner::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int radius = Attractor::radius;
constexpr int side = Attractor::side;
constexpr int pitch = Attractor::pitch;
constexpr int slots = side * pitch;
constexpr int centre = radius * pitch + radius;
/// The low bits of a score hold its slot, so that one minimum or maximum finds both.
constexpr std::int32_t slot_bits = 63;

/// exp(-(d / 0.8)^2) at a distance of one cell. At two it is 0.002, and left out.
constexpr float neighbour_weight = 0.21F;
/// Of the bump's summed activity. It holds the bump to about three cells across.
constexpr float inhibition = 0.06F;

constexpr int length_scale = 256;
/// Each slot's distance from the centre, a little short, so that a tie goes to the farther spike.
constexpr auto lengths = [] {
  std::array<std::int32_t, slots> table{};
  for (int slot = 0; slot < slots; ++slot) {
    const int x = slot % pitch - radius;
    const int y = slot / pitch - radius;
    const int square = (x * x + y * y) * (length_scale - 1) * (length_scale - 1);
    std::int32_t& length = table[slot];
    while ((length + 1) * (length + 1) <= square) ++length;
  }
  return table;
}();
constexpr std::array<std::int32_t, pitch> column_bits{1, 2, 4, 8, 16, 32, 64, 128};

using Ints = hn::CappedTag<std::int32_t, pitch>;
using Floats = hn::Rebind<float, Ints>;
using Bytes = hn::Rebind<std::uint8_t, Ints>;

HWY_INLINE Cell cell_of(Cell middle, int slot) {
  return {middle.x + slot % pitch - radius, middle.y + slot / pitch - radius};
}

HWY_INLINE auto is_set(std::uint64_t window, int row, std::size_t column) {
  return hn::TestBit(hn::Set(Ints(), static_cast<std::int32_t>(window >> (row * pitch))),
                     hn::LoadU(Ints(), &column_bits[column]));
}

/// A bit for each cell of the window that is in sight of its middle.
HWY_INLINE std::uint64_t in_sight(const Sheet& sheet, const Attractor::Shadows& shadows,
                                  Cell middle) {
  const Bytes bytes;
  const std::uint8_t* corner = &sheet.delays[sheet.index(cell_of(middle, 0))];
  std::uint64_t hidden = 0x8080808080808080;
  for (int row = 0; row < side; ++row) {
    unsigned walls = 0;
    for (std::size_t column = 0; column < side; column += hn::Lanes(bytes)) {
      std::uint8_t mask[8];
      const auto delays = hn::LoadU(bytes, corner + row * sheet.stride + column);
      hn::StoreMaskBits(bytes, hn::Eq(delays, hn::Zero(bytes)), mask);
      walls |= unsigned{mask[0]} << column;
    }
    hidden |= shadows[row][walls % (1 << side)];
  }
  return ~hidden;
}

/// The slot, among those in sight that fired before the peak, whose spike would reach it first.
HWY_INLINE int first_spike(const Sheet& sheet, const SpikeTimes& times, Cell peak,
                           std::uint64_t visible) {
  const Ints d;
  const hn::RebindToUnsigned<Ints> du;
  const std::ptrdiff_t corner = sheet.index(cell_of(peak, 0));
  const auto now = hn::Set(du, times.at(sheet.index(peak)));
  const auto own_delay = hn::Set(d, sheet.delays[sheet.index(peak)]);
  auto best = hn::Set(d, INT_MAX);
  for (int row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; column += hn::Lanes(d)) {
      const std::ptrdiff_t neuron = corner + row * sheet.stride + column;
      const int slot = row * pitch + static_cast<int>(column);
      const auto time = hn::Sub(hn::LoadU(du, &times.stamps[neuron]), hn::Set(du, times.origin));
      const auto lead = hn::BitCast(d, hn::Min(hn::Sub(now, time), hn::Set(du, 1 << 20)));
      // A line's delay is its length times the mean of the delays at its ends.
      const auto delays =
          hn::Add(own_delay, hn::PromoteTo(d, hn::LoadU(Bytes(), &sheet.delays[neuron])));
      const auto arrival = hn::Sub(hn::Mul(hn::LoadU(d, &lengths[slot]), delays),
                                   hn::ShiftLeft<std::countr_zero(2U * length_scale)>(lead));
      const auto score = hn::Or(hn::ShiftLeft<1>(hn::AndNot(hn::Set(d, slot_bits / 2), arrival)),
                                hn::Iota(d, slot));
      const auto counts =
          hn::And(is_set(visible, row, column), hn::RebindMask(d, hn::Lt(time, now)));
      best = hn::IfThenElse(counts, hn::Min(best, score), best);
    }
  }
  return hn::GetLane(hn::MinOfLanes(d, best)) & slot_bits;
}

/// The activity in the window. The window moves by each pull, so in its frame the shifted weights
/// are the unshifted ones.
class Bump {
 public:
  void seed() {
    padded_.fill(0);
    padded_[margin + centre] = 1;
    total_ = 1;
  }

  /// One update of the attractor. Returns the slot of its peak.
  HWY_INLINE int settle(std::uint64_t visible) {
    const Floats d;
    const Ints di;
    const auto weight = hn::Set(d, neighbour_weight);
    const auto scale = hn::Set(d, 1 / total_);
    float* activity = &padded_[margin];
    auto total = hn::Zero(d);
    auto best = hn::Zero(di);
    std::array<float, slots + 2 * pitch> across{};
    for (std::size_t slot = 0; slot < slots; slot += hn::Lanes(d)) {
      const auto sides =
          hn::Add(hn::LoadU(d, activity + slot - 1), hn::LoadU(d, activity + slot + 1));
      hn::StoreU(hn::MulAdd(sides, weight, hn::LoadU(d, activity + slot)), d,
                 &across[pitch + slot]);
    }
    for (int row = 0; row < side; ++row) {
      for (std::size_t column = 0; column < pitch; column += hn::Lanes(d)) {
        const int slot = row * pitch + static_cast<int>(column);
        const float* middle = &across[pitch + slot];
        const auto sides = hn::Add(hn::LoadU(d, middle - pitch), hn::LoadU(d, middle + pitch));
        const auto input = hn::MulSub(hn::MulAdd(sides, weight, hn::LoadU(d, middle)), scale,
                                      hn::Set(d, inhibition));
        const auto rate = hn::IfThenElseZero(hn::RebindMask(d, is_set(visible, row, column)),
                                             hn::Max(input, hn::Zero(d)));
        hn::StoreU(rate, d, activity + slot);
        total = hn::Add(total, rate);
        // Floats that are not negative sort as their bits do.
        best = hn::Max(best, hn::Or(hn::AndNot(hn::Set(di, slot_bits), hn::BitCast(di, rate)),
                                    hn::Iota(di, slot)));
      }
    }
    total_ = hn::GetLane(hn::SumOfLanes(d, total));
    return total_ > 0 ? hn::GetLane(hn::MaxOfLanes(di, best)) & slot_bits : -1;
  }

  std::vector<BumpCell> cells(Cell middle) const {
    const float highest = *std::ranges::max_element(padded_);
    std::vector<BumpCell> active;
    for (int slot = 0; slot < slots; ++slot) {
      const auto [x, y] = cell_of(middle, slot);
      if (padded_[margin + slot] > 0) active.push_back({x, y, padded_[margin + slot] / highest});
    }
    return active;
  }

 private:
  static constexpr int margin = pitch;
  alignas(32) std::array<float, slots + 2 * margin> padded_;
  float total_ = 1;
};

void follow_wave(const Sheet& sheet, const SpikeTimes& times, const Attractor::Shadows& shadows,
                 Cell peak, std::vector<Point>& trail, Attractor::History* history) {
  Bump bump;
  bump.seed();
  for (;;) {
    const std::uint64_t visible = in_sight(sheet, shadows, peak);
    // A wall can squeeze the bump off the spike that pulled it, and then it is seeded there anew.
    if (bump.settle(visible) != centre) bump.seed();
    trail.push_back(peak.centre());
    if (history != nullptr) history->push_back(bump.cells(peak));
    if (times.at(sheet.index(peak)) == 0) return;
    // The neighbour that excited the peak is in sight and earlier, so the bump always arrives.
    peak = cell_of(peak, first_spike(sheet, times, peak, visible));
  }
}

}  // namespace attune::planner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::planner {

HWY_EXPORT(follow_wave);

Attractor::Attractor(const Sheet& sheet) {
  const Box window{{-radius, -radius}, {radius, radius}};
  window.for_each([&](Cell seen) {
    const std::uint64_t bit = std::uint64_t{1} << ((seen.y + radius) * pitch + seen.x + radius);
    for_cells_along({}, seen.centre(), sheet.reach, [&](Cell wall) {
      shadows_[wall.y + radius][1U << (wall.x + radius)] |= bit;
      return true;
    });
  });
  for (auto& row : shadows_) {
    for (unsigned walls = 1; walls < row.size(); ++walls)
      row[walls] = row[walls & (walls - 1)] | row[walls & -walls];
  }
}

void Attractor::follow(const Sheet& sheet, const SpikeTimes& times, Cell start,
                       std::vector<Point>& trail, History* history) const {
  HWY_DYNAMIC_DISPATCH(follow_wave)(sheet, times, shadows_, start, trail, history);
}

}  // namespace attune::planner
#endif
