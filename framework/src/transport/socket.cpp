#include "transport/socket.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <cstring>
#include <zmq_addon.hpp>

#include "attune/error.hpp"

namespace attune::transport {
namespace {

constexpr std::string_view tcp = "tcp://";
constexpr std::string_view ipc = "ipc://";

std::string host_of(const std::string& endpoint) {
  return endpoint.substr(tcp.size(), endpoint.rfind(':') - tcp.size());
}

/// By the address alone: a name could stand for anything.
bool is_loopback(const std::string& host) {
  in_addr address{};
  return host == "[::1]" || (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
                             ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

void prepare(zmq::socket_t& socket, const std::string& endpoint, const Keyring& keys, Pace pace) {
  check_endpoint(endpoint, keys);
  socket.set(zmq::sockopt::ipv6, endpoint.starts_with("tcp://["));
  socket.set(zmq::sockopt::linger, 200);
  socket.set(zmq::sockopt::maxmsgsize, std::int64_t{max_frame});
  socket.set(zmq::sockopt::rcvtimeo, static_cast<int>(moment / 1ms));
  // With heartbeats, libzmq 4.3 aborts if a peer leaves while its queue here is full. So they are
  // only for those who take turns, which keeps a queue short with no limit on it.
  if (pace == Pace::in_turns) {
    socket.set(zmq::sockopt::rcvhwm, 0);
    // ZeroMQ's own thread answers these, so a peer that is only busy is not taken for dead.
    socket.set(zmq::sockopt::heartbeat_ivl, 250);
    socket.set(zmq::sockopt::heartbeat_timeout, 1250);
  } else {
    socket.set(zmq::sockopt::tcp_keepalive, 1);
  }
  if (!keys.is_empty()) socket.set(zmq::sockopt::curve_secretkey, keys.own_secret);
}

bool take(zmq::socket_t& socket, Frames& frames, zmq::recv_flags flags) {
  frames.clear();
  try {
    return zmq::recv_multipart(socket, std::back_inserter(frames), flags).has_value();
  } catch (const zmq::error_t& error) {
    if (error.num() == EINTR) return false;
    throw;
  }
}

/// Answers ZeroMQ's authentication protocol (RFC 27). CURVE alone would admit any client.
void keep_door(zmq::socket_t door, const std::set<std::string>& trusted) {
  constexpr std::size_t request_id = 1;
  constexpr std::size_t client_key = 6;
  try {
    for (Frames request;;) {
      if (!take(door, request, zmq::recv_flags::none)) continue;
      const bool admits =
          request.size() > client_key && trusted.contains(request[client_key].to_string());
      const std::string id = request.at(request_id).to_string();
      const std::array<std::string_view, 6> reply{"1.0", id, admits ? "200" : "400", "", "", ""};
      Frames frames(reply.begin(), reply.end());
      zmq::send_multipart(door, frames);
    }
  } catch (const zmq::error_t&) {  // NOLINT(bugprone-empty-catch): the context has shut down.
  }
}

}  // namespace

void check_endpoint(const std::string& endpoint, const Keyring& keys) {
  if (endpoint.starts_with(ipc)) {
    // ZeroMQ removes whatever has the path.
    const auto found = std::filesystem::status(endpoint.substr(ipc.size()));
    if (!exists(found) || is_socket(found)) return;
    throw InputError({}, fmt::format("'{}' is a file, not a socket", endpoint),
                     "Use another path.");
  }
  if (!endpoint.starts_with(tcp) || endpoint.rfind(':') < tcp.size()) {
    throw InputError({}, fmt::format("'{}' is no endpoint", endpoint),
                     "Write it like tcp://127.0.0.1:5601 or ipc:///tmp/ears.");
  }
  if (keys.is_empty() && !is_loopback(host_of(endpoint))) {
    throw InputError({},
                     fmt::format("'{}' may reach beyond this machine, and has no keys", endpoint),
                     "Use 127.0.0.1, or make keys with 'attune keys' and give --key and --trust.");
  }
}

Server::Server(const std::string& endpoint, const Keyring& keys, Pace pace)
    : socket_(context_, zmq::socket_type::router) {
  prepare(socket_, endpoint, keys, pace);
  socket_.set(zmq::sockopt::router_mandatory, true);
  zmq::socket_t door;
  if (!keys.is_empty()) {
    door = zmq::socket_t(context_, zmq::socket_type::rep);
    door.bind("inproc://zeromq.zap.01");
    socket_.set(zmq::sockopt::curve_server, true);
  }
  try {
    socket_.bind(endpoint);
  } catch (const zmq::error_t& error) {
    throw RunError(fmt::format("cannot listen at {}: {}.", endpoint, error.what()));
  }
  endpoint_ = socket_.get(zmq::sockopt::last_endpoint);
  if (door) doorkeeper_ = std::jthread(keep_door, std::move(door), keys.trusted);
}

Server::~Server() {
  socket_.close();
  context_.shutdown();
}

bool Server::receive(std::string& sender, Frames& frames, bool may_wait) {
  if (!take(socket_, frames, may_wait ? zmq::recv_flags::none : zmq::recv_flags::dontwait)) {
    return false;
  }
  sender = frames.front().to_string_view();
  frames.erase(frames.begin());
  return !frames.empty();
}

Server::Delivery Server::send(const std::string& to, Frames& frames) {
  try {
    if (!socket_.send(zmq::buffer(to), zmq::send_flags::sndmore | zmq::send_flags::dontwait)) {
      return Delivery::full;
    }
    zmq::send_multipart(socket_, frames, zmq::send_flags::dontwait);
    return Delivery::sent;
  } catch (const zmq::error_t& error) {
    if (error.num() == EHOSTUNREACH) return Delivery::gone;
    throw;
  }
}

Server::Delivery Server::send(const std::string& to, std::string_view text) {
  Frames frames;
  frames.emplace_back(text);
  return send(to, frames);
}

Client::Client(const std::string& endpoint, const Keyring& keys)
    : socket_(context_, zmq::socket_type::dealer), events_(context_, zmq::socket_type::pair) {
  prepare(socket_, endpoint, keys, Pace::in_turns);
  if (keys.trusted.size() > 1) {
    throw InputError({}, "a process joins one agent, and several keys are trusted",
                     "Give --trust only that agent's public key.");
  }
  if (!keys.is_empty()) {
    socket_.set(zmq::sockopt::curve_publickey, keys.own_public);
    socket_.set(zmq::sockopt::curve_serverkey, *keys.trusted.begin());
  }
  const char* events = "inproc://events";
  zmq_socket_monitor(socket_.handle(), events,
                     ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_DISCONNECTED);
  events_.connect(events);
  try {
    socket_.connect(endpoint);
  } catch (const zmq::error_t& error) {
    throw InputError({}, fmt::format("cannot connect to {}: {}", endpoint, error.what()),
                     "Check the endpoint.");
  }
}

bool Client::receive(Frames& frames) { return take(socket_, frames, zmq::recv_flags::none); }

void Client::send(Frames& frames) {
  zmq::send_multipart(socket_, frames, zmq::send_flags::dontwait);
}

Client::Link Client::link() {
  for (Frames frames; link_ < Link::refused && take(events_, frames, zmq::recv_flags::dontwait);) {
    std::uint16_t event = 0;
    std::memcpy(&event, frames.front().data(), sizeof event);
    const Link ended = link_ == Link::open ? Link::lost : Link::refused;
    link_ = event == ZMQ_EVENT_DISCONNECTED ? ended : Link::open;
  }
  return link_;
}

}  // namespace attune::transport
