#include "node.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstdlib>

#include "attune/ros.hpp"

namespace attune {
namespace ros {
namespace {

/// Past this, a domain's UDP ports would not fit in 16 bits.
constexpr int last_domain = 232;
/// Discovery takes a second or two.
constexpr Duration patience = 5s;

int domain_of_environment() {
  const char* text = std::getenv("ROS_DOMAIN_ID");
  if (text == nullptr || trim(text).empty()) return 0;
  const double number = parse_number(trim(text)).value_or(-1);
  if (number < 0 || number > last_domain || number != std::floor(number)) {
    throw InputError({}, fmt::format("ROS_DOMAIN_ID is '{}'", text),
                     "Set it to your robot's, from 0 to 232.");
  }
  return static_cast<int>(number);
}

}  // namespace

std::string full_topic_name(const std::string& name) {
  const std::string path = name.substr(name.starts_with('/') ? 1 : 0);
  const auto is_token = [](const std::string& token) {
    return !token.empty() && std::isdigit(static_cast<unsigned char>(token.front())) == 0;
  };
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '/';
  };
  if (path.size() > 245 || !std::ranges::all_of(path, is_allowed) ||
      !std::ranges::all_of(split(path, "/"), is_token)) {
    throw InputError({}, fmt::format("'{}' is no name for a ROS 2 topic", name),
                     "Write it as 'ros2 topic list' shows it, such as /robot1/cmd_vel.");
  }
  return "/" + path;
}

void Node::declare_topic(Declaration& self, std::string usual, std::string help) {
  topic_ = std::move(usual);
  self.option("topic", topic_, std::move(help));
  self.option("domain", domain_, "The ROS domain; by default $ROS_DOMAIN_ID, or else 0")
      .between(0, last_domain);
}

void Node::prepare() {
  topic_ = full_topic_name(topic_);
  if (!domain_) domain_ = domain_of_environment();
}

void Node::poll() {
  for (Subscription& subscription : subscriptions_) drain(subscription);
  if (now() < patience || std::exchange(has_checked_, true)) return;
  if (const std::string missing = what_is_missing(); !missing.empty())
    work().notice(fmt::format("In ROS domain {}, {}", domain_.value(), missing));
}

void Node::drain(Subscription& subscription) {
  std::size_t lost = 0;
  // No more than its queue holds, so that a flood cannot keep the agent here.
  for (int left = subscription.topic.quality.depth; left > 0; --left) {
    const auto bytes = subscription.reader.take(lost);
    if (!bytes) break;
    subscription.has_heard = true;
    try {
      subscription.handle(*bytes);
    } catch (const InputError& error) {
      ++lost;
      if (!std::exchange(subscription.has_complained, true))
        work().notice(fmt::format("Dropping from {}: {}", subscription.topic.name, error.what()));
    }
  }
  if (lost > 0) count_dropped(lost);
}

std::string Node::what_is_missing() const {
  if (subscriptions_.empty() || subscriptions_.front().has_heard) return {};
  const Topic& topic = subscriptions_.front().topic;
  return fmt::format("no {} has come on {} yet.", ros_name(*topic.type), topic.name);
}

Header Node::header_in(const std::string& frame) {
  return {std::chrono::system_clock::now().time_since_epoch(), frame};
}

}  // namespace ros

void add_ros(Registry& registry) {
  const auto domains = std::make_shared<ros::Domains>();
  ros::add_locator(registry, domains);
  ros::add_sensors(registry, domains);
  ros::add_senders(registry, domains);
}

}  // namespace attune
