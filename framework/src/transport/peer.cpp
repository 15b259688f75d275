// The side of the process that hosts a component.

#include <fmt/core.h>

#include <algorithm>

#include "attune/transport.hpp"
#include "config/whole_number.hpp"
#include "runtime/external.hpp"
#include "runtime/result_files.hpp"
#include "transport/protocol.hpp"

namespace attune::transport {
namespace {

constexpr auto patience = 60s;

/// The component that a welcome describes.
class Tenant {
 public:
  Tenant(const Registry& registry, const Value& welcome, const Frames& frames, const Work& work)
      : name_(welcome.at("name").text()),
        part_(registry, welcome.at("type").text(), {}),
        meter_(name_) {
    if (welcome.at("version").text() != version() || part_.type() == External::type) {
      throw RunError(fmt::format("the agent wants {} of Attune {}, and this is Attune {}.",
                                 part_.type(), welcome.at("version").text(), version()));
    }
    Problems problems;
    if (frames.size() > 1) {
      const Model model = Model::from_bytes(frames[1].to_string_view(), name_);
      part_.configure_with_model(welcome.at("options"), model, name_, problems);
    } else {
      part_.configure(welcome.at("options"), name_, problems);
    }
    problems.throw_if_any();
    const std::uint64_t state = parse_whole(welcome.at("seed").text()).value_or(0);
    guest_.emplace(Host{name_, Random(state), &work, &files_, &meter_}, part_.component(),
                   part_.declaration());
  }

  /// Puts the reply in place of the request's frames.
  void answer(const Request& request, Frames& frames) {
    Reaction reaction = guest_->handle(event_of(request, frames));
    has_started_ |= request.cue == Cue::start;
    Reply reply{.finished = reaction.is_finished, .metrics = std::move(reaction.metrics)};
    reply.alarm = reaction.alarm.value_or(reply.alarm);
    frames.resize(1);
    for (const auto& [output, message] : reaction.published) {
      const auto& port = part_.declaration().outputs[output];
      reply.outputs.push_back(port.name);
      frames.push_back(encode_(Encoding::cdr, *port.type, message.get()));
    }
    if (reaction.state) frames.emplace_back(reaction.state->to_bytes());
    frames.front() = encode_(Encoding::cdr, reply);
  }

  /// Its agent has gone. It may be the one that drives the motors.
  void abandon() {
    if (has_started_) guest_->handle({Cue::stop});
  }

 private:
  Event event_of(const Request& request, const Frames& frames) const {
    Event event{request.cue, request.time};
    if (request.cue == Cue::restore) {
      event.message =
          std::make_shared<const Model>(Model::from_bytes(frames.at(1).to_string_view(), name_));
    } else if (request.cue == Cue::message) {
      const auto& inputs = part_.declaration().inputs;
      event.input = static_cast<std::size_t>(
          std::ranges::find(inputs, request.input, &Declaration::Port::name) - inputs.begin());
      const MessageType& type = *inputs.at(event.input).type;
      const auto message = type.create();
      decode(Encoding::cdr, frames.at(1), type, message.get());
      event.message = message;
    }
    return event;
  }

  std::string name_;
  Part part_;
  ResultFiles files_{{}};
  Meter meter_;
  std::optional<LocalGuest> guest_;
  bool has_started_ = false;
  Encoder encode_;
};

Value greet(Client& client, Frames& frames, const std::string& endpoint) {
  frames.push_back(Encoder()(Encoding::json, Hello{protocol_version, Encoding::cdr}));
  client.send(frames);
  const auto limit = Meter::Clock::now() + patience;
  while (!client.receive(frames)) {
    const Client::Link link = client.link();
    if (link >= Client::Link::refused) {
      throw RunError(fmt::format(
          "the agent at {} closed the connection. Do --key and --trust match its own?", endpoint));
    }
    // An agent that listens may still be training its other components.
    if (link == Client::Link::waiting && Meter::Clock::now() > limit) {
      throw RunError(
          fmt::format("no agent listened at {} within {} s.", endpoint, patience.count()));
    }
  }
  Value welcome = parse_frame(frames.front());
  if (const Value* error = welcome.find("error")) {
    throw RunError(fmt::format("the agent at {} refuses: {}", endpoint, error->text()));
  }
  return welcome;
}

void host(const Registry& registry, const std::string& endpoint, const Keys& keys,
          const Work& work) {
  Client client(endpoint, Keyring(keys));
  Frames frames;
  const Value welcome = greet(client, frames, endpoint);
  Tenant tenant(registry, welcome, frames, work);
  bool has_stopped = false;
  while (true) {
    if (!client.receive(frames)) {
      if (client.link() < Client::Link::refused) continue;
      if (has_stopped) return;
      tenant.abandon();
      throw RunError(fmt::format("the agent at {} has gone.", endpoint));
    }
    const auto request = decode<Request>(Encoding::cdr, frames.front());
    if (request.cue == Cue::ping) continue;
    has_stopped |= request.cue == Cue::stop;
    try {
      tenant.answer(request, frames);
    } catch (const std::exception& error) {
      frames.clear();
      frames.push_back(Encoder()(Encoding::cdr, Reply{.error = error.what()}));
    }
    client.send(frames);
  }
}

}  // namespace
}  // namespace attune::transport

void attune::host_component(const Registry& registry, const std::string& endpoint, const Keys& keys,
                            const Work& work) {
  transport::host(registry, endpoint, keys, work);
}
