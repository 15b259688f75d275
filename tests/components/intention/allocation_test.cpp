#include <cstdlib>
#include <new>

#include "gestures.hpp"
#include "support/support.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace attune::test {

TEST_CASE("A steady step allocates nothing") {
  const std::size_t at_start = allocations;
  Forks forks = trained({.bank = 256, .layers = 2, .discoverers = 2, .recall = 10s, .mismatch = 0});
  REQUIRE(allocations > at_start + 1000);  // The count does see inside the library.
  const Series stream = joined(gestures(30));
  forks.step(0, stream.sample(0));
  double time = 0;
  const std::size_t before = allocations;
  play(forks, stream, time);
  forks.begin();
  play(forks, stream, time);
  const std::size_t made = allocations - before;
  CHECK(made == 0);
}

}  // namespace attune::test
