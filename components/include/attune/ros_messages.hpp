#pragma once

// The standard messages of ROS 2, field for field, and ours in their terms. None of this needs DDS.

#include "attune/messages/map.hpp"
#include "attune/messages/motion.hpp"
#include "attune/messages/planning.hpp"
#include "attune/messages/vision.hpp"

#define ATTUNE_ROS_MESSAGE(package, ...)               \
  static constexpr const char* ros_package = #package; \
  ATTUNE_MESSAGE(__VA_ARGS__)

namespace attune::ros {

struct Header {
  Time stamp{};
  std::string frame_id;
  ATTUNE_ROS_MESSAGE(std_msgs, Header, stamp, frame_id)
};

struct Vector3 {
  double x = 0;
  double y = 0;
  double z = 0;
  ATTUNE_ROS_MESSAGE(geometry_msgs, Vector3, x, y, z)
};

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;
  ATTUNE_ROS_MESSAGE(geometry_msgs, Point, x, y, z)
};

struct Quaternion {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
  ATTUNE_ROS_MESSAGE(geometry_msgs, Quaternion, x, y, z, w)
};

struct Pose {
  Point position;
  Quaternion orientation;
  ATTUNE_ROS_MESSAGE(geometry_msgs, Pose, position, orientation)
};

struct PoseStamped {
  Header header;
  Pose pose;
  ATTUNE_ROS_MESSAGE(geometry_msgs, PoseStamped, header, pose)
};

struct PoseWithCovariance {
  Pose pose;
  std::array<double, 36> covariance{};
  ATTUNE_ROS_MESSAGE(geometry_msgs, PoseWithCovariance, pose, covariance)
};

struct PoseWithCovarianceStamped {
  Header header;
  PoseWithCovariance pose;
  ATTUNE_ROS_MESSAGE(geometry_msgs, PoseWithCovarianceStamped, header, pose)
};

struct Twist {
  Vector3 linear;
  Vector3 angular;
  ATTUNE_ROS_MESSAGE(geometry_msgs, Twist, linear, angular)
};

struct TwistStamped {
  Header header;
  Twist twist;
  ATTUNE_ROS_MESSAGE(geometry_msgs, TwistStamped, header, twist)
};

struct TwistWithCovariance {
  Twist twist;
  std::array<double, 36> covariance{};
  ATTUNE_ROS_MESSAGE(geometry_msgs, TwistWithCovariance, twist, covariance)
};

struct Transform {
  Vector3 translation;
  Quaternion rotation;
  ATTUNE_ROS_MESSAGE(geometry_msgs, Transform, translation, rotation)
};

struct TransformStamped {
  Header header;
  std::string child_frame_id;
  Transform transform;
  ATTUNE_ROS_MESSAGE(geometry_msgs, TransformStamped, header, child_frame_id, transform)
};

struct TFMessage {
  std::vector<TransformStamped> transforms;
  ATTUNE_ROS_MESSAGE(tf2_msgs, TFMessage, transforms)
};

struct Odometry {
  Header header;
  std::string child_frame_id;
  PoseWithCovariance pose;
  TwistWithCovariance twist;
  ATTUNE_ROS_MESSAGE(nav_msgs, Odometry, header, child_frame_id, pose, twist)
};

struct MapMetaData {
  Time map_load_time{};
  float resolution = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Pose origin;
  ATTUNE_ROS_MESSAGE(nav_msgs, MapMetaData, map_load_time, resolution, width, height, origin)
};

struct OccupancyGrid {
  Header header;
  MapMetaData info;
  std::vector<std::int8_t> data;
  ATTUNE_ROS_MESSAGE(nav_msgs, OccupancyGrid, header, info, data)
};

struct Path {
  Header header;
  std::vector<PoseStamped> poses;
  ATTUNE_ROS_MESSAGE(nav_msgs, Path, header, poses)
};

struct Image {
  Header header;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::string encoding;
  std::uint8_t is_bigendian = 0;
  std::uint32_t step = 0;  ///< Bytes from one row to the next.
  std::vector<std::uint8_t> data;
  ATTUNE_ROS_MESSAGE(sensor_msgs, Image, header, height, width, encoding, is_bigendian, step, data)
};

ATTUNE_API PoseStamped to_ros(const attune::Pose& pose, const Header& header);
ATTUNE_API OccupancyGrid to_ros(const OccupancyMap& map, const Header& header);
/// Each pose faces along the path.
ATTUNE_API Path to_ros(const attune::Path& path, const Header& header);
ATTUNE_API Image to_ros(const attune::Image& image, const Header& header);

/// As seen from above.
ATTUNE_API attune::Pose from_ros(const Pose& pose);
ATTUNE_API attune::Odometry from_ros(const Odometry& odometry);
/// A cell is free if its chance of being occupied, in percent, is below `free_below`, and else it
/// blocks. Throws InputError if the sizes do not add up.
ATTUNE_API OccupancyMap from_ros(const OccupancyGrid& grid, int free_below);
/// Throws InputError unless it is whole, and rgb8, bgr8, rgba8, bgra8 or mono8.
ATTUNE_API attune::Image from_ros(const Image& image);

}  // namespace attune::ros
