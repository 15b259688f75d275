#include "attune/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "attune/agent.hpp"
#include "attune/recording.hpp"
#include "config/whole_number.hpp"
#include "store/mcap.hpp"
#include "store/schema.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

/// Pairs off recorded and replayed messages, output by output.
class Comparison {
 public:
  enum Side : std::uint8_t { recorded, replayed };

  std::size_t add_output(std::string name, const MessageType& type) {
    outputs_.push_back({std::move(name), &type});
    return outputs_.size() - 1;
  }
  bool is_empty() const { return outputs_.empty(); }

  void add(Side side, std::size_t output, Time time, std::string cdr) {
    if (result.first_difference) return;
    auto& waiting = outputs_[output].waiting;
    waiting[side].push_back({time, ++count_, std::move(cdr)});
    if (waiting[recorded].empty() || waiting[replayed].empty()) return;
    const Sent& was = waiting[recorded].front();
    const Sent& is = waiting[replayed].front();
    if (was.time != is.time || was.cdr != is.cdr) return;
    for (auto& queue : waiting) queue.pop_front();
    ++outputs_[output].matched;
    ++result.compared;
  }

  /// Both sides have come to the same time, so what still waits has no match.
  void settle() {
    if (result.first_difference) return;
    const Sent* first = nullptr;
    for (const Output& output : outputs_) {
      for (const auto& queue : output.waiting) {
        if (queue.empty() || (first != nullptr && *first < queue.front())) continue;
        first = &queue.front();
        result.first_difference = describe(output, first->time);
      }
    }
  }

  Replay result;

 private:
  struct Sent {
    Time time;
    std::size_t order;
    std::string cdr;
    auto operator<=>(const Sent&) const = default;
  };

  struct Output {
    std::string name;
    const MessageType* type;
    std::array<std::deque<Sent>, 2> waiting;
    std::size_t matched = 0;
  };

  static Difference describe(const Output& output, Time time) {
    const auto json_of = [&](Side side) -> std::string {
      const auto& queue = output.waiting[side];
      if (queue.empty() || queue.front().time != time) return {};
      const auto message = output.type->create();
      read_cdr(*output.type, queue.front().cdr, message.get());
      return to_json(*output.type, message.get());
    };
    Difference difference{time, output.name,       output.matched + 1,
                          {},   json_of(recorded), json_of(replayed)};
    if (difference.recorded.empty() || difference.replayed.empty()) return difference;
    const Value was = parse_json(difference.recorded, {});
    const Value is = parse_json(difference.replayed, {});
    for (const Field& field : output.type->fields) {
      if (to_json(was.at(field.name)) == to_json(is.at(field.name))) continue;
      difference.field = field.name;
      break;
    }
    return difference;
  }

  std::vector<Output> outputs_;
  std::size_t count_ = 0;
};

/// The prefix of the recorded agent's names: "robot.", or none if it ran alone. Unless one is
/// wanted, it is the agent that has the most of these inputs.
std::string prefix_of(const Value& feeds, const Agent::Ports& inputs, const std::string& wanted,
                      const Location& where) {
  std::map<std::string, int> shared;
  int most = 0;
  for (const Value::Entry& input : feeds.entries()) {
    const std::size_t dot = input.name.find('.');
    int& count = shared[dot == std::string::npos ? "" : input.name.substr(0, dot)];
    if (inputs.contains(input.name.substr(dot + 1))) most = std::max(most, ++count);
  }
  std::set<std::string> agents;
  for (const auto& [name, count] : shared) {
    if (!wanted.empty() || count == most) agents.insert(name);
  }
  if (agents.empty()) {
    throw InputError(where, "no agent with inputs ran in this recording",
                     "Record a scenario that has an agent file as a component.");
  }
  if (wanted.empty() ? agents.size() > 1 : !agents.contains(wanted)) {
    throw InputError(where,
                     wanted.empty() ? "the recording has several agents"
                                    : "the recording has no agent '" + wanted + "'",
                     "Give --as one of: " + join({agents.begin(), agents.end()}, ", ") + ".");
  }
  const std::string& name = wanted.empty() ? *agents.begin() : wanted;
  return name.empty() ? name : name + ".";
}

class Replayer {
 public:
  Replayer(Agent& agent, const RecordingSummary& summary, Location where)
      : agent_(agent), summary_(summary), where_(std::move(where)), uses_(summary.topics.size()) {}

