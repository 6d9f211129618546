#include "client/viewer/model/standings.hpp"

#include <gmock/gmock.h>

#include "proto/league.pb.h"

namespace arena::viewer {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Standings, FindsColumnsByNameAndRepairsBadRows) {
  proto::Table table;
  for (const char* column : {"high", "later", "name", "rating", "low", "matches"})
    table.add_columns(column);
  const auto add = [&table](const char* name, const std::vector<double>& numbers) {
    proto::Table::Row& row = *table.add_rows();
    for (const double number : numbers) row.add_cells()->set_number(number);
    row.mutable_cells(2)->set_text(name);
  };
  add("ada", {1550, 9, 0, 1500, 1460, 12});
  add("b\x1bo", {-5, 9, 0, NAN, 7});
  table.add_rows();
  EXPECT_THAT(read_standings(table),
              ElementsAre(FieldsAre("ada", "", 1500, 1460, 1550, 12),
                          FieldsAre("b?o", "", 0, 0, 0, 0), FieldsAre("", "", 0, 0, 0, 0)));
}

}  // namespace
}  // namespace arena::viewer
