#include "client/python/native/cohort.hpp"

#include <numeric>

#include "client/python/native/transpose.hpp"
#include "common/core/simd.hpp"

namespace arena::python {
namespace {

MatchSpec spec_for(const Task& task, Pairing pairing, std::span<const Cohort::Member> members) {
  MatchSpec spec{.game = task.game, .course = task.course, .drawing = task.drawing};
  for (const Cohort::Member& member : members) spec.worlds.push_back(member.seed);
  for (int seat = 0; seat < task.seats; ++seat) {
    spec.squads.push_back(seat == pairing.seat ? task.stand_in : task.opponents[pairing.opponent]);
    spec.squads.back().ships = static_cast<int>(members.size());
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

Cohort::Cohort(const Task& task, Pairing pairing, std::span<const Member> members, Results& results)
    : task_(task),
      worlds_(static_cast<int>(members.size())),
      seat_(pairing.seat),
      match_(spec_for(task, pairing, members)),
      flying_(first_slots(worlds_)) {
  const FlushDenormals flush;
  for (int world = 0; world < worlds_; ++world) {
    const Outcome outcome = match_.game().outcome(ship(world));
    rows_[world] = members[world].row;
    fitness_[world] = outcome.fitness;
    results.scores[rows_[world]] = outcome.score;
  }
  observe(results);
}

void Cohort::step(const float* actions, Results& results) {
  fly(actions);
  observe(results);
  reward(results);
  // A game's own clock may end an episode too, but running out of time is a truncation.
  const ShipSet terminated = match_.tick() < task_.game->episode_ticks ? ended() & flying_ : 0;
  const ShipSet done = match_.tick() < task_.episode_ticks ? terminated : flying_;
  for_each_slot(done, [&](int world) {
    const int row = rows_[world];
    (((terminated >> world) & 1) != 0 ? results.terminated : results.truncated)[row] = 1;
    if (const std::optional<bool> success = match_.game().outcome(ship(world)).success) {
      results.successes[row] = *success ? Results::kSucceeded : Results::kFailed;
    }
  });
  flying_ &= ~done;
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
  match_.advance(std::min<Tick>(task_.decision_ticks, task_.episode_ticks - match_.tick()),
                 std::cref(steer));
}

void Cohort::observe(Results& results) const {
  Signals& signals = scratch_signals(task_.game->channels);
  match_.game().observe({0, match_.ships()}, task_.sensors, signals);
  const auto width = static_cast<int>(task_.inputs.size());
  float* const rows = results.observations.data();
  const float* const columns = signals.inputs[0] + ship(0);
  transpose(
      flying_, width, [=, this](int world) { return rows + rows_[world] * width; },
      [=, this](int input) { return columns + task_.inputs[input] * kBatchShips; });
}

void Cohort::reward(Results& results) {
  const Game& game = match_.game();
  const int first_ship = ship(0);
  float* const rewards = results.rewards.data();
  float* const scores = results.scores.data();
  for_each_slot(flying_, [&](int world) {
    const Outcome outcome = game.outcome(first_ship + world);
    rewards[rows_[world]] = outcome.fitness - std::exchange(fitness_[world], outcome.fitness);
    scores[rows_[world]] = outcome.score;
  });
}

// A game says only whether all of its worlds are over, but its scenes show which ships are out.
ShipSet Cohort::ended() {
  if (worlds_ == 1) return match_.game().over() ? 1 : 0;
  thread_local Scene::Columns columns;
  columns = match_.scene(std::move(columns)).columns;
  const std::int32_t* status = columns[Scene::kStatus].data();
  const auto is_out = [](std::int32_t flags) { return (flags & Scene::kOut) != 0; };
  if (!is_out(std::accumulate(status, status + match_.ships(), 0, std::bit_or()))) return 0;
  ShipSet own_out = 0;
  ShipSet rivals_out = task_.seats > 1 ? ~ShipSet{0} : 0;
  for (int seat = 0; seat < task_.seats; ++seat) {
    ShipSet out = 0;
    for (int world = 0; world < worlds_; ++world) {
      out |= ShipSet{is_out(*status++)} << world;
    }
    if (seat == seat_) {
      own_out = out;
    } else {
      rivals_out &= out;
    }
  }
  return own_out | rivals_out;
}

}  // namespace arena::python
