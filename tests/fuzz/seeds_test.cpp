#include "attune/files.hpp"
#include "support/support.hpp"
#include "targets.hpp"

namespace attune::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("Each seed is taken by a parser and no finding of the fuzzer does harm") {
  const Scratch scratch;
  const fs::path before = fs::current_path();
  fs::current_path(scratch / "");
  for (const auto& [name, target] : fuzz::targets()) {
    for (const fs::path& seed : fs::directory_iterator(source("tests/fuzz/seeds") / name)) {
      INFO(seed.string());
      const bool is_finding = seed.filename().string().starts_with("found-");
      CHECK(target(read_bytes(seed, megabyte)) >= (is_finding ? 0 : 1));
    }
  }
  fs::current_path(before);
}

}  // namespace
}  // namespace attune::test
