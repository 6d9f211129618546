// Compares what a spectator decoded with the scene that the server had.
#pragma once

#include <gtest/gtest.h>

#include <numeric>

#include "common/wire/sight.hpp"

namespace arena::test {

// The edges belong to the next tile or cell.
inline bool lies_in(Point at, Region region) {
  return at.x >= region.low.x && at.x < region.high.x && at.y >= region.low.y &&
         at.y < region.high.y;
}

inline testing::AssertionResult is_true_to(const Sight& sight, const Scene& truth) {
  if (!sight.part) return testing::AssertionResult(sight == truth) << "a whole scene differs";
  if (sight.tick != truth.tick || sight.all_ships() != truth.ships() ||
      sight.targets != truth.targets || sight.arrivals != truth.arrivals) {
    return testing::AssertionFailure() << "the header differs";
  }
  for (int row = 0; row < sight.ships(); ++row) {
    const auto same = [row, ship = sight.id(row)](const auto& seen, const auto& real) {
      return seen[row] == real[ship];
    };
    if (!std::ranges::equal(sight.columns, truth.columns, same) ||
        !std::ranges::equal(sight.dials, truth.dials, same)) {
      return testing::AssertionFailure() << "ship " << sight.id(row) << " differs";
    }
  }
  const Region detail = sight.part->detail.value_or(Region());
  for (int ship = 0; ship < truth.ships(); ++ship) {
    if (lies_in(truth.position(ship), detail) && !sight.row(ship)) {
      return testing::AssertionFailure() << "ship " << ship << " is missing";
    }
  }
  const auto in_detail = [&](const Scene::Prop& prop) {
    return lies_in(to_pixels(prop.x, prop.y), detail);
  };
  for (const Scene::Prop& prop : truth.props) {
    if (in_detail(prop) && std::ranges::count(sight.props, prop) == 0) {
      return testing::AssertionFailure() << "prop " << prop.id << " is missing";
    }
  }
  const std::vector<std::uint32_t>& counts = sight.part->survey->density.counts;
  const std::uint32_t surveyed = std::reduce(counts.begin(), counts.end());
  return testing::AssertionResult(std::cmp_equal(surveyed, truth.ships()))
         << "the survey leaves out ships";
}

}  // namespace arena::test
