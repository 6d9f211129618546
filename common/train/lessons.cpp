#include "common/train/lessons.hpp"

#include "common/match/threads.hpp"
#include "common/train/search.hpp"

namespace arena {

Pilot give_lesson(const TrainingPlan& plan, const Pilot& pupil, int generation) {
  // Small classes, so that a default population keeps two cores busy.
  const int seats = plan.game->fewest_seats;
  const int worlds = kBatchShips / 2 / seats;
  const int ships = worlds * seats;
  const int classes = round_up(plan.settings.population, ships) / ships;
  const Trial trial = plan.training_trial(generation);
  const auto pupils = std::make_shared<const std::vector<Pilot>>(1, pupil);

  std::vector<Pilot> candidates(classes * ships);
  for_each_parallel(classes, [&](int index) {
    const std::uint64_t seed = Random(plan.seed, Purpose::practice, generation, index).bits();
    Match match({plan.game,
                 plan.course,
                 seed,
                 {{ships, pupils, true}},
                 episode_seeds(seed, Purpose::training, worlds),
                 0,
                 plan.drawing});
    match.play_out(std::min(plan.game->episode_ticks, 2 * trial.ticks));
    for (int ship = 0; ship < ships; ++ship) candidates[index * ships + ship] = match.pilot(ship);
  });
  if (!pupil.weights.empty()) candidates.back() = pupil;
  return candidates[ranking(mean_fitness(fly_trial(trial, candidates))).front()];
}

}  // namespace arena
