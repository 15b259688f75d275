#include "attune/files.hpp"
#include "attune/formats/series.hpp"
#include "attune/formats/situations.hpp"
#include "attune/formats/table.hpp"
#include "attune/random.hpp"
#include "attune/text.hpp"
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

TEST_CASE("Row numbers and blank columns and remarks are not among a table's numbers") {
  const Table table(
      Scratch().write("a.csv", ",Face ID,x,blank,lost,note\n0,1,2,,NaN,NA\n1,1,3,,NaN,- again\n"),
      {"x"});
  CHECK(table.columns_of_numbers({"face_id"}) == std::vector<std::size_t>{2, 4});
}

TEST_CASE("A column is found however its caller spells it") {
  CHECK(Table(Scratch().write("a.csv", "x,left arm\n"), {"Left-Arm"}).column("Left-Arm") == 1);
}

TEST_CASE("A label is one label however its accents are encoded") {
  const auto all =
      read_series(Scratch().write("a.csv", "sequence,label,x\na,cafe\u0301,1\na,caf\u00e9,2\n"));
  REQUIRE(all.at(0).stretches.size() == 1);
  CHECK(all[0].stretches[0].label == "cafe\u0301");
}

TEST_CASE("A percept is one percept however its accents are encoded") {
  const std::string line = R"({"utterance": "hot", "percepts": ["cafe\u0301", "caf\u00e9"]})";
  std::vector<Percept> percepts;
  read_situations(Scratch().write("a.jsonl", line),
                  [&](const Situation& situation, int) { percepts = situation.percepts; });
  REQUIRE(percepts.size() == 2);
  CHECK(percepts[0].name == percepts[1].name);
}

TEST_CASE("Any text comes back from a line of CSV") {
  const std::vector<std::string> pieces{",", ";", "\"", "\t", "\r", "\n", " ", "é", "1", "'"};
  Random random(1);
  std::vector<std::vector<std::string>> rows(500, {"a", "", ""});
  std::string text = "x,y,z\n";
  for (auto& row : rows) {
    for (std::size_t i = random.index(9); i > 0; --i)
      row[random.index(row.size())] += pieces[random.index(pieces.size())];
    text += csv_line(row);
  }
  const Table table(Scratch().write("a.csv", text), {"x"});
  REQUIRE(table.rows().size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) REQUIRE(table.rows()[i].cells == rows[i]);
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
