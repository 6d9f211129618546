// Who leads an arena, without sorting all its ships. Of equal scores the lower id comes first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace arena::viewer {

// The best `count` ships, best first.
std::vector<int> leaders(std::span<const std::int32_t> scores, int count);

// 1 for the leader.
int rank_of(std::span<const std::int32_t> scores, int ship);

}  // namespace arena::viewer
