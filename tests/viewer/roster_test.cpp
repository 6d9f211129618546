#include "client/viewer/model/roster.hpp"

#include <gtest/gtest.h>

namespace arena::viewer {
namespace {

const Stage kBefore{.squads = {{2}, {3, "gone"}, {2, "stays"}, {1, "Ada", "", 7}}};
const Stage kAfter{.squads = {{2}, {2, "stays"}, {1, "Ada", "", 7}}};

TEST(Roster, FindsAShipAfterTheSquadBeforeItHasLeft) {
  EXPECT_EQ(same_ship(kBefore, 1, kAfter), 1);
  EXPECT_EQ(same_ship(kBefore, 6, kAfter), 3);
  EXPECT_EQ(same_ship(kBefore, 7, kAfter), 4);
  EXPECT_EQ(same_ship(kBefore, 7, {.squads = {{7}}}), std::nullopt);
}

TEST(Roster, OnlyTheDriverHasAShip) {
  EXPECT_EQ(ship_driven_by(kAfter, 7), 4);
  EXPECT_EQ(ship_driven_by(kAfter, 8), std::nullopt);
  EXPECT_EQ(ship_driven_by(kAfter, 0), std::nullopt);
}

}  // namespace
}  // namespace arena::viewer