  void connect(const Value& feeds, const std::string& prefix) {
    Problems problems;
    for (const auto& [input, type] : agent_.inputs()) {
      const Value* sources = feeds.find(prefix + input);
      if (sources == nullptr || type == nullptr) continue;
      for (const std::string& source : sources->texts()) {
        if (Use* use = use_of(source, *type, problems)) {
          use->inputs.push_back(input);
        } else {
          problems.add(where_, fmt::format("'{}' was not recorded, and it fed '{}'", source, input),
                       "Add it to the scenario's 'record', and run that again.");
        }
      }
    }
    for (const auto& [output, type] : agent_.outputs()) {
      // An agent's own ports are no topics: their messages are those of components' outputs.
      if (type == nullptr || !output.contains('.')) continue;
      if (Use* use = use_of(prefix + output, *type, problems)) watch(output, *use);
    }
    if (comparison_.is_empty()) {
      problems.add(where_, "the recording has none of this agent's outputs",
                   "Name the agent that ran, or one with the same names for its components.");
    }
    problems.throw_if_any();
  }

  void take(std::size_t topic, Time time, std::string_view cdr) {
    if (time > now_) {
      agent_.run_until(now_);
      comparison_.settle();
      now_ = time;
    }
    const Use& use = uses_[topic];
    if (use.output) comparison_.add(Comparison::recorded, *use.output, time, std::string(cdr));
    if (use.inputs.empty()) return;
    const auto message = use.type->create();
    read_cdr(*use.type, cdr, message.get());
    agent_.run_until(time);
    for (const std::string& input : use.inputs) agent_.push(input, *use.type, message);
  }

  Replay finish() {
    // Where a crash cut it short, the last moment may be there only in part.
    if (!summary_.complete) return comparison_.result;
    agent_.run_until(summary_.end);
    agent_.stop();
    comparison_.settle();
    return comparison_.result;
  }

  bool has_differed() const { return comparison_.result.first_difference.has_value(); }
  const Replay& result() const { return comparison_.result; }

 private:
  struct Use {
    const MessageType* type = nullptr;
    std::vector<std::string> inputs;
    std::optional<std::size_t> output;
  };

  Use* use_of(const std::string& name, const MessageType& type, Problems& problems) {
    const auto& topics = summary_.topics;
    const auto topic =
        std::ranges::find(topics, mcap::topic_name(name), &RecordingSummary::Topic::name);
    if (topic == topics.end()) return nullptr;
    if (topic->schema != ros_schema(type)) {
      problems.add(where_,
                   fmt::format("'{}' was recorded as a {} with other fields than this agent's {}",
                               name, topic->type, type.name),
                   "Replay it with the agent and the release that recorded it.");
    }
    Use& use = uses_[static_cast<std::size_t>(topic - topics.begin())];
    use.type = &type;
    return &use;
  }

  void watch(const std::string& output, Use& use) {
    use.output = comparison_.add_output(output, *use.type);
    agent_.subscribe(output, *use.type, [this, &use](const Envelope& sent) {
      std::string cdr;
      append_cdr(*use.type, sent.message.get(), cdr);
      comparison_.add(Comparison::replayed, *use.output, sent.stamp, std::move(cdr));
    });
  }

  Agent& agent_;
  const RecordingSummary& summary_;
  Location where_;
  std::vector<Use> uses_;  ///< By topic.
  Comparison comparison_;
  Time now_{};
};

}  // namespace

Replay replay(const Registry& registry, const fs::path& recording, const fs::path& agent_file,
              Settings settings, const ReplayOptions& options) {
  const Location where{recording.string()};
  RecordingSummary summary = summarise_recording(recording);
  if (fs::is_regular_file(options.record)) {
    throw InputError({options.record.string()}, "the file exists, and recording would replace it",
                     "Give --record a new name.");
  }
  const Value feeds = parse_json(summary.metadata.try_emplace("inputs", "{}").first->second, where);
  if (options.keeps_seed)
    settings.seed = parse_whole(summary.metadata["seed"]).value_or(settings.seed);
  if (settings.state.empty() && !summary.attachments.empty()) settings.state = recording;

  std::optional<Replayer> replayer;  // It outlives the agent, which publishes as it stops.
  Agent agent = Agent::load(registry, agent_file, settings);
  const std::string prefix = prefix_of(feeds, agent.inputs(), options.agent, where);
  if (!options.record.empty()) agent.record(options.record);
  replayer.emplace(agent, summary, where).connect(feeds, prefix);
  read_recording(recording, [&](std::size_t topic, Time time, std::string_view cdr) {
    if (replayer->has_differed() && options.record.empty()) return;
    settings.work.progress("Replaying", to_seconds(time) / to_seconds(summary.end + 1ms));
    replayer->take(topic, time, cdr);
  });
  settings.work.progress("Replaying", 1);
  return replayer->has_differed() && options.record.empty() ? replayer->result()
                                                            : replayer->finish();
}

}  // namespace attune
