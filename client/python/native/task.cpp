#include "client/python/native/task.hpp"

#include <climits>

#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "common/pilot/wiring.hpp"
#include "common/stock/stock.hpp"

namespace arena::python {
namespace {

SensorMask sensors_for(const std::vector<int>& inputs, const Channels& channels) {
  Design design;
  for (const int input : inputs) design.inputs.push_back({channels.inputs[input].name});
  return Wiring(design, channels).sensors;
}

// It drives no action and decides only once, so it costs a match next to nothing.
Pilot stand_in_pilot() {
  return {{.layers = {{1, 1}},
           .inputs = {{kZeroChannel}},
           .outputs = {{kGateChannel}},
           .decision_ticks = INT_MAX},
          {0, 0}};
}

std::vector<Squad> load_opponents(const GameInfo& game, const TaskOptions& options) {
  std::vector<std::string> references = options.opponents.value_or(std::vector<std::string>());
  if (game.most_seats == 1) {
    if (!references.empty()) throw Error("{} is flown alone, and takes no opponents", game.name);
    return {};
  }
  if (!options.opponents) {
    for (const StockPilot* pilot : stock_for(game.name)) references.push_back(pilot->reference());
  }
  if (references.empty()) throw Error("{} needs at least one opponent", game.name);
  std::vector<Squad> squads;
  squads.reserve(references.size());
  for (const std::string& reference : references) {
    squads.push_back(fixed_squad(1, {load_for(game, reference).pilot}));
  }
  return squads;
}

}  // namespace

Task::Task(const TaskOptions& options)
    : game(&find_game(options.game)),
      drawing(options.drawing.value_or("")),
      course(game->course(drawing.empty() ? options.course.value_or("") : kDrawnCourse).name),
      inputs(chosen_inputs(*game, options.sensors)),
      sensors(sensors_for(inputs, game->channels)),
      decision_ticks(within("decision_ticks",
                            options.decision_ticks.value_or(game->training.decision_ticks), 1,
                            limits::kDecisionTicks)),
      episode_ticks(within<Tick>("episode_ticks",
                                 options.episode_ticks.value_or(game->episode_ticks), 1,
                                 game->episode_ticks)),
      seats(within("seats", options.seats.value_or(game->fewest_seats), game->fewest_seats,
                   game->most_seats)),
      purpose(options.evaluation ? Purpose::evaluation : Purpose::training),
      stand_in(fixed_squad(1, {stand_in_pilot()})),
      opponents(load_opponents(*game, options)) {}

std::vector<int> chosen_inputs(const GameInfo& game, const std::optional<std::string>& sensors) {
  return game.sensors(sensors.value_or(game.training.sensors)).inputs;
}

PilotFile load_for(const GameInfo& game, const std::string& reference) {
  PilotFile file = load_pilot(reference);
  try {
    check_fit(file, game);
  } catch (const Error& error) {
    throw Error("{}: {}", reference, error.what());
  }
  return file;
}

}  // namespace arena::python
