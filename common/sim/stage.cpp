#include "common/sim/stage.hpp"

#include <fmt/core.h>

#include <cassert>

namespace arena {
namespace {

// The squad of `ship`, and the ship's place in it.
std::pair<const Stage::Squad*, int> locate(const Stage& stage, int ship) {
  assert(ship >= 0 && ship < stage.ships());
  const Stage::Squad* squad = stage.squads.data();
  for (; ship >= squad->ships; ++squad) ship -= squad->ships;
  return {squad, ship};
}

}  // namespace

int Stage::ships() const {
  int total = 0;
  for (const Squad& each : squads) total += each.ships;
  return total;
}

const Stage::Squad& Stage::squad(int ship) const {
  return *locate(*this, ship).first;
}

std::string Stage::ship_name(int ship) const {
  const auto [its_squad, place] = locate(*this, ship);
  if (!its_squad->name.empty()) {
    return its_squad->ships == 1 ? its_squad->name
                                 : fmt::format("{} {}", its_squad->name, place + 1);
  }
  const std::string& sign = call_signs[ship % call_signs.size()];
  const std::size_t round = ship / call_signs.size();
  return round == 0 ? sign : fmt::format("{} {}", sign, round + 1);
}

}  // namespace arena
