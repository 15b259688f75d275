// Boxes are painted from far to near, each over the share of a pixel that it covers. So a few
// pixels still tell where an edge is, and an image takes microseconds.

#include <stdexcept>

#include "attune/superposition.hpp"
#include "retina.hpp"

namespace attune {
namespace {

using Colour = std::array<float, 3>;

constexpr double eye_height = 2;
constexpr double top_slope = std::numbers::inv_sqrt3;  // 30 degrees.
constexpr Colour sky{0.5F, 0.65F, 0.85F};
constexpr float floor_grey = 0.4F;
constexpr float ground_grey = 0.8F;

/// How much of the pixel that starts at `pixel` lies between `from` and `to`.
float share_of(int pixel, double from, double to) {
  return static_cast<float>(
      std::max(0.0, std::min(to, pixel + 1.0) - std::max<double>(from, pixel)));
}

/// The row, counted from the top, at which a point of this height appears. `nearness` is one over
/// its distance.
double row_of(double height, double nearness, int rows) {
  return 0.5 * rows * (1 - (height - eye_height) / top_slope * nearness);
}

/// A point's bearing in turns, within 2e-6. std::atan2 took a fifth of the time of an image.
double turns_to(Point point) {
  const double x = std::abs(point.x);
  const double y = std::abs(point.y);
  const double slope = (y - x) / (y + x);  // Of the angle from the diagonal.
  double series = 0;
  for (const double term : {0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660})
    series = series * slope * slope + term;
  const double from_side = 0.125 - slope * series / (2 * std::numbers::pi);
  return std::copysign(0.25 - std::copysign(from_side, point.x), point.y);
}

}  // namespace

PanoramicCamera::PanoramicCamera(const Arena& arena, int width, int height)
    : pace_(arena.pace()),
      width_(width),
      height_(height),
      boxes_{{{13, 13}, 3, 6, {0.8F, 0.8F, 0}},
             {{-13, -13}, 3, 6, {0, 0.8F, 0}},
             {{-13, 13}, 3, 6, {0, 0, 0.8F}},
             {{13, -13}, 3, 6, {0.8F, 0, 0}}} {
  for (const auto& [x, y] : arena.tables)
    boxes_.push_back({(1 / pace_) * Point{x, y}, Arena::table_reach, 1, {0.6F, 0.4F, 0.2F}});
  // The nudge keeps every ray off the axes, along which it would cross no slab.
  for (int column = 0; column < width; ++column)
    rays_.push_back(rotated({-1, 1e-9}, -2 * std::numbers::pi * (column + 0.5) / width));
  for (int pixel = 0; pixel < width * height; ++pixel) {
    const float of_sky = share_of(pixel / width, 0, 0.5 * height);
    for (const float channel : sky)
      backdrop_.push_back(of_sky * channel + (1 - of_sky) * ground_grey);
  }
}

void PanoramicCamera::render(const Pose& pose, std::optional<Point> other,
                             std::span<float> rgb) const {
  if (std::ssize(rgb) != std::ptrdiff_t{3} * width_ * height_)
    throw std::invalid_argument("the buffer does not have the camera's size");
  const Point eye = (1 / pace_) * pose.position();
  std::vector<Point> turned;
  if (pose.yaw != 0) {
    const Point ahead = rotated({1, 0}, pose.yaw);
    for (const Point ray : rays_)
      turned.push_back({ahead.x * ray.x - ahead.y * ray.y, ahead.y * ray.x + ahead.x * ray.y});
  }
  const std::span<const Point> rays = turned.empty() ? rays_ : turned;
  paint_ground(eye, rays, rgb);

  std::vector<Box> boxes;
  boxes.reserve(boxes_.size() + 1);
  boxes.assign(boxes_.begin(), boxes_.end());
  if (other) boxes.push_back({(1 / pace_) * *other, 2, 4, {}});
  for (Box& box : boxes) box.centre = box.centre - eye;
  std::ranges::sort(boxes, std::greater(),
                    [](const Box& box) { return dot(box.centre, box.centre); });
  for (const Box& box : boxes) paint(box, pose.yaw, rays, rgb);
}

void PanoramicCamera::paint_ground(Point eye, std::span<const Point> rays,
                                   std::span<float> rgb) const {
  const auto over_gap = [](double place) { return 1 / std::max(Arena::half_side - place, 1e-6); };
  const Point ahead{over_gap(eye.x), over_gap(eye.y)};
  const Point behind{-over_gap(-eye.x), -over_gap(-eye.y)};
  // The top row holds the row at which each column's floor begins, until it is painted last.
  const std::span<float> edges = rgb.first(3 * rays.size());
  for (std::size_t column = 0; column < rays.size(); ++column) {
    const auto [x, y] = rays[column];
    const double nearness =
        std::max(std::max(x * ahead.x, x * behind.x), std::max(y * ahead.y, y * behind.y));
    std::fill_n(&edges[3 * column], 3, static_cast<float>(row_of(0, nearness, height_)));
  }
  for (int row = height_ - 1; row >= 0; --row) {
    const float* open = &backdrop_[row * edges.size()];
    float* levels = &rgb[row * edges.size()];
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const float of_floor = std::min(std::max(static_cast<float>(row + 1) - edges[i], 0.0F), 1.0F);
      levels[i] = open[i] + of_floor * (floor_grey - ground_grey);
    }
  }
}

