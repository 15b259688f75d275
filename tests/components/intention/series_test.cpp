#include "attune/formats/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/support.hpp"

namespace attune::test {
namespace {

/// Each series as "id labels times values".
std::string read(const std::string& name, const std::string& content) {
  const Scratch scratch;
  std::string text;
  for (const Series& series : read_series(scratch.write(name, content))) {
    text += series.id;
    for (const auto& [label, first] : series.stretches) text += fmt::format(" {}@{}", label, first);
    text += fmt::format(" [{}] [{}];", fmt::join(series.times, " "), fmt::join(series.values, " "));
  }
  return text;
}

TEST_CASE("Ts files are read with or without labels and times") {
  CHECK(read("a.ts", "# Note\r\n@classLabel true Up down\r\n@DATA\r\n1,2:3,?:Up\r\n\r\n5:6:down") ==
        "1 Up@0 [] [1 3 2 nan];2 down@0 [] [5 6];");
  CHECK(read("a.ts", "@classLabel false\n@data\n1,2:3,4\n") == "1 [] [1 3 2 4];");
  CHECK(read("a.ts", "@timeStamps true\n@data\n(0,1),(0.5,2):(0,3),(1,4)\n") ==
        "1 [0 0.5 1] [1 3 2 nan nan 4];");
}

TEST_CASE("UCR files lose their padding and keep their gaps") {
  CHECK(read("a.tsv", "1\t1\tNaN\t3\n\"-1\"\t\"4\"\tNaN\tNaN\n") ==
        "1 1@0 [] [1 nan 3];2 -1@0 [] [4];");
}

TEST_CASE("CSV series may interleave and change their label") {
  CHECK(read("a.csv", "Sequence;x;Time;label\na;1,5;0;\nb;7;0;up\na;;0,1;up\n") ==
        "a @0 up@1 [0 0.1] [1.5 nan];b up@0 [0] [7];");
}

TEST_CASE("A CSV label on the first row alone is the whole sequence's") {
  CHECK(read("a.tsv", "\tsequence\tlabel\tx\n0\ta\tup\t1\n1\ta\t\t2\n") == "a up@0 [] [1 2];");
}

TEST_CASE("Bad series are refused with file and line") {
  const std::vector<std::array<std::string, 3>> cases{
      {"a.ts", "@data\n1,2:3,4\n1,2\n", "a.ts:3: the series has 1 channels, not 2"},
      {"a.ts", "@data\n1,2:3\n", "a.ts:2: channel 2 has 1 values, and the first 2"},
      {"a.ts", "@data\n1,x\n", "a.ts:2: 'x' is not a number"},
      {"a.ts", "@equalLength true\n@data\n1,2\n1\n", "a.ts:4: the series has 1 samples, not 2"},
      {"a.ts", "@classLabel true a\n@data\n1:b\n", "a.ts:3: 'b' is not one of the header's labels"},
      {"a.ts", "1,2\n", "a.ts:1: this line comes before @data"},
      {"a.ts", "@data\n", "holds no series"},
      {"a.tsv", "1\t2\t3\n1\t2\n", "a.tsv:2: the row has 1 values, and the first 2"},
      {"a.tsv", "1\t2\tinf\n", "a.tsv:1: 'inf' is not a number"},
      {"a.tsv", "1\tNaN\n", "a.tsv:1: this series has no values"},
      {"a.csv", "sequence,x\na,1\na,1,2\n", "a.csv:3: the row has 3 fields"},
      {"a.csv", "sequence,x\na,1\na,one\n", "a.csv:3: 'one' in the column 'x' is not a number"},
      {"a.csv", "sequence,time,x\na,1,1\na,1,2\n", "a.csv:3: the time 1 does not follow 1"},
      {"a.csv", "sequence,label\na,up\n", "names no channel"}};
  for (const auto& [name, content, words] : cases)
    CHECK_THROWS_WITH(read(name, content), has(words));
}

}  // namespace
}  // namespace attune::test
