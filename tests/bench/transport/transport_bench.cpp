// A hop between two processes, beside raw ZeroMQ between the same two, on loopback TCP.

#include <sys/wait.h>
#include <unistd.h>

#include <zmq.hpp>

#include "attune/component.hpp"
#include "attune/transport.hpp"
#include "compare.hpp"

namespace attune::bench {
namespace {

using Clock = std::chrono::steady_clock;

struct Payload {
  std::vector<std::uint8_t> bytes;
  ATTUNE_MESSAGE(Payload, bytes)
};

class Echo : public Component {
 public:
  void declare(Declaration& self) override {
    self.input("in", &Echo::pass, "Anything");
    self.output("out", out_, "The same");
  }

 private:
  void pass(const Stamped<Payload>& sent) { out_.share(sent.message); }
  Output<Payload> out_;
};

/// A forked process that is told where to connect. Forking comes before any thread.
class Peer {
 public:
  explicit Peer(const std::function<void(const std::string&)>& job) {
    if (pipe(pipe_.data()) != 0 || (id_ = fork()) != 0) return;
    std::string endpoint(100, 0);
    endpoint.resize(std::max(0L, read(pipe_[0], endpoint.data(), endpoint.size())));
    job(endpoint);
    _exit(0);
  }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  void connect_to(std::string_view endpoint) const {
    if (write(pipe_[1], endpoint.data(), endpoint.size()) < 0) throw RunError("the peer has gone");
  }

 private:
  std::array<int, 2> pipe_{};
  pid_t id_ = 0;
};

void echo_raw(const std::string& endpoint) {
  zmq::context_t context;
  zmq::socket_t socket(context, zmq::socket_type::dealer);
  socket.connect(endpoint);
  for (zmq::message_t frame; socket.recv(frame);) socket.send(frame, zmq::send_flags::none);
}

/// Wall seconds, since the work is in two processes. The two alternate, and each has its median.
std::array<double, 2> seconds_per_hop(const std::array<std::function<void()>, 2>& round_trips) {
  std::array<std::vector<double>, 2> times;
  for (int i = 0; i < 4000; ++i) {
    const auto side = static_cast<std::size_t>(i / 50 % 2);
    const auto began = Clock::now();
    round_trips[side]();
    times[side].push_back(to_seconds(Clock::now() - began) / 2);
  }
  for (auto& own : times) std::ranges::sort(own);
  return {times[0][times[0].size() / 2], times[1][times[1].size() / 2]};
}

void compare() {
  Registry registry;
  registry.add<Echo>("bench.echo");
  add_transport(registry);
  const Peer ours([&](const std::string& endpoint) { host_component(registry, endpoint); });
  const Peer raw(echo_raw);

  zmq::context_t context;
  zmq::socket_t socket(context, zmq::socket_type::dealer);
  socket.bind("tcp://127.0.0.1:*");
  raw.connect_to(socket.get(zmq::sockopt::last_endpoint));
  const auto on_notice = [&](std::string_view said) {
    ours.connect_to(said.substr(said.find("tcp:")));
  };
  Agent agent = Agent::parse(registry, R"(inputs: [in]
outputs: [out]
components: {echo: {type: bench.echo, at: "tcp://127.0.0.1:*"}}
links: [in -> echo.in, echo.out -> out]
)",
                             {.work = {.on_notice = on_notice}});

  for (const std::size_t size : {24, 1280, 100'000}) {
    const auto message = std::make_shared<const Payload>(Payload{std::vector<std::uint8_t>(size)});
    const auto through_agent = [&] {
      agent.push("in", message_type<Payload>(), message);
      agent.run_until(0s);
    };
    const auto through_socket = [&] {
      zmq::message_t frame(message->bytes);
      if (!socket.send(frame, zmq::send_flags::none) || !socket.recv(frame)) throw RunError("lost");
    };
    const auto [attune, zeromq] = seconds_per_hop({through_agent, through_socket});
    show(fmt::format("{} bytes: a hop of raw ZeroMQ, microseconds", size), 1e6 * zeromq);
    show_at_most(fmt::format("{} bytes: ours over that", size), attune / zeromq, 1.2);
  }
}

}  // namespace
}  // namespace attune::bench

int main() { attune::bench::compare(); }
