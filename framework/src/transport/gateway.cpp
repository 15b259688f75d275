#include <fmt/core.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <deque>
#include <mutex>

#include "attune/transport.hpp"
#include "transport/protocol.hpp"

namespace attune {
namespace {

using transport::Server;

/// Carries outputs from the agent's thread to the gateway's. The agent shares it, and may outlive
/// the gateway.
class Outbox {
 public:
  struct Sent {
    std::string_view output;
    Envelope envelope;
    std::uint64_t number = 0;
  };

  struct Topic {
    std::string name;
    bool is_wanted = false;
    Sent latest;
  };

  Outbox() = default;
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { close(bell); }

  Topic& add(const std::string& output) { return topics_[output] = {output}; }

  void put(Topic& topic, const Envelope& envelope) {
    constexpr std::size_t capacity = 4096;
    const std::scoped_lock lock(mutex_);
    topic.latest = {topic.name, envelope, ++count_};
    if (!topic.is_wanted) return;
    if (waiting_.size() == capacity) {
      waiting_.pop_front();
      ++dropped;
    }
    waiting_.push_back(topic.latest);
    ring();
  }

  /// From now on it is queued. Returns its latest message, which may be empty.
  Sent want(const std::string& output) {
    const std::scoped_lock lock(mutex_);
    topics_.at(output).is_wanted = true;
    return topics_.at(output).latest;
  }

  std::deque<Sent> take() {
    eventfd_t rings = 0;
    eventfd_read(bell, &rings);
    const std::scoped_lock lock(mutex_);
    return std::exchange(waiting_, {});
  }

  void ring() const { eventfd_write(bell, 1); }

  const int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  std::atomic<std::size_t> dropped = 0;

 private:
  std::mutex mutex_;
  std::map<std::string, Topic> topics_;
  std::deque<Sent> waiting_;
  std::uint64_t count_ = 0;
};

Agent::Ports typed(Agent::Ports ports) {
  std::erase_if(ports, [](const auto& port) { return port.second == nullptr; });
  return ports;
}

Value describe(const Agent::Ports& ports) {
  Value types = Value::map();
  for (const auto& [name, type] : ports) types[name] = type->name;
  return types;
}

const MessageType& type_of(const std::string& name, const Agent::Ports& ports, const char* noun) {
  if (ports.contains(name)) return *ports.at(name);
  throw InputError({}, fmt::format("the agent has no {} '{:.80}'", noun, name),
                   suggest(name.substr(0, 80), names_of(ports)));
}

}  // namespace

class Gateway::State {
 public:
  State(Agent& agent, const std::string& endpoint, const Keys& keys)
      : server(endpoint, transport::Keyring(keys), transport::Pace::at_will),
        agent_(agent),
        inputs_(typed(agent.inputs())),
        outputs_(typed(agent.outputs())) {
    for (const auto& [name, type] : outputs_) {
      agent.subscribe(name, *type,
                      [box = outbox, topic = &outbox->add(name)](const Envelope& sent) {
                        box->put(*topic, sent);
                      });
    }
    thread_ = std::jthread([this](const std::stop_token& ending) { run(ending); });
  }

  Server server;
  std::shared_ptr<Outbox> outbox = std::make_shared<Outbox>();

 private:
  void run(const std::stop_token& ending) {
    const std::stop_callback wake(ending, [this] { outbox->ring(); });
    std::array<zmq_pollitem_t, 2> sources{
        {{server.handle(), 0, ZMQ_POLLIN, 0}, {nullptr, outbox->bell, ZMQ_POLLIN, 0}}};
    std::string client;
    transport::Frames frames;
    // One more round after the end, for the agent's last messages: they stop the robot.
    for (bool is_last = false; !is_last;) {
      is_last = ending.stop_requested();
      zmq_poll(sources.data(), sources.size(), is_last ? 0 : 1000);
      for (const Outbox::Sent& sent : outbox->take()) forward(sent);
      if (!server.receive(client, frames, false)) continue;
      try {
        answer(client, transport::parse_frame(frames.front()));
      } catch (const InputError& error) {
        server.send(client, transport::refusal(error.what()));
      }
    }
  }

  void answer(const std::string& client, const Value& request) {
    if (const Value* input = request.find("publish")) {
      const MessageType& type = type_of(input->text(), inputs_, "input");
      const auto message = type.create();
      read_json(type, request.at("message"), message.get());
      agent_.push(input->text(), type, message);
    } else if (const Value* output = request.find("subscribe")) {
      type_of(output->text(), outputs_, "output");
      const Outbox::Sent latest = outbox->want(output->text());
      subscribers_[output->text()][client] = latest.number;
      server.send(client, to_json(Value::map({{"subscribed", output->text()}})));
      if (latest.envelope.message) server.send(client, json_of(latest));
    } else if (request.find("hello") != nullptr) {
      server.send(client, to_json(Value::map({{"hello", transport::protocol_version},
                                              {"inputs", describe(inputs_)},
                                              {"outputs", describe(outputs_)}})));
    } else {
      throw InputError({}, "this is no request", "Send 'hello', 'subscribe' or 'publish'.");
    }
  }

  std::string json_of(const Outbox::Sent& sent) const {
    return fmt::format(
        R"({{"output":"{}","time":{},"message":{}}})", sent.output, to_seconds(sent.envelope.stamp),
        to_json(*outputs_.at(std::string(sent.output)), sent.envelope.message.get()));
  }

  void forward(const Outbox::Sent& sent) {
    auto& clients = subscribers_[std::string(sent.output)];
    if (clients.empty()) return;
    const std::string json = json_of(sent);
    std::erase_if(clients, [&](const auto& client) {
      if (sent.number <= client.second) return false;
      const auto delivery = server.send(client.first, json);
      if (delivery == Server::Delivery::full) ++outbox->dropped;
      return delivery == Server::Delivery::gone;
    });
  }

  Agent& agent_;
  Agent::Ports inputs_;
  Agent::Ports outputs_;
  /// By output and client: the number of the message that it was given on subscribing.
  std::map<std::string, std::map<std::string, std::uint64_t>> subscribers_;
  std::jthread thread_;
};

Gateway::Gateway(Agent& agent, const std::string& endpoint, const Keys& keys)
    : state_(std::make_unique<State>(agent, endpoint, keys)) {}
Gateway::~Gateway() = default;

std::string Gateway::endpoint() const { return state_->server.endpoint(); }
std::size_t Gateway::dropped() const { return state_->outbox->dropped; }

}  // namespace attune
