#include "client/viewer/model/ranking.hpp"

#include <algorithm>
#include <ranges>

namespace arena::viewer {
namespace {

auto every_ship(std::span<const std::int32_t> scores) {
  return std::views::iota(0, static_cast<int>(scores.size()));
}

bool ahead(std::span<const std::int32_t> scores, int ship, int rival) {
  return scores[ship] != scores[rival] ? scores[ship] > scores[rival] : ship < rival;
}

}  // namespace

std::vector<int> leaders(std::span<const std::int32_t> scores, int count) {
  std::vector<int> best(std::clamp(count, 0, static_cast<int>(scores.size())));
  std::ranges::partial_sort_copy(every_ship(scores), best, [scores](int ship, int rival) {
    return ahead(scores, ship, rival);
  });
  return best;
}

int rank_of(std::span<const std::int32_t> scores, int ship) {
  return 1 + static_cast<int>(std::ranges::count_if(
                 every_ship(scores), [&](int rival) { return ahead(scores, rival, ship); }));
}

}  // namespace arena::viewer
