#include "common/train/personalities.hpp"

#include <cmath>

#include "common/core/simd.hpp"
#include "common/match/threads.hpp"

namespace arena {
namespace {

constexpr int kStyleEpisodes = 32;
constexpr int kGenerationsPerCheck = 10;
constexpr int kSchoolGenerations = 40;
// Shares of the way from an untrained pilot's fitness to the best. The search aims a little above
// what it keeps, because it sees only short flights.
constexpr double kAimedCompetence = 0.82;
constexpr double kKeptCompetence = 0.80;
constexpr double kStuckCompetence = 0.25;
constexpr double kPriceOfIncompetence = 40;  // in plain differences of style, for the whole way

// Counts near neighbours most, so that no two stay alike.
double novelty(const Style& style, std::span<const Style> all, std::size_t self) {
  double crowding = 0;
  for (std::size_t other = 0; other < all.size(); ++other) {
    const double gap = style_distance(style, all[other]) + 0.1;
    if (other != self) crowding += 1 / (gap * gap * gap * gap);
  }
  return 1 / std::sqrt(std::sqrt(crowding));
}

}  // namespace

PersonalitySearch::PersonalitySearch(TrainingPlan plan, int count)
    : plan_(std::move(plan)), genome_(*plan_.game, plan_.settings, plan_.start), kept_(count) {
  for (int index = 0; index < count; ++index) {
    searches_.push_back(
        evolution_strategy(genome_, plan_.settings, Random(plan_.seed, Purpose::mutation, index)));
  }
  const Pilot blank = genome_.express(Genes(searches_.front()->best_guess().size()));
  yardsticks_ = {blank, blank};
  if (plan_.opponents.empty()) plan_.opponents.push_back(blank);
}

std::vector<Pilot> PersonalitySearch::best_guesses() const {
  std::vector<Pilot> pilots;
  pilots.reserve(searches_.size());
  for (const auto& search : searches_) pilots.push_back(genome_.express(search->best_guess()));
  return pilots;
}

PersonalitySearch::Scale PersonalitySearch::scale_on(const Trial& trial) const {
  const std::vector<double> ends = mean_fitness(fly_trial(trial, yardsticks_));
  return {ends[0], std::max(ends[1] - ends[0], 1e-9)};
}

bool PersonalitySearch::run_generation() {
  const FlushDenormals flush;
  const Trial trial = plan_.training_trial(generation_);
  const bool at_school = generation_ < kSchoolGenerations;
  const Scale scale = scale_on(trial);
  std::vector<Style> styles;
  for (const StyledOutcomes& flights : fly_for_style(trial, best_guesses()))
    styles.push_back(flights.style());

  for_each_parallel(static_cast<int>(searches_.size()), [&](int index) {
    Search& search = *searches_[index];
    std::vector<double> worth;
    for (const StyledOutcomes& flights :
         fly_for_style(trial, genome_.express_all(search.candidates()))) {
      const double fitness = summarise(flights.outcomes).fitness;
      const double shortfall = std::max(kAimedCompetence - scale.competence(fitness), 0.0);
      worth.push_back(at_school ? fitness
                                : novelty(flights.style(), styles, index) -
                                      kPriceOfIncompetence * shortfall);
    }
    search.select(worth);
  });
  if (++generation_ % kGenerationsPerCheck != 0) return false;
  check();
  return true;
}

void PersonalitySearch::finish() {
  if (checked_at_ != generation_) check();
}

void PersonalitySearch::check() {
  const Trial trial = plan_.validation_trial(kStyleEpisodes);
  const std::vector<Pilot> guesses = best_guesses();
  const std::vector<StyledOutcomes> results = fly_for_style(trial, guesses);
  Scale scale = scale_on(trial);
  std::vector<Summary> summaries;
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    const double fitness = summaries.emplace_back(summarise(results[i].outcomes)).fitness;
    if (scale.competence(fitness) <= 1) continue;
    yardsticks_[1] = guesses[i];
    scale.range = fitness - scale.zero;
  }
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    const double fitness = summaries[i].fitness;
    if (checked_at_ < 0 || fitness > kept_[i].summary.fitness ||
        scale.competence(fitness) >= kKeptCompetence) {
      kept_[i] = {guesses[i], summaries[i], results[i].style()};
    }
    // One that has learned nothing at school is stuck, and starts again from the best.
    if (generation_ >= kSchoolGenerations &&
        scale.competence(kept_[i].summary.fitness) < kStuckCompetence) {
      searches_[i] =
          evolution_strategy(Genome(*plan_.game, plan_.settings, yardsticks_[1]), plan_.settings,
                             Random(plan_.seed, Purpose::mutation, i, generation_));
    }
  }
  checked_at_ = generation_;
}

double identification_rate(const Trial& fresh, std::span<const Personality> personalities) {
  std::vector<Pilot> pilots;
  for (const Personality& each : personalities) pilots.push_back(each.pilot);
  double right = 0;
  for (const Personality* flier = personalities.data();
       const StyledOutcomes& flights : fly_for_style(fresh, pilots)) {
    for (const StyleMeter& meter : flights.meters) {
      const auto gap = [style = meter.style()](const Personality& each) {
        return style_distance(style, each.style);
      };
      right += &*std::ranges::min_element(personalities, {}, gap) == flier ? 1 : 0;
    }
    ++flier;
  }
  return right / static_cast<double>(pilots.size() * fresh.episodes.size());
}

}  // namespace arena
