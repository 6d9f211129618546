#include "common/contest/series.hpp"

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/match/threads.hpp"

namespace arena {

int Series::rotations(int pilots) const {
  const bool alone = game->most_seats == 1;
  const int most = alone ? kMostSideBySide : game->most_seats;
  if (pilots < 2 || pilots > most) {
    throw Error("a match of {} takes {} pilots, not {}", game->name,
                most == 2 ? "2" : fmt::format("2 to {}", most), pilots);
  }
  return alone ? 1 : pilots;
}

double SeriesResult::points(int match, int pilot) const {
  const float best = std::ranges::max(scores[match]);
  return scores[match][pilot] == best
             ? 1.0 / static_cast<double>(std::ranges::count(scores[match], best))
             : 0;
}

double SeriesResult::total_points(int pilot) const {
  double total = 0;
  for (int match = 0; match < std::ssize(scores); ++match) total += points(match, pilot);
  return total;
}

MatchSpec seated_match(const GameInfo& game, const std::string& course,
                       std::span<const Pilot* const> seated, std::span<const std::uint64_t> seeds) {
  MatchSpec spec{&game, course};
  for (const Pilot* pilot : seated) {
    spec.squads.push_back(
        fixed_squad(static_cast<int>(seeds.size()), {{pilot->design, pilot->weights}}));
    if (spec.worlds.empty() || game.most_seats == 1) {
      spec.worlds.insert(spec.worlds.end(), seeds.begin(), seeds.end());
    }
  }
  return spec;
}

SeriesResult play_series(const Series& series, std::span<const Pilot* const> pilots) {
  const int seats = static_cast<int>(pilots.size());
  const int rotations = series.rotations(seats);
  const int seeds = static_cast<int>(series.seeds.size());
  const int seeds_per_batch = kBatchShips / seats;
  const int batches = (seeds + seeds_per_batch - 1) / seeds_per_batch * rotations;
  SeriesResult result{std::vector(seeds * rotations, std::vector<float>(seats))};
  std::vector<std::uint64_t> hashes(batches);
  for_each_parallel(batches, [&](int batch) {
    const int rotation = batch % rotations;
    const int first = batch / rotations * seeds_per_batch;
    const int worlds = std::min(seeds_per_batch, seeds - first);
    std::vector<const Pilot*> seated(pilots.begin(), pilots.end());
    std::ranges::rotate(seated, seated.begin() + rotation);
    Match match(seated_match(*series.game, series.course, seated,
                             std::span(series.seeds).subspan(first, worlds)));
    const Tick end = series.game->episode_ticks;
    while (match.tick() < end && !match.game().over()) {
      if (series.check_in) series.check_in();
      match.play_out(std::min(match.tick() + series.game->ticks_per_second, end));
    }
    for (int ship = 0; ship < match.ships(); ++ship) {
      result.scores[(first + ship % worlds) * rotations + rotation]
                   [(ship / worlds + rotation) % seats] = match.game().outcome(ship).score;
    }
    hashes[batch] = match.hash();
  });
  Hasher hasher;
  hasher.add_all(hashes);
  result.state_hash = hasher.value();
  return result;
}

}  // namespace arena
