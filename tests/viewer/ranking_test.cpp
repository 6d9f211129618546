#include "client/viewer/model/ranking.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "client/viewer/model/dice.hpp"

namespace arena::viewer {
namespace {

TEST(Ranking, AgreesWithAStableSort) {
  Dice dice(1);
  for (const int ships : {1, 5, 20, 300}) {
    std::vector<std::int32_t> scores(ships);
    for (auto& score : scores) score = static_cast<int>(dice.between(-5, 15));
    std::vector<int> sorted(ships);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, std::greater(), [&](int ship) { return scores[ship]; });
    for (int place = 0; place < ships; ++place)
      EXPECT_EQ(rank_of(scores, sorted[place]), place + 1);
    sorted.resize(std::min(ships, 20));
    EXPECT_EQ(leaders(scores, 20), sorted);
  }
}

}  // namespace
}  // namespace arena::viewer
