#include "client/viewer/model/roster.hpp"

#include <algorithm>

namespace arena::viewer {
namespace {

// The first ship of the first squad that `matches`.
template <class Matches>
std::optional<int> first_ship(const Stage& stage, Matches matches) {
  int first = 0;
  for (const Stage::Squad& squad : stage.squads) {
    if (squad.ships > 0 && matches(squad)) return first;
    first += squad.ships;
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> same_ship(const Stage& before, int ship, const Stage& after) {
  const Stage::Squad& own = before.squad(ship);
  const auto alike = [&own](const Stage::Squad& squad) {
    return !own.name.empty() && squad.name == own.name && squad.driver == own.driver;
  };
  const std::optional<int> old_first = first_ship(before, alike);
  const std::optional<int> new_first = first_ship(after, alike);
  if (old_first && new_first) ship += *new_first - *old_first;
  return ship < after.ships() ? std::optional(ship) : std::nullopt;
}

std::optional<int> ship_driven_by(const Stage& stage, std::uint32_t session) {
  return first_ship(stage, [session](const Stage::Squad& squad) {
    return squad.driver != 0 && squad.driver == session;
  });
}

}  // namespace arena::viewer
