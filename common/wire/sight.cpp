#include "common/wire/sight.hpp"

#include <ranges>

namespace arena {

std::optional<int> Sight::row(int ship) const {
  if (!part) return ship;
  const auto found = std::ranges::lower_bound(part->ids, ship);
  if (found == part->ids.end() || *found != ship) return std::nullopt;
  return static_cast<int>(found - part->ids.begin());
}

std::int32_t Sight::status(int ship) const {
  const std::optional<int> at = row(ship);
  return at ? columns[kStatus][*at] : 0;
}

int Sight::learning() const {
  return part ? part->survey->learning : count_learning(*this);
}

std::vector<ShipStanding> Sight::leaders(int count) const {
  if (!part) return find_leaders(*this, count);
  std::vector<ShipStanding> best = part->survey->leaders;
  best.resize(std::clamp(count, 0, static_cast<int>(best.size())));
  return best;
}

std::optional<ShipStanding> Sight::standing(int ship) const {
  const std::optional<int> at = row(ship);
  if (!at || (part && part->rank == 0)) return std::nullopt;
  const std::vector<std::int32_t>& scores = columns[kScore];
  ShipStanding result{ship, scores[*at], columns[kStatus][*at], part ? part->rank : 1};
  for (int rival = 0; !part && rival < ships(); ++rival) {
    if (ranking_key(scores[rival], rival) < ranking_key(result.score, ship)) ++result.rank;
  }
  return result;
}

std::vector<ShipStanding> find_leaders(const Scene& scene, int count) {
  const std::vector<std::int32_t>& scores = scene.columns[Scene::kScore];
  std::vector<int> best(std::clamp(count, 0, scene.ships()));
  const auto key = [&scores](int ship) { return ranking_key(scores[ship], ship); };
  std::ranges::partial_sort_copy(std::views::iota(0, scene.ships()), best, {}, key, key);
  std::vector<ShipStanding> leaders;
  leaders.reserve(best.size());
  for (int rank = 0; const int ship : best) {
    leaders.push_back({ship, scores[ship], scene.columns[Scene::kStatus][ship], ++rank});
  }
  return leaders;
}

int count_learning(const Scene& scene) {
  return static_cast<int>(
      std::ranges::count_if(scene.columns[Scene::kStatus],
                            [](std::int32_t status) { return (status & Scene::kLearning) != 0; }));
}

}  // namespace arena
