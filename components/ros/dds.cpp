#include "dds.hpp"

#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastrtps/utils/IPLocator.h>
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>

#include "attune/error.hpp"
#include "attune/wire.hpp"

namespace attune::ros {
namespace {

namespace dds = eprosima::fastdds::dds;
namespace rtps = eprosima::fastrtps::rtps;

/// Serves every type: a sample is a std::string of CDR, which wire.hpp writes and reads.
class Encoded : public dds::TopicDataType {
 public:
  explicit Encoded(const std::string& name) {
    setName(name.c_str());
    m_typeSize = 1024;  // Only the size that buffers start with.
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }

  bool serialize(void* sample, rtps::SerializedPayload_t* payload) override {
    const std::string& bytes = *static_cast<std::string*>(sample);
    if (bytes.size() > payload->max_size) return false;
    std::memcpy(payload->data, bytes.data(), bytes.size());
    payload->length = static_cast<std::uint32_t>(bytes.size());
    payload->encapsulation = CDR_LE;
    return true;
  }
  bool deserialize(rtps::SerializedPayload_t* payload, void* sample) override {
    static_cast<std::string*>(sample)->assign(reinterpret_cast<const char*>(payload->data),
                                              payload->length);
    return true;
  }
  std::function<std::uint32_t()> getSerializedSizeProvider(void* sample) override {
    return [sample] { return static_cast<std::string*>(sample)->size(); };
  }
  void* createData() override { return new std::string(); }
  void deleteData(void* sample) override { delete static_cast<std::string*>(sample); }
  bool getKey(void* /*sample*/, rtps::InstanceHandle_t* /*key*/, bool /*md5*/) override {
    return false;
  }
};

template <class Entity>
Entity* made(Entity* entity, const std::string& what) {
  if (entity == nullptr) throw RunError("Fast DDS could not open " + what + ".");
  return entity;
}

bool is_set_to(const char* variable, std::initializer_list<std::string_view> values) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::ranges::contains(values, value);
}

/// UDP alone: shared memory works only between some versions of Fast DDS, and fails in silence.
dds::DomainParticipantQos participant_qos() {
  dds::DomainParticipantQos qos;
  qos.name("attune");
  const auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
  if (is_set_to("ROS_LOCALHOST_ONLY", {"1"}) ||
      is_set_to("ROS_AUTOMATIC_DISCOVERY_RANGE", {"LOCALHOST", "OFF"})) {
    udp->interfaceWhiteList = {"127.0.0.1"};
    udp->maxInitialPeersRange = 32;
    rtps::Locator_t loopback;
    rtps::IPLocator::setIPv4(loopback, "127.0.0.1");
    qos.wire_protocol().builtin.initialPeersList.push_back(loopback);
  }
  qos.transport().use_builtin_transports = false;
  qos.transport().user_transports.push_back(udp);
  return qos;
}

template <class Qos>
Qos endpoint_qos(const Quality& quality) {
  Qos qos;
  qos.reliability().kind =
      quality.is_reliable ? dds::RELIABLE_RELIABILITY_QOS : dds::BEST_EFFORT_RELIABILITY_QOS;
  qos.durability().kind =
      quality.is_latched ? dds::TRANSIENT_LOCAL_DURABILITY_QOS : dds::VOLATILE_DURABILITY_QOS;
  qos.history().kind = dds::KEEP_LAST_HISTORY_QOS;
  qos.history().depth = quality.depth;
  qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  return qos;
}

}  // namespace

class Participant {
 public:
  explicit Participant(int domain)
      : participant_(made(factory().create_participant(domain, participant_qos()),
                          fmt::format("the domain {}", domain))),
        publisher(made(participant_->create_publisher(dds::PUBLISHER_QOS_DEFAULT), "a publisher")),
        subscriber(
            made(participant_->create_subscriber(dds::SUBSCRIBER_QOS_DEFAULT), "a subscriber")) {}

