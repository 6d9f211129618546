#include "client/python/native/worlds.hpp"

#include <cassert>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/match/threads.hpp"

namespace arena::python {

Worlds::Worlds(Task task, int count, int threads, bool filmed)
    : task_(std::move(task)),
      threads_(within("threads", threads, 1, limits::kThreads)),
      cohort_size_(filmed ? 1 : kBatchShips / task_.seats),
      worlds_(within("num_envs", count, 1, limits::kShipsPerArena)),
      results_(count, task_.inputs.size()) {
  // Only the game can judge a drawing, and a bad one should be refused now.
  const Cohort::Member first{0, 0};
  Cohort trial(task_, {}, {&first, 1}, 1, results_);
  // A last decision that is cut short would be so for the whole cohort.
  reuses_places_ = !filmed && task_.episode_ticks % task_.decision_ticks == 0 &&
                   trial.match().restart_world(0, 0);
}

void Worlds::seed(int world, std::uint64_t seed) {
  const std::lock_guard lock(turn_);
  World& seeded = worlds_.at(world);
  seeded.seeds = Random(seed, task_.purpose, 0);
  // Evaluation keeps the order of `arena eval`. In training, neighbours meet different opponents.
  const bool staggered = task_.purpose == Purpose::training;
  seeded.next_episode = staggered ? static_cast<int>(seed % opponents()) * task_.seats : 0;
}

// As in a trial, a seed is flown from every seat before the next.
Pairing Worlds::draw_episode(World& world) const {
  const Pairing pairing = pairing_of(world.next_episode, task_.seats, opponents());
  const std::uint64_t seed = draw_episode_seed(world.seeds, task_.purpose);
  if (pairing.seat == 0) world.seed = seed;
  world.next_episode = (world.next_episode + 1) % (task_.seats * opponents());
  return pairing;
}

void Worlds::restart(std::span<const bool> chosen) {
  assert(chosen.size() == worlds_.size());
  const std::lock_guard lock(turn_);
  for (int row = 0; row < count(); ++row) {
    World& world = worlds_[row];
    if (chosen[row] && world.cohort) world.cohort->release(world.place, row);
  }
  struct Queue {
    std::vector<Cohort::Member> members;
    std::size_t next_cohort = 0;  // those before it have no place for this pairing
  };
  std::map<Pairing, Queue> queues;
  for (int row = 0; row < count(); ++row) {
    if (!chosen[row]) continue;
    const Pairing pairing = draw_episode(worlds_[row]);
    const Cohort::Member member{row, worlds_[row].seed};
    auto& [members, next_cohort] = queues[pairing];
    if (reuses_places_ && take_vacancy(pairing, member, next_cohort)) continue;
    members.push_back(member);
    if (members.size() == cohort_size_) launch(pairing, std::exchange(members, {}));
  }
  for (const auto& [pairing, queue] : queues) {
    if (!queue.members.empty()) launch(pairing, queue.members);
  }
  for (const auto& cohort : flying_) cohort->welcome(results_);
  std::erase_if(flying_, [](const auto& cohort) { return !cohort->flying(); });
}

// The oldest cohorts fill first, so that any others that are not needed empty out.
bool Worlds::take_vacancy(Pairing pairing, Cohort::Member member, std::size_t& next_cohort) {
  for (; next_cohort < flying_.size(); ++next_cohort) {
    const std::shared_ptr<Cohort>& cohort = flying_[next_cohort];
    if (cohort->pairing() != pairing) continue;
    if (const std::optional<int> place = cohort->admit(member, results_)) {
      settle(member.row, cohort, *place);
      return true;
    }
  }
  return false;
}

void Worlds::launch(Pairing pairing, std::span<const Cohort::Member> members) {
  // A cohort has places to spare for later, if they are few beside all the worlds.
  const std::size_t roomy = reuses_places_ ? std::min(worlds_.size() / 16, cohort_size_) : 0;
  const auto places = static_cast<int>(std::max(members.size(), roomy));
  flying_.push_back(std::make_shared<Cohort>(task_, pairing, members, places, results_));
  for (int place = 0; const Cohort::Member& member : members)
    settle(member.row, flying_.back(), place++);
}

void Worlds::settle(int row, std::shared_ptr<Cohort> cohort, int place) {
  World& world = worlds_[row];
  world.cohort = std::move(cohort);
  world.place = place;
  ++world.starts;
}

void Worlds::step(std::span<const float> actions) {
  assert(actions.size() == worlds_.size() * task_.game->channels.actions.size());
  const std::lock_guard lock(turn_);
  std::ranges::fill(results_.rewards, 0.0f);
  std::ranges::fill(results_.terminated, 0);
  std::ranges::fill(results_.truncated, 0);
  const std::size_t cohorts = flying_.size();
  const int shares = static_cast<int>(std::min<std::size_t>(threads_, cohorts));
  const auto step_share = [&](int share) {
    for (std::size_t i = cohorts * share / shares; i < cohorts * (share + 1) / shares; ++i) {
      if (flying_[i]->flying()) flying_[i]->step(actions.data(), results_);
    }
  };
  if (shares > 0) for_each_parallel(shares, std::cref(step_share));
}

Shot Worlds::film(int world) {
  const std::lock_guard lock(turn_);
  const World& filmed = worlds_.at(world);
  if (!filmed.cohort) throw Error("there is nothing to render before the first reset");
  Match& match = filmed.cohort->match();
  Shot shot{match.stage(),
            match.scene(),
            filmed.cohort->ship(filmed.place),
            {filmed.starts, match.game().stage_revision()}};
  shot.stage.squads = {{.ships = match.ships()}};
  return shot;
}

}  // namespace arena::python
