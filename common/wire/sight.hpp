// A scene as one spectator has it: whole, or in a large arena only the ships in view and a summary
// of the rest.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "common/sim/scene.hpp"

namespace arena {

// In pixels.
struct Region {
  Point low;
  Point high;
  bool operator==(const Region&) const = default;
};

// How many ships are in each cell of a grid. A ship beyond the arena's edge counts as on it.
struct Density {
  Point corner;
  float cell_size = 0;
  int columns = 0;
  int rows = 0;
  std::vector<std::uint32_t> counts;  // row by row

  Region region() const {
    return {corner,
            corner + Point{static_cast<float>(columns), static_cast<float>(rows)} * cell_size};
  }
};

struct ShipStanding {
  int ship = 0;
  std::int32_t score = 0;
  std::int32_t status = 0;
  int rank = 0;  // 1 for the leader. Of equal scores the lower id comes first
  bool operator==(const ShipStanding&) const = default;
};

// The whole arena, as it was at most a second ago.
struct Survey {
  static constexpr int kLeaders = 40;

  Density density;
  std::vector<ShipStanding> leaders;
  int learning = 0;
};

// The members of Scene go by row, which is a ship's id only if the scene is whole.
struct Sight : Scene {
  struct Part {
    int ships = 0;                           // in the arena
    std::vector<int> ids;                    // of the rows, rising
    std::optional<Region> detail;            // every ship in here has a row
    std::shared_ptr<const Density> density;  // of the view, if it has no detail
    std::shared_ptr<const Survey> survey;
    int rank = 0;  // of the followed ship, as of the survey
  };

  int all_ships() const { return part ? part->ships : ships(); }
  int id(int row) const { return part ? part->ids[row] : row; }
  std::optional<int> row(int ship) const;

  // 0 for a ship that it has no word of.
  std::int32_t status(int ship) const;
  int learning() const;
  // Best first.
  std::vector<ShipStanding> leaders(int count) const;
  // In a part, only the followed ship has one.
  std::optional<ShipStanding> standing(int ship) const;

  std::optional<Part> part;
};

// Sorts as ships rank.
inline std::uint64_t ranking_key(std::int32_t score, int ship) {
  return (static_cast<std::uint64_t>(INT32_MAX - std::int64_t{score}) << 32) |
         static_cast<std::uint32_t>(ship);
}

// Of a whole scene, without sorting all its ships.
std::vector<ShipStanding> find_leaders(const Scene& scene, int count);
int count_learning(const Scene& scene);

}  // namespace arena