  /// ROS 2 calls /map "rt/map", and nav_msgs/msg/Path "nav_msgs::msg::dds_::Path_".
  dds::Topic* open(const Topic& topic) {
    const std::scoped_lock lock(mutex_);
    const auto type = fmt::format("{}::msg::dds_::{}_", topic.type->package, topic.type->name);
    dds::Topic*& opened = topics_[topic.name];
    if (opened == nullptr) {
      if (participant_->find_type(type).empty())
        participant_->register_type(dds::TypeSupport(new Encoded(type)));
      opened = made(participant_->create_topic("rt" + topic.name, type, dds::TOPIC_QOS_DEFAULT),
                    topic.name);
    }
    if (opened->get_type_name() != type) {
      throw InputError({}, fmt::format("two components use {} with different types", topic.name),
                       "Give each its own topic.");
    }
    return opened;
  }

 private:
  static dds::DomainParticipantFactory& factory() {
    return *dds::DomainParticipantFactory::get_instance();
  }

  struct Leave {
    void operator()(dds::DomainParticipant* participant) const {
      participant->delete_contained_entities();
      factory().delete_participant(participant);
    }
  };

  std::unique_ptr<dds::DomainParticipant, Leave> participant_;
  std::mutex mutex_;
  std::map<std::string, dds::Topic*> topics_;

 public:
  dds::Publisher* const publisher;
  dds::Subscriber* const subscriber;
};

std::shared_ptr<Participant> Domains::join(int domain) {
  const std::scoped_lock lock(mutex_);
  auto participant = joined_[domain].lock();
  if (!participant) joined_[domain] = participant = std::make_shared<Participant>(domain);
  return participant;
}

struct Reader::State {
  std::shared_ptr<Participant> participant;
  dds::DataReader* reader = nullptr;
  std::map<rtps::GUID_t, std::uint64_t> last_numbers;  ///< By publisher.
};

Reader::Reader(std::shared_ptr<Participant> participant, const Topic& topic)
    : state_(std::make_unique<State>()) {
  state_->reader =
      made(participant->subscriber->create_datareader(
               participant->open(topic), endpoint_qos<dds::DataReaderQos>(topic.quality)),
           topic.name);
  state_->participant = std::move(participant);
}

Reader::~Reader() { state_->participant->subscriber->delete_datareader(state_->reader); }

std::optional<std::string> Reader::take(std::size_t& lost) {
  std::string bytes;
  dds::SampleInfo info;
  while (state_->reader->take_next_sample(&bytes, &info) == ReturnCode_t::RETCODE_OK) {
    if (!info.valid_data) continue;
    // A gap in a publisher's numbers shows what the network lost and what our queue did.
    const std::uint64_t number = info.sample_identity.sequence_number().to64long();
    std::uint64_t& last = state_->last_numbers[info.sample_identity.writer_guid()];
    if (last != 0 && number > last) lost += number - last - 1;
    last = number;
    return bytes;
  }
  return std::nullopt;
}

struct Writer::State {
  std::shared_ptr<Participant> participant;
  dds::DataWriter* writer = nullptr;
};

Writer::Writer(std::shared_ptr<Participant> participant, const Topic& topic)
    : state_(std::make_unique<State>()) {
  auto qos = endpoint_qos<dds::DataWriterQos>(topic.quality);
  // A lost message is noticed at the next heartbeat, and the default is 3 s.
  qos.reliable_writer_qos().times.heartbeatPeriod = {0, 50'000'000};
  state_->writer =
      made(participant->publisher->create_datawriter(participant->open(topic), qos), topic.name);
  state_->participant = std::move(participant);
}

Writer::~Writer() {
  state_->writer->wait_for_acknowledgments({0, 200'000'000});
  state_->participant->publisher->delete_datawriter(state_->writer);
}

void Writer::write(const MessageType& type, const void* message) {
  std::string bytes;
  append_cdr(type, message, bytes);
  bytes.resize((bytes.size() + 3) / 4 * 4);  // RTPS sends whole words.
  state_->writer->write(&bytes);
}

bool Writer::has_subscriber() const {
  dds::PublicationMatchedStatus status;
  state_->writer->get_publication_matched_status(status);
  return status.current_count > 0;
}

}  // namespace attune::ros
