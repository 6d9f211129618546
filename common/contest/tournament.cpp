#include "common/contest/tournament.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace arena {
namespace {

constexpr int kMostSeriesPerTie = 3;

// Returns the first one's lead in points.
double play(const Meet& meet, int first, int second, std::vector<Placing>& placings) {
  const auto [points, matches] = meet(first, second);
  placings[first].points += points;
  placings[second].points += matches - points;
  placings[first].matches += matches;
  placings[second].matches += matches;
  return 2 * points - matches;
}

}  // namespace

std::vector<Placing> round_robin(int field, const Meet& meet) {
  std::vector<Placing> placings(field);
  for (int first = 0; first < field; ++first) {
    for (int second = first + 1; second < field; ++second) play(meet, first, second, placings);
  }
  for (Placing& each : placings) {
    each.place = 1 + static_cast<int>(std::ranges::count_if(placings, [&](const Placing& other) {
                   return other.points > each.points;
                 }));
  }
  return placings;
}

std::vector<Placing> knockout(int field, const Meet& meet) {
  std::vector<Placing> placings(field, {.place = 1});
  // A winner takes the better of the two lines of the bracket.
  std::vector<int> lines(field);
  std::iota(lines.begin(), lines.end(), 0);
  for (int size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(field))); size > 1;
       size /= 2) {
    for (int low = size / 2; low < std::min(size, field); ++low) {
      const int high = size - 1 - low;
      const auto [stronger, weaker] = std::minmax({lines[high], lines[low]});
      double lead = 0;
      for (int series = 0; series < kMostSeriesPerTie && lead == 0; ++series) {
        lead = play(meet, stronger, weaker, placings);
      }
      lines[high] = lead >= 0 ? stronger : weaker;
      placings[lead >= 0 ? weaker : stronger].place = size / 2 + 1;
    }
  }
  return placings;
}

}  // namespace arena
