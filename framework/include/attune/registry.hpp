#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "attune/error.hpp"
#include "attune/message.hpp"

namespace attune {

class Component;
class Transport;

/// The standard ROS 2 message that shows one of ours in a viewer.
struct RosForm {
  const MessageType* own = nullptr;
  const MessageType* standard = nullptr;
  std::function<std::shared_ptr<const void>(const Envelope&)> convert;
};

/// The component types that files may name. Nothing is in it until it is added.
class ATTUNE_API Registry {
 public:
  using Factory = std::function<std::unique_ptr<Component>()>;

  /// `type` reads like "planner.wave". Throws std::logic_error if it is taken.
  template <class T>
  void add(const std::string& type) {
    add(type, [] { return std::make_unique<T>(); });
  }
  void add(const std::string& type, Factory factory);

  /// Throws InputError, at `where`, if the type is unknown.
  std::unique_ptr<Component> create(const std::string& type, const Location& where = {}) const;

  /// In alphabetical order.
  std::vector<std::string> types() const { return names_of(factories_); }

  /// The messages of every type's ports, and those within them, by name.
  std::map<std::string, const MessageType*> message_types() const;

  /// Recordings then have each `Own` as a `Standard` too.
  template <Message Own, Message Standard>
  void add_ros_form(Standard (*convert)(const Own& message, Time stamp)) {
    ros_forms_.push_back(
        {&message_type<Own>(), &message_type<Standard>(), [convert](const Envelope& sent) {
           return std::make_shared<const Standard>(
               convert(*static_cast<const Own*>(sent.message.get()), sent.stamp));
         }});
  }
  const std::vector<RosForm>& ros_forms() const { return ros_forms_; }

  /// What reaches components in other processes. Null until `add_transport` is called.
  std::shared_ptr<const Transport> transport;

 private:
  std::map<std::string, Factory> factories_;
  std::vector<RosForm> ros_forms_;
};

}  // namespace attune
