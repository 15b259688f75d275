// The agent's side of a component in another process.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "attune/transport.hpp"
#include "runtime/external.hpp"
#include "transport/child.hpp"
#include "transport/protocol.hpp"

namespace attune::transport {
namespace {

constexpr std::string_view own_process = "process";

std::vector<Declaration::Port> ports_of(const auto& entries) {
  return {entries.begin(), entries.end()};
}

Value types_of(const std::vector<Declaration::Port>& ports) {
  Value types = Value::map();
  for (const auto& port : ports) types[port.name] = port.type->name;
  return types;
}

std::string model_of(const Part& part) {
  if (part.model() == nullptr) return {};
  Model model = *part.model();
  // A cached model has the run-time options of whichever agent trained it first.
  model.options = part.declaration().values();
  return model.to_bytes();
}

class RemoteGuest : public Guest {
 public:
  RemoteGuest(const Part& part, const Host& host, const std::string& at, const Settings& settings)
      : child_(at == own_process ? std::make_unique<Child>(settings.peer_command) : nullptr),
        server_(child_ ? child_->endpoint() : at, Keyring(child_ ? Keys() : settings.keys),
                Pace::in_turns),
        inputs_(ports_of(part.declaration().inputs)),
        outputs_(ports_of(part.declaration().outputs)),
        welcome_(to_json(Value::map({{"name", host.name},
                                     {"type", part.type()},
                                     {"version", version()},
                                     {"seed", std::to_string(host.random.state())},
                                     {"options", part.given_options()},
                                     {"inputs", types_of(inputs_)},
                                     {"outputs", types_of(outputs_)},
                                     {"metrics", names_of(part.declaration().metrics)}}))),
        model_(model_of(part)) {
    if (model_.size() > max_frame) {
      throw InputError(part.where(), "a model of more than 64 MB cannot go to another process",
                       "Leave the component in this one.");
    }
    if (child_) {
      child_->start();
    } else {
      host.work->notice(
          fmt::format("'{}' waits for a process to join at {}", host.name, endpoint()));
    }
  }

  std::string endpoint() const override { return server_.endpoint(); }

  bool has_joined() override {
    if (!peer_.empty()) return true;
    if (child_ && std::exchange(was_lost_, false)) child_->start();
    if (child_ && !child_->is_running()) throw RunError("its process ended before it joined.");
    if (!std::exchange(has_caller_, false) && !server_.receive(sender_, frames_)) return false;
    try {
      const auto hello = decode<Hello>(Encoding::json, frames_.front());
      if (hello.hello != protocol_version) {
        throw InputError(
            {}, fmt::format("the agent speaks protocol {}, not {}", protocol_version, hello.hello),
            "Use one release on both sides.");
      }
      encoding_ = hello.encoding;
    } catch (const InputError& error) {
      server_.send(sender_, refusal(error.what()));
      return false;
    }
    frames_.clear();
    frames_.emplace_back(welcome_);
    if (encoding_ == Encoding::cdr && !model_.empty()) frames_.emplace_back(model_);
    if (server_.send(sender_, frames_) == Server::Delivery::sent) peer_ = sender_;
    return !peer_.empty();
  }

  Reaction handle(const Event& event) override {
    if (peer_.empty()) throw PeerLost("its process has gone.");
    if (event.cue == Cue::ping) {
      if (has_reply(false)) lose("its process spoke out of turn.");
      return {};
    }
    send(event);
    while (!has_reply(true)) continue;
    try {
      return read_reply(event.cue);
    } catch (const InputError& error) {
      server_.send(peer_, refusal(error.what()));
      lose(fmt::format("its process sent a bad reply: {}", error.what()));
    }
  }

 private:
  [[noreturn]] void lose(const std::string& why) {
    peer_.clear();
    was_lost_ = true;
    throw PeerLost(why);
  }

