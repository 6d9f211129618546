#include "common/wire/sight.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "tests/wire/random_scene.hpp"

namespace arena::test {
namespace {

TEST(Ranking, AgreesWithAStableSort) {
  Random random(1, Purpose::start);
  for (const int ships : {1, 5, 20, 300}) {
    const Sight sight{random_scene(random, ships)};
    std::vector<int> sorted(ships);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, std::greater(),
                             [&](int ship) { return sight.columns[Scene::kScore][ship]; });
    const std::vector<ShipStanding> leaders = sight.leaders(20);
    ASSERT_EQ(leaders.size(), std::min(ships, 20));
    for (int place = 0; place < ships; ++place) {
      EXPECT_EQ(sight.standing(sorted[place])->rank, place + 1);
      EXPECT_TRUE(place >= 20 || leaders[place] == sight.standing(sorted[place]));
    }
  }
}

}  // namespace
}  // namespace arena::test
