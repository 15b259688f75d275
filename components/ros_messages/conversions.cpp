#include <fmt/core.h>

#include "attune/error.hpp"
#include "attune/ros_messages.hpp"

namespace attune::ros {
namespace {

constexpr std::uint32_t longest_side = 16'384;

struct Encoding {
  std::string name;
  std::size_t bytes = 0;
  std::array<std::size_t, 3> places{};  ///< Of red, green and blue within a pixel.
};

Encoding encoding_named(const std::string& name) {
  const std::vector<Encoding> known{{"rgb8", 3, {0, 1, 2}},
                                    {"bgr8", 3, {2, 1, 0}},
                                    {"rgba8", 4, {0, 1, 2}},
                                    {"bgra8", 4, {2, 1, 0}},
                                    {"mono8", 1, {0, 0, 0}}};
  const auto found = std::ranges::find(known, name, &Encoding::name);
  if (found != known.end()) return *found;
  throw InputError({}, fmt::format("the image's encoding is '{:.40}'", name),
                   "Send one of " + join(names_of(known), ", ") + ".");
}

}  // namespace

PoseStamped to_ros(const attune::Pose& pose, const Header& header) {
  return {header, {{pose.x, pose.y, 0}, {0, 0, std::sin(pose.yaw / 2), std::cos(pose.yaw / 2)}}};
}

OccupancyGrid to_ros(const OccupancyMap& map, const Header& header) {
  return {header,
          {header.stamp, static_cast<float>(map.resolution), static_cast<std::uint32_t>(map.width),
           static_cast<std::uint32_t>(map.height), to_ros(map.origin, header).pose},
          map.cells};
}

Path to_ros(const attune::Path& path, const Header& header) {
  Path standard{header};
  double yaw = 0;
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    const attune::Point point = path.points[i];
    if (i + 1 < path.points.size()) yaw = bearing(path.points[i + 1] - point);
    standard.poses.push_back(to_ros(attune::Pose{point.x, point.y, yaw}, header));
  }
  return standard;
}

Image to_ros(const attune::Image& image, const Header& header) {
  const auto width = static_cast<std::uint32_t>(image.width);
  return {header, static_cast<std::uint32_t>(image.height), width, "rgb8", 0, 3 * width, image.rgb};
}

attune::Pose from_ros(const Pose& pose) {
  const auto [x, y, z, w] = pose.orientation;
  return {pose.position.x, pose.position.y,
          std::atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)};
}

attune::Odometry from_ros(const Odometry& odometry) {
  const Twist& twist = odometry.twist.twist;
  return {from_ros(odometry.pose.pose), twist.linear.x, twist.angular.z};
}

OccupancyMap from_ros(const OccupancyGrid& grid, int free_below) {
  const MapMetaData& info = grid.info;
  OccupancyMap map{.width = static_cast<std::int32_t>(info.width),
                   .height = static_cast<std::int32_t>(info.height),
                   .resolution = info.resolution,
                   .origin = from_ros(info.origin),
                   .cells = grid.data};
  check_map(map);
  for (std::int8_t& cell : map.cells) {
    if (cell >= 0) cell = cell < free_below ? OccupancyMap::free : OccupancyMap::occupied;
  }
  return map;
}

attune::Image from_ros(const Image& image) {
  if (std::min(image.width, image.height) == 0 ||
      std::max(image.width, image.height) > longest_side) {
    throw InputError({}, fmt::format("the image is {} x {}", image.width, image.height),
                     "Each side must be from 1 to 16,384.");
  }
  const auto [name, bytes, places] = encoding_named(image.encoding);
  if (image.step < bytes * image.width ||
      image.data.size() < std::size_t{image.step} * image.height) {
    throw InputError({},
                     fmt::format("an image of {} x {} has {} bytes, in rows of {}", image.width,
                                 image.height, image.data.size(), image.step),
                     "Send all of it.");
  }
  attune::Image own{static_cast<std::int32_t>(image.width), static_cast<std::int32_t>(image.height),
                    std::vector<std::uint8_t>(std::size_t{3} * image.width * image.height)};
  auto next = own.rgb.begin();
  for (std::size_t row = 0; row < image.height; ++row) {
    const std::uint8_t* pixel = &image.data[row * image.step];
    for (std::size_t column = 0; column < image.width; ++column, pixel += bytes) {
      for (const std::size_t place : places) *next++ = pixel[place];
    }
  }
  return own;
}

}  // namespace attune::ros
