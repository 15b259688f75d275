#pragma once

#include <functional>
#include <list>

#include "attune/device.hpp"
#include "attune/registry.hpp"
#include "attune/ros_messages.hpp"
#include "attune/wire.hpp"
#include "dds.hpp"

namespace attune::ros {

/// As in ROS 2's profile for sensors. It matches reliable publishers too.
constexpr Quality sensor_data{.depth = 5};

/// What every ROS component has: a domain and a topic.
class Node : public Device {
 public:
  explicit Node(std::shared_ptr<Domains> domains) : domains_(std::move(domains)) {}

  void prepare() override;

 protected:
  void declare_topic(Declaration& self, std::string usual, std::string help);

  /// A message that cannot be read, or for which the handler throws InputError, is dropped.
  template <Message T>
  void subscribe(const std::string& topic, Quality quality, std::function<void(const T&)> handler) {
    subscriptions_.emplace_back(participant(), Topic{topic, &message_type<T>(), quality},
                                [handler = std::move(handler)](std::string_view bytes) {
                                  T message;
                                  read_cdr(message_type<T>(), bytes, &message);
                                  handler(message);
                                });
  }

  template <Message T>
  std::unique_ptr<Writer> advertise(Quality quality) {
    return std::make_unique<Writer>(participant(), Topic{topic_, &message_type<T>(), quality});
  }

  void poll() override;
  /// What should be there by now and is not, as a sentence. It is asked once, soon after the start.
  virtual std::string what_is_missing() const;

  /// Stamped with the system's clock, as ROS 2 does outside simulation.
  static Header header_in(const std::string& frame);

  std::string topic_;

 private:
  struct Subscription {
    Subscription(std::shared_ptr<Participant> participant, const Topic& wanted,
                 std::function<void(std::string_view)> handler)
        : topic(wanted), reader(std::move(participant), wanted), handle(std::move(handler)) {}

    Topic topic;
    Reader reader;
    std::function<void(std::string_view)> handle;
    bool has_heard = false;
    bool has_complained = false;
  };

  std::shared_ptr<Participant> participant() const { return domains_->join(domain_.value()); }
  void drain(Subscription& subscription);

  std::shared_ptr<Domains> domains_;
  std::optional<int> domain_;
  std::list<Subscription> subscriptions_;
  bool has_checked_ = false;
};

/// Checks a topic's name by ROS 2's rules, and gives it a leading slash. Throws InputError.
std::string full_topic_name(const std::string& name);

template <class Kind>
void add_node(Registry& registry, const std::string& type, std::shared_ptr<Domains> domains) {
  registry.add(type, [domains = std::move(domains)] { return std::make_unique<Kind>(domains); });
}

void add_locator(Registry& registry, const std::shared_ptr<Domains>& domains);
void add_sensors(Registry& registry, const std::shared_ptr<Domains>& domains);
void add_senders(Registry& registry, const std::shared_ptr<Domains>& domains);

}  // namespace attune::ros
