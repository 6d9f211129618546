#include "server/live/evolution.hpp"

#include "common/core/error.hpp"
#include "common/train/search.hpp"
#include "proto/store.pb.h"

namespace arena {

Evolution::Evolution(Match& match)
    : genome_(*match.spec().game, match.spec().game->training), started_(match.tick()) {
  for (int ship = 0; ship < match.spec().squads.front().ships; ++ship) {
    population_.push_back(
        genome_.first_genes(Random(match.spec().seed, Purpose::weights, ship, started_)));
  }
  seat(match);
}

void Evolution::seat(Match& match) const {
  for (int ship = 0; const Genes& genes : population_)
    match.put_net(ship++, genome_.express(genes).weights);
}

bool Evolution::advance(Match& match) {
  const GameInfo& game = *match.spec().game;
  const Tick length =
      game.training.episode_ticks > 0 ? game.training.episode_ticks : game.episode_ticks;
  if (match.tick() - started_ < length && !match.game().over()) return false;
  std::vector<double> fitness;
  for (int ship = 0; ship < std::ssize(population_); ++ship) {
    const Outcome outcome = match.game().outcome(ship);
    fitness.push_back(outcome.fitness);
    best_ = std::max(outcome.score, best_.value_or(outcome.score));
  }
  Random random(match.spec().seed, Purpose::mutation, generation_++);
  population_ = breed(population_, fitness, game.training.noise, random);
  match.reset(false);
  seat(match);
  started_ = match.tick();
  return true;
}

std::string Evolution::caption() const {
  return fmt::format("Generation {}{}", generation_ + 1,
                     best_ ? fmt::format(" · best {:.5g}", *best_) : "");
}

void Evolution::save(proto::Checkpoint_Evolution& saved) const {
  saved.set_generation(generation_);
  saved.set_started(started_);
  if (best_) saved.set_best(*best_);
  for (const Genes& genes : population_) saved.mutable_genes()->Add(genes.begin(), genes.end());
}

void Evolution::restore(const proto::Checkpoint_Evolution& saved) {
  if (std::cmp_not_equal(saved.genes_size(), population_.size() * population_.front().size())) {
    throw Error("its population has nets of another shape");
  }
  generation_ = static_cast<int>(saved.generation());
  started_ = saved.started();
  if (saved.has_best()) best_ = saved.best();
  for (const float* next = saved.genes().data(); Genes & genes : population_) {
    std::copy_n(next, genes.size(), genes.begin());
    next += genes.size();
  }
}

}  // namespace arena
