// Pilots and matches that several tests and benchmarks share.
#pragma once

#include "common/games/catalogue.hpp"
#include "common/match/match.hpp"

namespace arena::test {

// It reads a sensor set and drives every action, through layers of `hidden` neurons.
inline Pilot random_pilot(const GameInfo& game, const std::string& sensors,
                          const std::vector<int>& hidden, std::uint64_t seed,
                          Activation activation = Activation::tanh) {
  Pilot pilot;
  Design& design = pilot.design;
  for (const int input : game.sensors(sensors).inputs)
    design.inputs.push_back({game.channels.inputs[input].name});
  for (const Channel& action : game.channels.actions) {
    design.outputs.push_back({action.name, action.high - action.low, action.low});
  }
  int width = static_cast<int>(design.inputs.size());
  for (const int neurons : hidden) {
    design.layers.push_back({std::exchange(width, neurons), neurons, true, activation, 0.1f});
  }
  design.layers.push_back({width, static_cast<int>(design.outputs.size())});
  Random random(seed, Purpose::weights);
  pilot.weights.resize(design.parameters());
  for (float& weight : pilot.weights) weight = random.uniform(-1, 1);
  return pilot;
}

// Every action is 0.
inline Pilot idle_pilot(const GameInfo& game) {
  Pilot pilot = random_pilot(game, "", {}, 0);
  for (Port& port : pilot.design.outputs) port.scale = port.offset = 0;
  return pilot;
}

inline MatchSpec learners_on_classic(Learner learner, int ships, std::uint64_t seed,
                                     const std::string& sensors = "coarse") {
  const GameInfo& chase = find_game("chase");
  return {&chase, "classic", seed, {newborn_squad(ships, learner, chase, chase.sensors(sensors))}};
}

}  // namespace arena::test
