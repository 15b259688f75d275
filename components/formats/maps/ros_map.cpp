// The keys and the three modes are those of ROS 2's map_server, but for one thing: it averages
// alpha into a trinary map's greys, which turns unknown space free. Here, in trinary as in scale
// mode, a pixel that is not opaque is unknown.

#include <algorithm>
#include <array>
#include <cmath>

#include "image.hpp"
#include "readers.hpp"

namespace attune {
namespace {

ATTUNE_CHOICE(Mode, trinary, scale, raw);

constexpr int unknown_grey = 205;
constexpr int white = 255;

struct Description {
  std::filesystem::path image;
  double resolution = 0;
  std::array<double, 3> origin{};
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
  Mode mode = Mode::trinary;

  void declare(Options& options) {
    options.option("image", image, "The PGM or PNG file").required();
    options.option("resolution", resolution, "The side of a pixel, in metres")
        .between(1e-6, 1e6)
        .required();
    options.option("origin", origin, "The [x, y, yaw] of the lower left corner").required();
    options.option("negate", negate, "1 if white is occupied, else 0").required();
    options.option("occupied_thresh", occupied_thresh, "Darker than this is occupied, usually 0.65")
        .between(0, 1)
        .required();
    options.option("free_thresh", free_thresh, "Lighter than this is free, usually 0.196")
        .between(0, 1)
        .required();
    options.option("mode", mode, "How greys become occupancy");
  }

  std::int8_t occupancy(double grey, const MapOptions& options) const {
    if (mode == Mode::raw) {
      const long value = std::lround(grey);
      return value <= OccupancyMap::occupied ? static_cast<std::int8_t>(value)
                                             : OccupancyMap::unknown;
    }
    if (mode == Mode::trinary && options.grey_is_unknown && grey == unknown_grey)
      return OccupancyMap::unknown;
    const double darkness = negate ? grey / white : 1 - grey / white;
    if (darkness > occupied_thresh) return OccupancyMap::occupied;
    if (darkness < free_thresh) return OccupancyMap::free;
    if (mode == Mode::trinary) return OccupancyMap::unknown;
    return static_cast<std::int8_t>(
        std::lrint(100 * (darkness - free_thresh) / (occupied_thresh - free_thresh)));
  }
};

Description read_description(const std::filesystem::path& file) {
  Value keys = read_yaml(file);
  if (keys.is_map()) {
    // Other programs keep keys of their own here. One that is nearly "mode" is a slip, though.
    std::erase_if(keys.entries(), [](const Value::Entry& entry) {
      const std::vector<std::string> known{"image",           "resolution",  "origin", "negate",
                                           "occupied_thresh", "free_thresh", "mode"};
      return !std::ranges::contains(known, entry.name) &&
             !suggest(entry.name, {"mode"}).starts_with("Did");
    });
    if (const Value* mode = keys.find("mode"); mode != nullptr && mode->is_scalar()) {
      Value lower = fold_case(mode->text());
      lower.where = mode->where;
      keys["mode"] = lower;
    }
  }
  Description description;
  read_options(description, keys, "a ROS map");
  if (description.mode != Mode::raw && description.free_thresh >= description.occupied_thresh) {
    throw InputError(keys.at("free_thresh").where, "'free_thresh' is not below 'occupied_thresh'",
                     "The usual values are 0.196 and 0.65.");
  }
  return description;
}

}  // namespace

OccupancyMap read_ros_map(const std::filesystem::path& file, const MapOptions& options) {
  const Description description = read_description(file);
  const MapImage image = read_map_image(description.image);
  const bool has_alpha = image.channels % 2 == 0;
  const int colours = image.channels - (has_alpha ? 1 : 0);
  std::vector<std::int8_t> by_sum;
  for (int sum = 0; sum <= colours * white; ++sum) {
    by_sum.push_back(description.occupancy(static_cast<double>(sum) / colours, options));
  }

  const auto [x0, y0, yaw] = description.origin;
  OccupancyMap map{image.width, image.height, description.resolution, {x0, y0, yaw}};
  map.cells.resize(image.samples.size() / image.channels);
  const bool heeds_alpha = has_alpha && description.mode != Mode::raw;
  const std::uint8_t* pixel = image.samples.data();
  for (int y = image.height - 1; y >= 0; --y) {
    for (int x = 0; x < image.width; ++x, pixel += image.channels) {
      const int sum = colours == 1 ? pixel[0] : pixel[0] + pixel[1] + pixel[2];
      map.cells[map.index(x, y)] =
          heeds_alpha && pixel[colours] != white ? OccupancyMap::unknown : by_sum[sum];
    }
  }
  return map;
}

}  // namespace attune
