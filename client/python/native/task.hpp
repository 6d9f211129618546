// What an environment asks of a policy: the game, what it senses, how often it decides, and against
// whom it plays.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/core/error.hpp"
#include "common/match/squad.hpp"

namespace arena::python {

// As users give them. What is left out is the game's default.
struct TaskOptions {
  std::string game;
  std::optional<std::string> course;
  std::optional<std::string> drawing;
  std::optional<std::string> sensors;
  std::optional<int> decision_ticks;
  std::optional<Tick> episode_ticks;
  std::optional<int> seats;
  std::optional<std::vector<std::string>> opponents;  // files, or stock:NAME
  bool evaluation = false;
};

struct Task {
  // Throws unless the game can be played so.
  explicit Task(const TaskOptions& options);

  const GameInfo* game;
  std::string drawing;
  std::string course;
  std::vector<int> inputs;
  SensorMask sensors;
  int decision_ticks;
  Tick episode_ticks;
  int seats;
  Purpose purpose;  // of the episodes' seeds
  Squad stand_in;   // holds the policy's seat, and does nothing
  std::vector<Squad> opponents;
};

// Returns the value of an option, or throws if it is out of range.
template <class Number>
Number within(const char* name, Number value, Number low, Number high) {
  if (value < low || value > high) {
    throw Error("{} is {}, but must be from {} to {}", name, value, low, high);
  }
  return value;
}

// The channels that `sensors` names, or else those that the game's own trainer uses.
std::vector<int> chosen_inputs(const GameInfo& game, const std::optional<std::string>& sensors);

// Reads a file or stock:NAME. Throws unless the pilot can play `game`.
PilotFile load_for(const GameInfo& game, const std::string& reference);

}  // namespace arena::python
