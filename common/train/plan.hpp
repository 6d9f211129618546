// Everything that decides what a training run makes, but for how long it runs.
#pragma once

#include "common/train/evaluation.hpp"

namespace arena {

struct TrainingPlan {
  const GameInfo* game = nullptr;
  std::string course;
  std::string drawing;  // as in GameSetup
  std::uint64_t seed = 0;
  TrainingDefaults settings;
  std::optional<Pilot> start;
  int first_generation = 0;
  // In games with rivals.
  std::vector<Pilot> opponents;
  bool self_play = false;

  // Fresh episodes, the same for all candidates of the generation.
  Trial training_trial(int generation) const {
    const Tick ticks = settings.episode_ticks > 0 ? settings.episode_ticks : game->episode_ticks;
    Trial trial{game,      course,
                ticks,     episode_seeds(seed, Purpose::training, settings.episodes, generation),
                opponents, drawing};
    // A generation may have fewer episodes than there are opponents, so they take turns.
    if (!opponents.empty()) {
      const int met = std::max(settings.episodes / game->fewest_seats, 1);
      std::ranges::rotate(trial.opponents,
                          trial.opponents.begin() + Tick{generation} * met % std::ssize(opponents));
    }
    return trial;
  }

  // Whole episodes, the same throughout the run.
  Trial validation_trial(int episodes) const {
    return {
        game,      course, game->episode_ticks, episode_seeds(seed, Purpose::validation, episodes),
        opponents, drawing};
  }
};

}  // namespace arena
