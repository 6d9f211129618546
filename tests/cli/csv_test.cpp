#include "client/cli/csv.hpp"

#include "proto/league.pb.h"
#include "tests/support/errors.hpp"

namespace arena::cli {
namespace {

TEST(Roster, GivesTheSameNamesHoweverItWasSaved) {
  for (const char* text :
       {"name\nAda Ash\nZoë O'Neil\n", "Ada Ash\n\nZoë O'Neil",
        "\xEF\xBB\xBF"
        "Email,NAME\r\na@x,\"Ada Ash\"\r\n,,\r\nz@x, Zoë  O'Neil \r\n",
        "Class 4b;;\rLast name;First name;Mark\rAsh;Ada;1,5\rO'Neil;Zoë;2\r",
        "sep=;\nid;Full_Name\n1;Ada\xC2\xA0"
        "Ash\n2;Zoë O'Neil\n",
        "Name\tSurname\tNote\nAda\tAsh\t\"two\nlines, \"\"quoted\"\"\"\nZoë\tO'Neil\n"}) {
    EXPECT_THAT(read_roster(text, ""), testing::ElementsAre("Ada Ash", "Zoë O'Neil")) << text;
  }
  EXPECT_THAT(read_roster("name,nick\n\"Ash, Ada\",ace\n", ""), testing::ElementsAre("Ash, Ada"));
  EXPECT_THAT(read_roster("name,nick\nAda,ace\n", "Nick"), testing::ElementsAre("ace"));
}

TEST(Roster, NamesWhatIsAmbiguous) {
  EXPECT_REFUSED(read_roster("name\nAda\n\nada\n", ""), "lines 2 and 4");
  EXPECT_REFUSED(read_roster("name,mail\n,a@x\n", ""), "line 2 has no name");
  EXPECT_REFUSED(read_roster("name\nAsh, Ada\n", ""), "line 2 has more columns");
  EXPECT_REFUSED(read_roster("a,b\n1,2\n", ""), "--column");
  EXPECT_REFUSED(read_roster("name\nZo\xEB\n", ""), "line 2 is not UTF-8");
  EXPECT_REFUSED(read_roster("name\n\"Ada\n", ""), "never closed");
  EXPECT_REFUSED(read_roster("name\n", ""), "no names");
}

TEST(Csv, KeepsTextAsTextAndNumbersAsNumbers) {
  proto::Table table;
  proto::Table::Row& row = *table.add_rows();
  for (const char* text : {"=1+1", "a,\"b\"", "\x1b[2J"}) {
    table.add_columns("c");
    row.add_cells()->set_text(text);
  }
  table.add_columns("n");
  row.add_cells()->set_number(-2.5);
  EXPECT_EQ(to_csv(table), "c,c,c,n\n'=1+1,\"a,\"\"b\"\"\",?[2J,-2.5\n");
}

}  // namespace
}  // namespace arena::cli
