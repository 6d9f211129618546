// What a match shows of itself: its scores, state and scenes, and the insides of one ship.

#include "common/core/simd.hpp"
#include "common/match/match.hpp"
#include "common/match/state_visitors.hpp"

namespace arena {

std::vector<float> Match::scores() const {
  std::vector<float> scores(ships());
  for (int ship = 0; ship < ships(); ++ship) scores[ship] = game_->outcome(ship).score;
  return scores;
}

void Match::visit_state(StateVisitor& visitor) {
  visit_world(visitor);
  for (int index = 0; index < batches(); ++index) visit_batch(index, visitor);
}

void Match::visit_world(StateVisitor& visitor) {
  visitor.value("tick", tick_);
  visitor.value("resets", resets_);
  game_->visit_state(visitor);
}

void Match::visit_batch(int index, StateVisitor& visitor) {
  for (Posting& posting : crews_.postings(index)) posting.crew.visit_state(visitor);
}

std::uint64_t Match::hash() {
  HashVisitor visitor;
  visit_state(visitor);
  return visitor.hash();
}

Stage Match::stage() const {
  Stage stage{.game = spec_.game->name,
              .course = spec_.course,
              .ticks_per_second = spec_.game->ticks_per_second,
              .call_signs = {"Ship"}};
  game_->dress(stage);
  return stage;
}

Scene Match::scene(Scene::Columns spare) {
  Scene scene{.tick = tick_, .resets = resets_, .columns = std::move(spare)};
  for (auto& column : scene.columns) {
    column.clear();
    column.resize(ships());
  }
  for (int batch = 0; batch < batches(); ++batch) {
    for (const Posting& posting : crews_.postings(batch)) {
      std::int32_t* const status = &scene.columns[Scene::kStatus][posting.first_ship];
      for_each_slot(posting.crew.learners(), [=](int ship) { status[ship] = Scene::kLearning; });
    }
  }
  for (const auto& driven : driven_) scene.columns[Scene::kStatus][driven.first] |= Scene::kDriven;
  game_->describe(scene);
  return scene;
}

bool Match::learning(int ship) const {
  const Posting& posting = crews_.posting_of(ship);
  return posting.crew.learning(ship - posting.first_ship);
}

Pilot Match::pilot(int ship) const {
  const Posting& posting = crews_.posting_of(ship);
  return posting.crew.pilot(ship - posting.first_ship);
}

std::vector<float> Match::senses(int ship) const {
  check_ship(ship);
  const Channels& channels = spec_.game->channels;
  const FlushDenormals flush;
  Signals signals;
  signals.fit(channels);
  game_->observe(crews_.batch(ship / kBatchShips), (1U << channels.sensor_sets.size()) - 1,
                 signals);
  std::vector<float> values(channels.inputs.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = signals.inputs[i][ship % kBatchShips];
  return values;
}

std::vector<std::vector<float>> Match::activations(int ship) const {
  const Posting& posting = crews_.posting_of(ship);
  const FlushDenormals flush;
  Signals signals;
  signals.fit(spec_.game->channels);
  game_->observe(crews_.batch(ship / kBatchShips), posting.crew.sensors(), signals);
  return posting.crew.activations(ship - posting.first_ship, signals);
}

}  // namespace arena
