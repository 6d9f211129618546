// The commands that change a match between its ticks.

#include <cassert>
#include <cmath>

#include "common/core/error.hpp"
#include "common/match/match.hpp"
#include "common/match/state_visitors.hpp"

namespace arena {
namespace {

void set_learner(Posting& posting, int ship, bool on) {
  const ShipSet own = ShipSet{1} << (ship - posting.first_ship);
  posting.crew.set_learners((posting.crew.learners() & ~own) | (on ? own : 0));
}

}  // namespace

void Match::drive(int ship, std::vector<float> actions) {
  check_ship(ship);
  const std::vector<Channel>& channels = spec_.game->channels.actions;
  if (actions.empty()) return static_cast<void>(driven_.erase(ship));
  if (actions.size() > channels.size()) {
    throw Error("{} actions were given, but {} has {}", actions.size(), spec_.game->name,
                channels.size());
  }
  actions.resize(channels.size());
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (!std::isfinite(actions[i]))
      throw Error("the action {} is not a finite number", channels[i].name);
    actions[i] = std::clamp(actions[i], channels[i].low, channels[i].high);
  }
  driven_[ship] = std::move(actions);
}

void Match::put_net(int ship, std::span<const float> weights) {
  Posting& posting = crews_.posting_of(ship);
  posting.crew.put_net(ship - posting.first_ship, weights, {});
}

void Match::add_squad(Squad squad) {
  const int before = ships();
  crews_.post(squad, static_cast<int>(spec_.squads.size()), spec_.game->channels);
  spec_.squads.push_back(std::move(squad));
  for (int ship = before; ship < ships(); ship += crews_.posting_of(ship).crew.ships()) {
    start_nets(crews_.posting_of(ship));
  }
  remake_game(before, 0);
}

void Match::remove_squad(int squad) {
  const int gone = spec_.squads[squad].ships;
  if (gone == ships()) throw Error("an arena needs at least one ship");
  int first = 0;
  for (int earlier = 0; earlier < squad; ++earlier) first += spec_.squads[earlier].ships;
  std::vector<std::pair<Pilot, bool>> movers;
  for (int ship = first + gone; ship < ships(); ++ship)
    movers.emplace_back(pilot(ship), learning(ship));

  crews_.dismiss_from(squad);
  spec_.squads.erase(spec_.squads.begin() + squad);
  for (int later = squad; later < std::ssize(spec_.squads); ++later) {
    crews_.post(spec_.squads[later], later, spec_.game->channels);
  }
  for (int ship = first; const auto& [mover, learns] : movers) {
    Posting& posting = crews_.posting_of(ship);
    posting.crew.put_net(ship - posting.first_ship, mover.weights, mover.momentum);
    set_learner(posting, ship++, learns);
  }
  for (auto& [ship, actions] : std::exchange(driven_, {})) {
    if (ship < first || ship >= first + gone)
      driven_[ship < first ? ship : ship - gone] = std::move(actions);
  }
  remake_game(first, gone);
}

// Games know nothing of ships that come and go: a new one takes over the state of the old.
void Match::remake_game(int first_gone, int gone) {
  assert(spec_.worlds.empty());
  auto game = spec_.game->create({spec_.course, spec_.seed, ships(), {}, spec_.drawing});
  carry_over(*game_, *game, ships(), first_gone, gone);
  game_ = std::move(game);
}

bool Match::restart_world(int world, std::uint64_t seed) {
  const auto worlds = static_cast<int>(spec_.worlds.size());
  for (int ship = world; ship < ships(); ship += worlds) {
    const Crew& crew = crews_.posting_of(ship).crew;
    if (crew.drives() && !crew.decides_at(tick_)) return false;
  }
  if (!game_->restart_world(world, seed, tick_)) return false;
  spec_.worlds[world] = seed;
  for (int ship = world; ship < ships(); ship += worlds) {
    Posting& posting = crews_.posting_of(ship);
    posting.crew.let_go(ShipSet{1} << (ship - posting.first_ship));
  }
  return true;
}

void Match::set_learning(bool on, std::optional<int> ship) {
  if (ship) {
    Posting& posting = crews_.posting_of(*ship);
    if (on && !spec_.squads[posting.squad].teachable) {
      throw Error("ship {} has a pilot that can't learn", *ship);
    }
    return set_learner(posting, *ship, on);
  }
  crews_.for_each_posting([&](Posting& posting) {
    posting.crew.set_learners(on && spec_.squads[posting.squad].teachable ? ~ShipSet{0} : 0);
  });
}

void Match::reset(bool nets) {
  ++resets_;
  game_->reset();
  crews_.for_each_posting([&](Posting& posting) {
    posting.crew.let_go(~ShipSet{0});
    if (nets) start_nets(posting);
  });
}

std::uint32_t Match::place_target(const PlaceTarget& command) {
  if (command.ship) check_ship(*command.ship);
  return game_->place_target(command, tick_);
}

}  // namespace arena
