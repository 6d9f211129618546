#include "common/train/training.hpp"

#include "common/core/simd.hpp"
#include "common/pilot/learners.hpp"
#include "common/train/lessons.hpp"

namespace arena {
namespace {

constexpr int kValidationEpisodes = 128;
constexpr int kTrainingPerValidation = 5;  // in ticks
constexpr int kGenerationsPerPartner = 10;
constexpr int kGenerationsToScore = 50;
constexpr std::size_t kMostPartners = 6;

}  // namespace

std::vector<std::string> training_methods() {
  std::vector<std::string> methods{"es", "ga"};
  for (const Rule& rule : learning_rules()) methods.push_back(rule.name);
  return methods;
}

Training::Training(TrainingPlan plan)
    : plan_(std::move(plan)),
      generation_(plan_.first_generation),
      given_opponents_(plan_.opponents.size()) {
  const GameInfo& game = *plan_.game;
  const TrainingDefaults& settings = plan_.settings;
  if (settings.method == "es" || settings.method == "ga") {
    genome_ = Genome(game, settings, plan_.start);
    start_search();
  } else {
    const Learner learner = find_learner(settings.method);
    pupil_ = plan_.start.value_or(
        Pilot{learner_design(learner, game.channels, game.sensors(settings.sensors))});
  }
  // A pilot that plays only itself has nothing fixed to be measured by, so the latest is kept. So
  // is a learner's, which can then be resumed.
  const bool alone = game.fewest_seats > 1 && plan_.opponents.empty();
  fixed_yardstick_ = search_ && !alone;
  if (alone) plan_.opponents.push_back(best_guess());
  validation_ = plan_.validation_trial(kValidationEpisodes);
  const Tick generation_ticks =
      plan_.training_trial(0).ticks * settings.episodes * settings.population;
  generations_per_check_ = static_cast<int>(
      kTrainingPerValidation * kValidationEpisodes * game.episode_ticks / generation_ticks + 1);
  if (plan_.start) check();
}

void Training::start_search() {
  const auto make = plan_.settings.method == "es" ? evolution_strategy : genetic_algorithm;
  search_ = make(*genome_, plan_.settings, Random(plan_.seed, Purpose::mutation, generation_));
  search_started_ = generation_;
}

Pilot Training::best_guess() const {
  return search_ ? genome_->express(search_->best_guess()) : pupil_;
}

bool Training::run_generation() {
  const FlushDenormals flush;
  if (search_) {
    const std::vector<Pilot> candidates = genome_->express_all(search_->candidates());
    search_->select(mean_fitness(fly_trial(plan_.training_trial(generation_), candidates)));
  } else {
    pupil_ = give_lesson(plan_, pupil_, generation_);
  }
  const int done = ++generation_ - plan_.first_generation;
  if (plan_.self_play && search_ && done % kGenerationsPerPartner == 0) add_sparring_partner();
  // Most is learned at the start, so checks are closer together there.
  const bool early =
      done < generations_per_check_ && std::has_single_bit(static_cast<unsigned>(done));
  if (!early && done % generations_per_check_ != 0) return false;
  check();
  // A search that still scores nothing has settled for a near miss, such as hovering by a target.
  const Summary& latest = checks_.back().summary;
  if (search_ && fixed_yardstick_ && latest.mean == 0 && latest.margin == 0 &&
      generation_ - search_started_ >= kGenerationsToScore) {
    start_search();
  }
  return true;
}

// Keeps a few earlier selves of mixed age, so that old tricks aren't forgotten.
void Training::add_sparring_partner() {
  std::vector<Pilot>& opponents = plan_.opponents;
  if (opponents.size() - given_opponents_ == kMostPartners) {
    const int leaving = Random(plan_.seed, Purpose::practice, generation_).below(kMostPartners);
    opponents.erase(opponents.begin() + static_cast<std::ptrdiff_t>(given_opponents_) + leaving);
  }
  opponents.push_back(best_guess());
}

void Training::finish() {
  if (checks_.empty() || checks_.back().generation != generation_) check();
}

void Training::check() {
  Pilot guess = best_guess();
  const Summary summary = summarise(fly_trial(validation_, {&guess, 1}).front());
  if (checks_.empty() || !fixed_yardstick_ || summary.fitness >= champion_summary_.fitness) {
    champion_ = std::move(guess);
    champion_summary_ = summary;
  }
  checks_.push_back({generation_, summary});
}

}  // namespace arena
