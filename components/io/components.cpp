#include "components.hpp"

#include "attune/io.hpp"
#include "attune/ros_messages.hpp"

namespace attune {
namespace {

template <Message Own>
auto in_map_frame(const Own& message, Time stamp) {
  return ros::to_ros(message, {stamp, "map"});
}

ros::Image from_camera(const Image& image, Time stamp) {
  return ros::to_ros(image, {stamp, "camera"});
}

}  // namespace

void add_io(Registry& registry) {
  registry.add("io.map", make_map_source);
  registry.add("io.places", make_place_source);
  registry.add_ros_form(&in_map_frame<OccupancyMap>);
  registry.add_ros_form(&in_map_frame<Pose>);
  registry.add_ros_form(&in_map_frame<Path>);
  registry.add_ros_form(&from_camera);
}

}  // namespace attune
