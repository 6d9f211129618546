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
  if (wanted == kDrawnCourse && std::ranges::count(courses, wanted, &Course::name) == 0) {
    throw Error("{} has no courses from drawings", name);
  }
  return wanted.empty() ? courses.front() : choose_named("course", wanted, courses);
}

SensorSet GameInfo::sensors(std::string_view wanted) const {
  if (wanted.empty()) return channels.sensor_sets.front();
  std::vector<SensorSet> choices = channels.sensor_sets;
  for (int input = 0; const Channel& channel : channels.inputs) {
    choices.push_back({channel.name, {input++}});
  }
  SensorSet chosen{std::string(wanted)};
  for (const std::string& word : split(wanted, ',')) {
    const std::vector<int>& inputs = choose_named("sensor set or input", word, choices).inputs;
    chosen.inputs.insert(chosen.inputs.end(), inputs.begin(), inputs.end());
  }
  return chosen;
}

}  // namespace arena
