#include "attune/program.hpp"

#include <csignal>

#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("A program gets its arguments as they are and gives its output and status") {
  const MemoryFile output;
  const MemoryFile errors;
  Program program({"sh", "-c", R"(cat; printf %s "$0"; printf oops >&2; exit 3)", "$(a) 'b' *"},
                  {&output, &errors});
  CHECK(program.wait() == 3);
  CHECK(program.status() == 3);
  CHECK(read_bytes(output.path(), megabyte) == "$(a) 'b' *");
  CHECK(read_bytes(errors.path(), megabyte) == "oops");
  CHECK(Program({"sh", "-c", "kill -TERM $$"}, {}).wait() == 128 + SIGTERM);
  CHECK_THROWS_WITH(Program({"attune-lacks-this"}, {}), has("cannot start attune-lacks-this"));
}

TEST_CASE("A program that still runs is ended with its owner") {
  const MemoryFile output;
  std::string id;
  {
    Program sleeper({"sh", "-c", "printf $$; exec sleep 600"}, {&output});
    while (id.empty()) id = read_bytes(output.path(), megabyte);
    CHECK_FALSE(sleeper.status());
    CHECK(std::filesystem::exists("/proc/" + id));
  }
  CHECK_FALSE(std::filesystem::exists("/proc/" + id));
}

}  // namespace
}  // namespace attune::test
