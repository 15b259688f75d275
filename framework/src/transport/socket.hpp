#pragma once

#include <string>
#include <thread>
#include <vector>
#include <zmq.hpp>

#include "attune/files.hpp"
#include "attune/time.hpp"
#include "transport/keys.hpp"

namespace attune::transport {

using Frames = std::vector<zmq::message_t>;

/// Whoever sends a larger frame is disconnected.
constexpr std::size_t max_frame = 64 * megabyte;
/// How long a wait for a message lasts.
constexpr Duration moment = 100ms;

/// Throws InputError if the endpoint is malformed, or beyond loopback with no keys.
void check_endpoint(const std::string& endpoint, const Keyring& keys);

/// How the other side sends. One that takes turns is also watched for freezing.
enum class Pace : std::uint8_t { in_turns, at_will };

/// A socket that others connect to. With keys, it admits only those that it trusts.
class Server {
 public:
  enum class Delivery : std::uint8_t { sent, full, gone };

  Server(const std::string& endpoint, const Keyring& keys, Pace pace);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// The next message, and who sent it. Returns false if none came within a moment, or at once.
  bool receive(std::string& sender, Frames& frames, bool may_wait = true);
  /// Never waits.
  Delivery send(const std::string& to, Frames& frames);
  Delivery send(const std::string& to, std::string_view text);

  std::string endpoint() const { return endpoint_; }
  void* handle() { return socket_.handle(); }

 private:
  zmq::context_t context_;
  std::jthread doorkeeper_;
  zmq::socket_t socket_;
  std::string endpoint_;
};

/// A socket that connects to a server, whose key is the one that it trusts.
class Client {
 public:
  enum class Link : std::uint8_t { waiting, open, refused, lost };

  Client(const std::string& endpoint, const Keyring& keys);

  /// Returns false if nothing came within a moment.
  bool receive(Frames& frames);
  void send(Frames& frames);
  Link link();

 private:
  zmq::context_t context_;
  zmq::socket_t socket_;
  zmq::socket_t events_;
  Link link_ = Link::waiting;
};

}  // namespace attune::transport
