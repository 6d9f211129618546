// Matches between pilots: each seed in every rotation of the seats. In games that are flown alone
// the pilots fly the same seed side by side, and the higher score wins.
#pragma once

#include <span>

#include "common/match/match.hpp"

namespace arena {

inline constexpr int kMostSideBySide = 8;

struct Series {
  const GameInfo* game = nullptr;
  std::string course;
  std::vector<std::uint64_t> seeds;
  std::function<void()> check_in;  // called often during play; may throw, to give up

  // Throws if the game can't seat so many.
  int rotations(int pilots) const;
};

struct SeriesResult {
  // [match][pilot]. Match m is seed m / rotations, with pilot (s + m) modulo rotations in seat s.
  std::vector<std::vector<float>> scores;
  std::uint64_t state_hash = 0;

  // 1 for a win; those who tie for first share it.
  double points(int match, int pilot) const;
  double total_points(int pilot) const;
};

// Seat s has `seated[s]` in a world for each seed.
MatchSpec seated_match(const GameInfo& game, const std::string& course,
                       std::span<const Pilot* const> seated, std::span<const std::uint64_t> seeds);

SeriesResult play_series(const Series& series, std::span<const Pilot* const> pilots);

}  // namespace arena
