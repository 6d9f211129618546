#include "common/sim/game.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena {

std::uint32_t Game::place_target(const PlaceTarget& /*command*/, Tick /*now*/) {
  throw Error("this game has no targets to place");
}

void Game::move_target(const MoveTarget& /*command*/, Tick /*now*/) {
  throw Error("this game has no targets to move");
}

const Course& GameInfo::course(std::string_view wanted) const {
  return wanted.empty() ? courses.front() : choose_named("course", wanted, courses);
}

const SensorSet& GameInfo::sensors(std::string_view wanted) const {
  return wanted.empty() ? channels.sensor_sets.front()
                        : choose_named("sensor set", wanted, channels.sensor_sets);
}

}  // namespace arena
