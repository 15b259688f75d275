#include "attune/wire.hpp"

#include <array>
#include <cmath>

#include "attune/random.hpp"
#include "support/support.hpp"
#include "toys.hpp"

namespace attune::test {
namespace {

ATTUNE_CHOICE(Haste, calm, hurried);

struct Assortment {
  bool flag = false;
  std::int8_t small = 0;
  std::uint64_t large = 0;
  std::array<float, 3> corner{};
  Haste mood = Haste::calm;
  Time when{};
  std::vector<Note> notes;
  std::vector<double> numbers;
  ATTUNE_MESSAGE(Assortment, flag, small, large, corner, mood, when, notes, numbers)
};

Assortment draw(Random& random) {
  Assortment all{random.chance(0.5),
                 static_cast<std::int8_t>(random()),
                 random(),
                 {static_cast<float>(random.normal()), 1e-30F, -0.1F},
                 random.chance(0.5) ? Haste::calm : Haste::hurried,
                 from_seconds(random.uniform(-1e5, 1e5))};
  for (std::size_t i = random.index(4); i > 0; --i) {
    all.notes.push_back({std::string(random.index(9), '"') + "é"});
    all.numbers.push_back(std::exp(random.normal(0, 50)));
  }
  return all;
}

const MessageType& type() { return message_type<Assortment>(); }

std::string cdr_of(const Assortment& message) {
  std::string bytes;
  append_cdr(type(), &message, bytes);
  return bytes;
}

TEST_CASE("Any message comes back whole from CDR and from JSON") {
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Assortment sent = draw(random);
    Assortment from_cdr;
    Assortment from_json;
    read_cdr(type(), cdr_of(sent), &from_cdr);
    read_json(type(), parse_json(to_json(sent), {}), &from_json);
    REQUIRE(cdr_of(from_cdr) == cdr_of(sent));
    REQUIRE(cdr_of(from_json) == cdr_of(sent));
  }
}

TEST_CASE("CDR that is cut short or claims too much is refused") {
  Random random(2);
  std::string bytes = cdr_of(draw(random));
  Assortment message;
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    REQUIRE_THROWS_AS(read_cdr(type(), bytes.substr(0, length), &message), InputError);
  }
  bytes = cdr_of({});
  bytes.replace(bytes.size() - 4, 4, 4, '\xff');
  CHECK_THROWS_WITH(read_cdr(type(), bytes, &message),
                    "'numbers' claims 4294967295 items. Send the whole message.");
}

TEST_CASE("JSON that does not fit a message is refused") {
  const char* json = GENERATE(
      R"({"small": 128})", R"({"small": 1.5})", R"({"flag": 1})", R"({"large": -1})",
      R"({"corner": [1, 2]})", R"({"mood": "sad"})", R"({"when": null})", R"({"notes": {}})",
      R"({"notes": [{"text": 1}]})", R"({"numbers": ["1"]})", R"({"nubmers": []})", "[]");
  Assortment message;
  CHECK_THROWS_AS(read_json(type(), parse_json(json, {}), &message), InputError);
}

}  // namespace
}  // namespace attune::test
