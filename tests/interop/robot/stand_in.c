// A differential-drive robot on Cyclone DDS, with the names, types and qualities of service of
// ROS 2. It shares no code with Attune. Like many real bases, it keeps to its last command for
// ever. It prints what it receives as JSON Lines. SIGUSR1 switches its pose off and on, and
// SIGUSR2 only its localiser.

#include <dds/dds.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "ros.h"

#define GEOMETRY(name) geometry_msgs_msg_dds__##name##_
#define NAV(name) nav_msgs_msg_dds__##name##_
#define TYPE(package, name) &package##_msg_dds__##name##__desc

enum { columns = 400, rows = 300 };
static const double cell = 0.02, left = -2, bottom = -3, tick = 0.02;
// The odometry's frame lies askew in the map's, so that a wrong transform would show.
static const double odom_x = 0.5, odom_y = -0.25, odom_yaw = 0.6;

static volatile sig_atomic_t is_located = 1, has_localiser = 1;
static dds_entity_t participant;
static double x, y, yaw, forward, turn;
static int collisions;

static void switch_pose(int number) {
  if (number == SIGUSR1) is_located = !is_located;
  if (number == SIGUSR2) has_localiser = !has_localiser;
}

static void begin_line(const char* event) {
  printf("{\"event\":\"%s\",\"time\":%.4f,\"x\":%.3f,\"y\":%.3f,\"collisions\":%d", event,
         dds_time() / 1e9, x, y, collisions);
}

// A short wall stands between the start, (0, 0), and the kitchen.
static bool is_wall(double at_x, double at_y, double margin) {
  return fabs(at_x - 1) < 0.05 + margin && fabs(at_y + 0.9) < 1 + margin;
}

static dds_entity_t open_topic(bool is_writer, const char* name, const dds_topic_descriptor_t* type,
                               bool is_reliable, bool is_latched) {
  dds_qos_t* qos = dds_create_qos();
  dds_qset_reliability(qos, is_reliable ? DDS_RELIABILITY_RELIABLE : DDS_RELIABILITY_BEST_EFFORT,
                       DDS_MSECS(100));
  dds_qset_durability(qos, is_latched ? DDS_DURABILITY_TRANSIENT_LOCAL : DDS_DURABILITY_VOLATILE);
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, 10);
  const dds_entity_t topic = dds_create_topic(participant, type, name, NULL, NULL);
  const dds_entity_t end =
      (is_writer ? dds_create_writer : dds_create_reader)(participant, topic, qos, NULL);
  dds_delete_qos(qos);
  if (end < 0) DDS_FATAL("cannot open %s\n", name);
  return end;
}

// The sample must start zeroed.
static bool take(dds_entity_t reader, void* sample) {
  dds_sample_info_t info;
  while (dds_take(reader, &sample, &info, 1, 1) > 0) {
    if (info.valid_data) return true;
  }
  return false;
}

static std_msgs_msg_dds__Header_ header_in(char* frame) {
  const dds_time_t now = dds_time();
  return (std_msgs_msg_dds__Header_){{now / DDS_NSECS_IN_SEC, now % DDS_NSECS_IN_SEC}, frame};
}

static GEOMETRY(Pose) pose_of(double at_x, double at_y, double angle) {
  return (GEOMETRY(Pose)){{at_x, at_y, 0}, {0, 0, sin(angle / 2), cos(angle / 2)}};
}

static void send_transform(dds_entity_t writer, char* parent, char* child, GEOMETRY(Pose) pose) {
  GEOMETRY(TransformStamped)
  transform = {header_in(parent), child, {{pose.position.x, pose.position.y, 0}, pose.orientation}};
  dds_write(writer, &(tf2_msgs_msg_dds__TFMessage_){{1, 1, &transform}});
}

static void send_map(dds_entity_t writer) {
  static int8_t cells[rows * columns];
  for (int i = 0; i < rows * columns; ++i) {
    // As Cartographer does, it gives chances, not just 0 and 100.
    cells[i] =
        is_wall(left + (i % columns + 0.5) * cell, bottom + (i / columns + 0.5) * cell, 0) ? 80 : 3;
  }
  dds_write(writer, &(NAV(OccupancyGrid)){header_in("map"),
                                          {{0}, cell, columns, rows, pose_of(left, bottom, 0)},
                                          {sizeof cells, sizeof cells, cells}});
}