  void send(const Event& event) {
    const bool has_message = event.cue == Cue::message;
    outgoing_.clear();
    outgoing_.push_back(encode_(
        encoding_, Request{event.cue, event.time, has_message ? inputs_[event.input].name : ""}));
    if (has_message) {
      outgoing_.push_back(encode_(encoding_, *inputs_[event.input].type, event.message.get()));
    } else if (event.cue == Cue::restore) {
      outgoing_.push_back(frame_of(*static_cast<const Model*>(event.message.get())));
    }
    const auto delivery = server_.send(peer_, outgoing_);
    if (delivery == Server::Delivery::sent) return;
    if (delivery == Server::Delivery::full && event.cue == Cue::ping) return;
    lose(fmt::format("its process at {} has died, or cannot be reached.", endpoint()));
  }

  /// If there is none yet, it makes sure that the peer is still there.
  bool has_reply(bool may_wait) {
    const bool has_message = server_.receive(sender_, frames_, may_wait);
    if (has_message && sender_ == peer_) return true;
    has_caller_ = has_message;  // If the peer has died, this may be the one to take its place.
    send({Cue::ping});
    if (std::exchange(has_caller_, false))
      server_.send(sender_, refusal("another process has joined"));
    return false;
  }

  Reaction read_reply(Cue cue) {
    auto reply = decode<Reply>(encoding_, frames_.front());
    if (!reply.error.empty()) throw RunError(reply.error);
    Reaction reaction{.is_finished = reply.finished, .metrics = std::move(reply.metrics)};
    if (reply.alarm >= Time{}) reaction.alarm = reply.alarm;
    if (cue == Cue::save && frames_.size() == 2) {
      reaction.state = std::make_shared<const Model>(state_of(frames_.back()));
      return reaction;
    }
    if (frames_.size() != 1 + reply.outputs.size()) {
      throw InputError({}, "its outputs and its frames differ in number", "Send a frame for each.");
    }
    for (std::size_t i = 0; i < reply.outputs.size(); ++i) {
      const auto port = std::ranges::find(outputs_, reply.outputs[i], &Declaration::Port::name);
      if (port == outputs_.end()) {
        throw InputError({}, fmt::format("there is no output '{:.80}'", reply.outputs[i]),
                         "It has: " + join(names_of(outputs_), ", ") + ".");
      }
      const auto message = port->type->create();
      decode(encoding_, frames_[i + 1], *port->type, message.get());
      reaction.published.push_back({static_cast<std::size_t>(port - outputs_.begin()), message});
    }
    return reaction;
  }

  // A peer that speaks JSON knows nothing of models, so its state is any bytes that it likes.

  Model state_of(const zmq::message_t& frame) const {
    if (encoding_ == Encoding::cdr) return Model::from_bytes(frame.to_string_view(), endpoint());
    Model state;
    state.put("bytes", std::span(frame.data<std::uint8_t>(), frame.size()));
    return state;
  }

  zmq::message_t frame_of(const Model& state) const {
    if (encoding_ == Encoding::cdr) return zmq::message_t(state.to_bytes());
    return zmq::message_t(state.get<std::uint8_t>("bytes"));
  }

  std::unique_ptr<Child> child_;
  Server server_;
  std::vector<Declaration::Port> inputs_;
  std::vector<Declaration::Port> outputs_;
  std::string welcome_;
  std::string model_;

  std::string peer_;  ///< Empty until one has joined.
  Encoding encoding_ = Encoding::json;
  bool was_lost_ = false;
  std::string sender_;
  Frames frames_;
  bool has_caller_ = false;  ///< `frames_` is from a stranger, and not yet answered.
  Encoder encode_;
  Frames outgoing_;
};

class ZeroMq : public Transport {
 public:
  void check(const std::string& at, const Settings& settings) const override {
    if (at != own_process) {
      check_endpoint(at, Keyring(settings.keys));
    } else if (settings.peer_command.empty()) {
      throw InputError({}, "'at: process' would start a program",
                       "Allow it with Settings::peer_command, such as {\"attune\", \"join\"}.");
    }
  }

  std::unique_ptr<Guest> place(const Part& part, const Host& host, const std::string& at,
                               const Settings& settings) const override {
    return std::make_unique<RemoteGuest>(part, host, at, settings);
  }
};

}  // namespace
}  // namespace attune::transport

void attune::add_transport(Registry& registry) {
  if (registry.transport) return;
  registry.transport = std::make_shared<const transport::ZeroMq>();
  registry.add<External>(External::type);
}