void PanoramicCamera::paint(const Box& box, double yaw, std::span<const Point> rays,
                            std::span<float> rgb) const {
  // Mirrored, so that the box lies toward positive x and y.
  const Point mirror{std::copysign(1.0, box.centre.x), std::copysign(1.0, box.centre.y)};
  const auto mirrored = [&](Point point) { return Point{mirror.x * point.x, mirror.y * point.y}; };
  const Point low = mirrored(box.centre) - Point{box.reach, box.reach};
  const Point high = mirrored(box.centre) + Point{box.reach, box.reach};
  const double nearest = length({std::max(low.x, 0.0), std::max(low.y, 0.0)});
  if (!(nearest > 0)) return;  // From inside, a box is not seen.

  const std::array outline{Point{low.x, low.x > 0 ? high.y : low.y},
                           Point{low.y > 0 ? high.x : low.x, low.y}};
  const double farthest = std::max(length(outline[0]), length(outline[1]));
  const auto column_of = [&](bool side) {
    const double turns =
        0.5 - turns_to(mirrored(outline[side ? 1 : 0])) + yaw / (2 * std::numbers::pi);
    return width_ * (turns - std::floor(turns));
  };
  const double first = column_of(mirror.x != mirror.y);
  double last = column_of(mirror.x == mirror.y);
  if (last < first) last += width_;
  const auto row_at = [&](double height) {
    return std::clamp<double>(row_of(height, 1 / nearest, height_), 0, height_);
  };
  const auto highest = static_cast<int>(row_at(std::max(box.height, eye_height)));
  const auto lowest = static_cast<int>(std::ceil(row_at(0)));

  for (int place = static_cast<int>(first); place < last; ++place) {
    const int column = place < width_ ? place : place - width_;
    const Point ray = mirrored(rays[column]);
    const auto [x_in, x_out] = std::minmax({low.x / ray.x, high.x / ray.x});
    const auto [y_in, y_out] = std::minmax({low.y / ray.y, high.y / ray.y});
    // At the box's edge, the column's own ray may miss it.
    const double near = std::max(nearest, std::min(std::max(x_in, y_in), farthest));
    const double far = box.height < eye_height ? std::max(std::min(x_out, y_out), near) : near;
    const double top = row_of(box.height, 1 / far, height_);
    const double bottom = row_of(0, 1 / near, height_);
    const float across = share_of(place, first, last);
    for (int row = highest; row < lowest; ++row) {
      const float cover = across * share_of(row, top, bottom);
      float* level = rgb.data() + std::ptrdiff_t{3} * (row * width_ + column);
      for (const float channel : box.colour) {
        *level += cover * (channel - *level);
        ++level;
      }
    }
  }
}

Image PanoramicCamera::photograph(const Pose& pose, std::optional<Point> other) const {
  std::vector<float> levels(std::size_t{3} * width_ * height_);
  render(pose, other, levels);
  return superposition::image_of(levels, width_);
}

}  // namespace attune