static void obey(GEOMETRY(Twist) twist, const char* event) {
  forward = twist.linear.x;
  turn = twist.angular.z;
  begin_line(event);
  printf(",\"forward\":%g,\"turn\":%g}\n", forward, turn);
}

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = switch_pose}, NULL);
  sigaction(SIGUSR2, &(struct sigaction){.sa_handler = switch_pose}, NULL);
  participant = dds_create_participant(17, NULL, NULL);
  const dds_entity_t tf = open_topic(true, "rt/tf", TYPE(tf2_msgs, TFMessage), true, false),
                     tf_static =
                         open_topic(true, "rt/tf_static", TYPE(tf2_msgs, TFMessage), true, true),
                     map = open_topic(true, "rt/map", TYPE(nav_msgs, OccupancyGrid), true, true),
                     odom = open_topic(true, "rt/odom", TYPE(nav_msgs, Odometry), false, false),
                     pose =
                         open_topic(true, "rt/pose", TYPE(geometry_msgs, PoseStamped), true, false),
                     amcl = open_topic(true, "rt/amcl_pose",
                                       TYPE(geometry_msgs, PoseWithCovarianceStamped), true, true),
                     camera =
                         open_topic(true, "rt/image_raw", TYPE(sensor_msgs, Image), false, false),
                     plain =
                         open_topic(false, "rt/cmd_vel", TYPE(geometry_msgs, Twist), true, false),
                     stamped = open_topic(false, "rt/base/cmd_vel",
                                          TYPE(geometry_msgs, TwistStamped), false, false),
                     plans = open_topic(false, "rt/attune/plan", TYPE(nav_msgs, Path), true, false),
                     goals = open_topic(false, "rt/goal_pose", TYPE(geometry_msgs, PoseStamped),
                                        true, false);
  send_map(map);
  send_transform(tf_static, "base_footprint", "base_link", pose_of(0, 0, 0));

  GEOMETRY(Twist) twist = {0};
  GEOMETRY(TwistStamped) stamped_twist = {0};
  GEOMETRY(PoseStamped) goal = {0};
  NAV(Path) plan = {0};
  bool was_located = true;
  for (int count = 0;; ++count, dds_sleepfor(DDS_MSECS(1000 * tick))) {
    while (take(plain, &twist)) obey(twist, "twist");
    while (take(stamped, &stamped_twist)) obey(stamped_twist.twist, "stamped");
    while (take(goals, &goal)) {
      begin_line("goal");
      printf(",\"to\":[%g,%g]}\n", goal.pose.position.x, goal.pose.position.y);
    }
    while (take(plans, &plan)) {
      begin_line("plan");
      printf(",\"poses\":%u}\n", plan.poses._length);
    }
    x += forward * cos(yaw) * tick;
    y += forward * sin(yaw) * tick;
    yaw += turn * tick;
    collisions += is_wall(x, y, 0.15);

    if (was_located != is_located) {
      was_located = !was_located;
      begin_line(was_located ? "found" : "lost");
      puts("}");
    }
    if (!was_located) continue;
    const double east = x - odom_x, north = y - odom_y;
    const GEOMETRY(Pose) in_odom =
        pose_of(east * cos(odom_yaw) + north * sin(odom_yaw),
                north * cos(odom_yaw) - east * sin(odom_yaw), yaw - odom_yaw);
    send_transform(tf, "odom", "base_footprint", in_odom);
    dds_write(odom,
              &(NAV(Odometry)){
                  header_in("odom"), "base_footprint", {in_odom}, {{{forward}, {0, 0, turn}}}});
    dds_write(pose, &(GEOMETRY(PoseStamped)){header_in("map"), pose_of(x, y, yaw)});
    if (count % 10 != 0) continue;
    if (has_localiser) send_transform(tf, "map", "odom", pose_of(odom_x, odom_y, odom_yaw));
    dds_write(amcl, &(GEOMETRY(PoseWithCovarianceStamped)){header_in("map"), {pose_of(x, y, yaw)}});
    // Two rows of one pixel, each with a byte of padding. Every other image is cut short.
    uint8_t pixels[] = {1, 2, 3, 0, 4, 5, 6, 0};
    const uint32_t size = count % 20 == 0 ? 8 : 5;
    dds_write(camera, &(sensor_msgs_msg_dds__Image_){
                          header_in("camera"), 2, 1, "bgr8", 0, 4, {size, size, pixels}});
  }
}
