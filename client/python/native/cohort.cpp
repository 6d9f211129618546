#include "client/python/native/cohort.hpp"

#include "client/python/native/transpose.hpp"
#include "common/core/simd.hpp"

namespace arena::python {
namespace {

MatchSpec spec_for(const Task& task, Pairing pairing, std::span<const Cohort::Member> members,
                   int places) {
  MatchSpec spec{.game = task.game, .course = task.course, .drawing = task.drawing};
  for (const Cohort::Member& member : members) spec.worlds.push_back(member.seed);
  spec.worlds.resize(places);
  for (int seat = 0; seat < task.seats; ++seat) {
    spec.squads.push_back(seat == pairing.seat ? task.stand_in : task.opponents[pairing.opponent]);
    spec.squads.back().ships = places;
  }
  return spec;
}

// Scratch space for the levels that a policy holds, and for what it then senses.
Signals& scratch_signals(const Channels& channels) {
  thread_local Signals signals;
  signals.inputs.grow(channels.inputs.size());
  signals.actions.grow(channels.actions.size());
  return signals;
}

}  // namespace

Results::Results(std::size_t worlds, std::size_t inputs)
    : observations(worlds * inputs),
      rewards(worlds),
      scores(worlds),
      terminated(worlds),
      truncated(worlds),
      successes(worlds, kNoGoal) {}

Cohort::Cohort(const Task& task, Pairing pairing, std::span<const Member> members, int places,
               Results& results)
    : task_(task),
      worlds_(places),
      pairing_(pairing),
      match_(spec_for(task, pairing, members, places)) {
  const FlushDenormals flush;
  for (int world = 0; const Member& member : members) seat(world++, member.row, results);
  welcome(results);
}

std::optional<int> Cohort::admit(Member member, Results& results) {
  const int world = std::countr_one(flying_);
  if (world == worlds_) return std::nullopt;
  const FlushDenormals flush;
  if (!match_.restart_world(world, member.seed)) return std::nullopt;
  seat(world, member.row, results);
  return world;
}

void Cohort::seat(int world, int row, Results& results) {
  const Outcome outcome = match_.game().outcome(ship(world));
  flying_ |= ShipSet{1} << world;
  newcomers_ |= ShipSet{1} << world;
  starts_[world] = latest_start_ = match_.tick();
  rows_[world] = row;
  fitness_[world] = outcome.fitness;
  results.scores[row] = outcome.score;
}

void Cohort::welcome(Results& results) {
  if (newcomers_ == 0) return;
  const FlushDenormals flush;
  observe(std::exchange(newcomers_, 0), results);
}

void Cohort::step(const float* actions, Results& results) {
  fly(actions);
  observe(flying_, results);
  const Game& game = match_.game();
  const int first_ship = ship(0);
  const Tick now = match_.tick();
  float* const rewards = results.rewards.data();
  float* const scores = results.scores.data();
  for_each_slot(flying_, [&, limit = task_.episode_ticks](int world) {
    const Outcome outcome = game.outcome(first_ship + world);
    const int row = rows_[world];
    rewards[row] = outcome.fitness - std::exchange(fitness_[world], outcome.fitness);
    scores[row] = outcome.score;
    const Tick age = now - starts_[world];
    if (!outcome.ended && age < limit) return;
    // A game's own clock may end an episode too, but running out of time is a truncation.
    (outcome.ended && age < task_.game->episode_ticks ? results.terminated
                                                      : results.truncated)[row] = 1;
    if (outcome.success)
      results.successes[row] = *outcome.success ? Results::kSucceeded : Results::kFailed;
    drop(world);
  });
}

void Cohort::fly(const float* actions) {
  const std::vector<Channel>& channels = task_.game->channels.actions;
  const auto width = static_cast<int>(channels.size());
  Columns& held = scratch_signals(task_.game->channels).actions;
  transpose(
      flying_, width, [=, this](int world) { return actions + rows_[world] * width; },
      [first = held[0]](int action) { return first + action * kBatchShips; });
  // Worlds that have dropped out get whatever was there before, within range.
  const auto steer = [&](Batch /*batch*/, Columns& levels) {
    for (int action = 0; action < width; ++action) {
      std::transform(held[action], held[action] + worlds_, levels[action] + ship(0),
                     [low = channels[action].low, high = channels[action].high](float level) {
                       return std::min(std::max(level, low), high);
                     });
    }
  };
  match_.advance(
      std::min<Tick>(task_.decision_ticks, latest_start_ + task_.episode_ticks - match_.tick()),
      std::cref(steer));
}

void Cohort::observe(ShipSet worlds, Results& results) const {
  Signals& signals = scratch_signals(task_.game->channels);
  match_.game().observe({0, match_.ships()}, task_.sensors, signals);
  const auto width = static_cast<int>(task_.inputs.size());
  float* const rows = results.observations.data();
  const float* const columns = signals.inputs[0] + ship(0);
  transpose(
      worlds, width, [=, this](int world) { return rows + rows_[world] * width; },
      [=, this](int input) { return columns + task_.inputs[input] * kBatchShips; });
}

}  // namespace arena::python
