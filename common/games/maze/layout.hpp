// Where a maze's walls, start and exit are, and the shortest way out from every block.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace arena::maze {

inline constexpr int kMostDrawnBlocks = 200;  // across and down

// Blocks are numbered row after row. The outermost ones are all walls.
struct Layout {
  static constexpr int kCutOff = -1;

  // Sets `steps` and `waypoints`.
  void solve();

  int columns = 0;
  int rows = 0;
  std::vector<std::uint8_t> solid;
  int start = 0;
  int exit = 0;
  std::vector<int> steps;      // to the exit, or kCutOff
  std::vector<int> waypoints;  // where the way out next turns
};

// Corridors that join `across` by `down` rooms, with one way between any two.
Layout generate_layout(std::uint64_t seed, int across, int down);

// Throws with the line and column of what is wrong.
Layout read_layout(std::string_view drawing);

}  // namespace arena::maze
