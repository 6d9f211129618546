#include "common/match/match.hpp"

#include <cassert>

#include "common/core/simd.hpp"
#include "common/match/dice.hpp"
#include "common/match/threads.hpp"

namespace arena {

Match::Match(MatchSpec spec) : spec_(std::move(spec)), tick_(spec_.first_tick) {
  spec_.course = spec_.game->course(spec_.drawing.empty() ? spec_.course : kDrawnCourse).name;
  for (int index = 0; const Squad& squad : spec_.squads)
    crews_.post(squad, index++, spec_.game->channels);
  assert(ships() > 0);
  game_ = spec_.game->create({spec_.course, spec_.seed, ships(), spec_.worlds, spec_.drawing});
  crews_.for_each_posting([this](Posting& posting) { start_nets(posting); });
}

void Match::start_nets(Posting& posting) const {
  const Squad& squad = spec_.squads[posting.squad];
  for (int ship = 0; ship < posting.crew.distinct_nets(); ++ship) {
    const Pilot& pilot = (*squad.pilots)[(posting.first_in_squad + ship) % squad.pilots->size()];
    if (pilot.weights.empty()) {
      const Random random(spec_.seed, Purpose::weights, posting.first_ship + ship, resets_);
      posting.crew.put_net(ship, newborn_weights(pilot.design, random), {});
    } else {
      posting.crew.put_net(ship, pilot.weights, pilot.momentum);
    }
  }
}

void Match::advance(Tick ticks, const Steering& steering) {
  const Tick end = tick_ + ticks;
  while (tick_ < end) {
    const Tick meeting = game_->next_meeting(tick_);
    const Tick until = std::min(end, meeting);
    const auto run_batch = [&](int index) { run(index, until, steering); };
    for_each_parallel(batches(), std::cref(run_batch));  // a copy would go on the heap
    tick_ = until;
    if (tick_ != meeting) continue;
    const FlushDenormals flush;
    game_->settle(tick_);
  }
}

// A game's rate need not be a multiple of the scenes', so their lengths may differ by a tick.
Tick Match::next_scene_tick() const {
  const int rate = spec_.game->ticks_per_second;
  const Tick scene = ((tick_ + 1) * kScenesPerSecond + rate - 1) / rate;
  return scene * rate / kScenesPerSecond;
}

void Match::advance_scene() {
  advance(next_scene_tick() - tick_);
}

void Match::play_out(Tick last_tick, const std::function<void(const Scene&)>& show) {
  if (show) show(scene());
  while (tick_ < last_tick && !game_->over()) {
    advance(std::min(next_scene_tick(), last_tick) - tick_);
    if (show) show(scene());
  }
}

void Match::run(int batch_index, Tick until, const Steering& steering) {
  thread_local Signals thread_signals;
  thread_local std::vector<Crew::Desk> thread_desks(kBatchShips);
  Signals& signals = thread_signals;
  Crew::Desk* const desks = thread_desks.data();
  signals.fit(spec_.game->channels);
  const std::span<Posting> postings = crews_.postings(batch_index);
  const Batch ships = crews_.batch(batch_index);
  // The next batch is most likely this thread's too, and its nets are far out in memory.
  desks[0].pass.ahead = batch_index + 1 < batches()
                            ? Lookahead(crews_.postings(batch_index + 1).front().crew.footprint())
                            : Lookahead();

  for (Tick tick = tick_; tick < until; ++tick) {
    ShipSet deciding = 0;  // these two are sets of postings
    ShipSet learning = 0;
    SensorMask sensors = 0;
    for (std::size_t i = 0; i < postings.size(); ++i) {
      const Crew& crew = postings[i].crew;
      if (!crew.decides_at(tick)) continue;
      deciding |= ShipSet{1} << i;
      learning |= ShipSet{crew.any_learning()} << i;
      sensors |= crew.sensors();
    }
    if (sensors != 0) game_->observe(ships, sensors, signals);
    if (learning != 0) roll_dice(spec_.seed, ships, tick, signals.dice.data());

    bool proposed = false;
    for_each_slot(deciding, [&](int i) {
      postings[i].crew.decide(signals, desks[i]);
      proposed = proposed || postings[i].crew.proposes();
    });
    for (const Posting& posting : postings) posting.crew.act(signals);
    if (!driven_.empty()) take_over(ships, signals);
    if (steering) steering(ships, signals.actions);
    if (proposed) game_->preview(ships, signals);
    game_->step(ships, tick, signals);
    for_each_slot(learning, [&](int i) { postings[i].crew.learn(signals, desks[i]); });
  }
}

void Match::take_over(Batch ships, Signals& signals) const {
  const auto end = driven_.lower_bound(ships.first + ships.ships);
  for (auto driven = driven_.lower_bound(ships.first); driven != end; ++driven) {
    for (std::size_t action = 0; const float level : driven->second) {
      signals.actions[action++][driven->first - ships.first] = level;
    }
  }
}

}  // namespace arena
