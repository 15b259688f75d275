#include "attune/files.hpp"
#include "attune/formats/series.hpp"
#include "attune/formats/table.hpp"
#include "support/support.hpp"

namespace attune::test {
namespace {

TEST_CASE("A column of remarks is no channel but one of misspelt numbers is refused") {
  const Scratch scratch;
  const auto all =
      read_series(scratch.write("a.csv", "sequence,Remarks,x,who\na,take 2,1,Zoë\na,,2,Zoë\n"));
  REQUIRE(all.size() == 1);
  CHECK(all[0].channel_names == std::vector<std::string>{"x"});
  CHECK(all[0].values.size() == 2);

  const std::string cell = GENERATE("1.5 m", "−1", "#DIV/0!");
  CHECK_THROWS_WITH(read_series(scratch.write("b.csv", "sequence,x,y\na,1," + cell + "\n")),
                    has("b.csv:2: '" + cell + "' in the column 'y' is not a number"));
}

TEST_CASE("A table's line past the limit is refused") {
  const Scratch scratch;
  const std::string commas(megabyte + 1, ',');
  CHECK_THROWS_WITH(Table(scratch.write("a.csv", "x\n" + commas), {"x"}),
                    has("a.csv:2: the line is longer than the limit of 1 MB"));
  CHECK_THROWS_WITH(Table(scratch.write("a.csv", commas), {"x"}),
                    has("a.csv:1: the line is longer"));
}

}  // namespace
}  // namespace attune::test
