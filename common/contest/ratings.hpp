// Bradley-Terry ratings, fitted to all results at once: frozen pilots don't change, so the order of
// their matches must not matter.
#pragma once

#include <span>
#include <vector>

namespace arena {

// The matches between two players, from the first one's side.
struct Tally {
  // Takes the points from the `games` matches of one seed. They share their luck, so the seed is
  // the unit of uncertainty.
  void add_seed(double seed_points, int games);
  void add(const Tally& other);
  Tally reversed() const;

  double seeds = 0;
  double matches = 0;
  double points = 0;
  double squares = 0;  // of each seed's points
};

struct Rivalry {
  int first;
  int second;
  Tally tally;
};

// In Elo points. The 95% interval takes the other players' ratings as given.
struct Rating {
  double value = 0;
  double low = 0;
  double high = 0;
  double matches = 0;

  double margin() const { return high - value > value - low ? high - value : value - low; }
};

// The chance that a player `lead` Elo points ahead wins.
double win_chance(double lead);

// The ratings average 0. `prior` is the number of imagined draws that each player has had with an
// average one, which keeps an unbeaten player finite.
std::vector<Rating> fit_ratings(int players, std::span<const Rivalry> pairings, double prior);

// One player's rating, from each opponent's and the tally against it.
Rating rate_against(std::vector<std::pair<double, Tally>> opponents, double prior);

}  // namespace arena
