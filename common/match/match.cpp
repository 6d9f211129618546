#include "common/match/match.hpp"

#include <cassert>
#include <cmath>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/simd.hpp"
#include "common/match/dice.hpp"
#include "common/match/state_visitors.hpp"
#include "common/match/threads.hpp"

namespace arena {
namespace {

Nets nets_of(const Squad& squad) {
  if (squad.teachable) return Nets::teachable;
  const bool one_net = squad.pilots->size() == 1 && !squad.pilots->front().weights.empty();
  return one_net ? Nets::shared : Nets::fixed;
}

}  // namespace

Match::Match(MatchSpec spec) : spec_(std::move(spec)), tick_(spec_.first_tick) {
  spec_.course = spec_.game->course(spec_.drawing.empty() ? spec_.course : kDrawnCourse).name;
  for (int squad = 0; squad < std::ssize(spec_.squads); ++squad) post(squad);
  assert(ships_ > 0);
  game_ = spec_.game->create({spec_.course, spec_.seed, ships_, spec_.worlds, spec_.drawing});
  for_each_parallel(batches(), [this](int index) {
    for (Posting& posting : batches_[index]) start_nets(index, posting);
  });
}

Batch Match::batch(int index) const {
  return {index * kBatchShips, std::min(kBatchShips, ships_ - index * kBatchShips)};
}

// Gives a squad the next free slots, as one crew in each batch that it touches.
void Match::post(int squad_index) {
  const Squad& squad = spec_.squads[squad_index];
  if (squad.ships > limits::kShipsPerArena - ships_) {
    throw Error("an arena holds at most {} ships", limits::kShipsPerArena);
  }
  for (int posted = 0; posted < squad.ships;) {
    const int slot = ships_ % kBatchShips;
    const int count = std::min(squad.ships - posted, kBatchShips - slot);
    Crew crew(squad.design(), nets_of(squad), spec_.game->channels, slot, count);
    for (int ship = 0; ship < count; ++ship) crew.set_learning(ship, squad.learning);
    if (slot == 0) batches_.emplace_back();
    batches_.back().push_back({std::move(crew), squad_index, posted});
    posted += count;
    ships_ += count;
  }
}

void Match::start_nets(int batch_index, Posting& posting) {
  const Squad& squad = spec_.squads[posting.squad];
  for (int ship = 0; ship < posting.crew.distinct_nets(); ++ship) {
    const Pilot& pilot = (*squad.pilots)[(posting.first_in_squad + ship) % squad.pilots->size()];
    if (pilot.weights.empty()) {
      const int id = batch(batch_index).first + posting.crew.first_slot() + ship;
      const Random random(spec_.seed, Purpose::weights, id, resets_);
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
  Postings& postings = batches_[batch_index];
  const Batch ships = batch(batch_index);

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
  const auto [posting, place] = locate(ship);
  const_cast<Crew&>(posting.crew).put_net(place, weights, {});
}

void Match::add_squad(Squad squad) {
  const int before = ships_;
  const int index = static_cast<int>(spec_.squads.size());
  spec_.squads.push_back(std::move(squad));
  try {
    post(index);
  } catch (const Error&) {
    spec_.squads.pop_back();
    throw;
  }
  for (int at = before / kBatchShips; at < std::ssize(batches_); ++at) {
    for (Posting& posting : batches_[at]) {
      if (posting.squad == index) start_nets(at, posting);
    }
  }
  remake_game(before, 0);
}

void Match::remove_squad(int squad) {
  const int gone = spec_.squads[squad].ships;
  if (gone == ships_) throw Error("an arena needs at least one ship");
  int first = 0;
  for (int earlier = 0; earlier < squad; ++earlier) first += spec_.squads[earlier].ships;
  std::vector<std::pair<Pilot, bool>> movers;
  for (int ship = first + gone; ship < ships_; ++ship)
    movers.emplace_back(pilot(ship), learning(ship));

  batches_.resize(round_up(first, kBatchShips) / kBatchShips);
  while (!batches_.empty() && batches_.back().back().squad >= squad) batches_.back().pop_back();
  ships_ = first;
  spec_.squads.erase(spec_.squads.begin() + squad);
  for (int later = squad; later < std::ssize(spec_.squads); ++later) post(later);
  for (int ship = first; const auto& [mover, learns] : movers) {
    const auto [posting, place] = locate(ship++);
    Crew& crew = const_cast<Crew&>(posting.crew);
    crew.put_net(place, mover.weights, mover.momentum);
    crew.set_learning(place, learns);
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
  auto game = spec_.game->create({spec_.course, spec_.seed, ships_, {}, spec_.drawing});
  carry_over(*game_, *game, ships_, first_gone, gone);
  game_ = std::move(game);
}

void Match::check_ship(int ship) const {
  if (ship < 0 || ship >= ships_) {
    throw Error("there is no ship {}; ids go from 0 to {}", ship, ships_ - 1);
  }
}

std::pair<const Match::Posting&, int> Match::locate(int ship) const {
  check_ship(ship);
  const int slot = ship % kBatchShips;
  const Posting* posting = &batches_[ship / kBatchShips].back();
  while (posting->crew.first_slot() > slot) --posting;
  return {*posting, slot - posting->crew.first_slot()};
}

void Match::set_learning(bool on, std::optional<int> ship) {
  if (ship && on && !spec_.squads[locate(*ship).first.squad].teachable) {
    throw Error("ship {} has a pilot that can't learn", *ship);
  }
  if (ship) check_ship(*ship);
  for (int id = 0; Postings & postings : batches_) {
    for (Posting& posting : postings) {
      const bool teachable = spec_.squads[posting.squad].teachable;
      for (int i = 0; i < posting.crew.ships(); ++i, ++id) {
        if (teachable && ship.value_or(id) == id) posting.crew.set_learning(i, on);
      }
    }
  }
}

void Match::reset(bool nets) {
  ++resets_;
  game_->reset();
  for_each_parallel(batches(), [&](int index) {
    for (Posting& posting : batches_[index]) {
      posting.crew.let_go();
      if (nets) start_nets(index, posting);
    }
  });
}

std::uint32_t Match::place_target(const PlaceTarget& command) {
  if (command.ship) check_ship(*command.ship);
  return game_->place_target(command, tick_);
}

std::vector<float> Match::scores() const {
  std::vector<float> scores(ships_);
  for (int ship = 0; ship < ships_; ++ship) scores[ship] = game_->outcome(ship).score;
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
  for (Posting& posting : batches_[index]) posting.crew.visit_state(visitor);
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
    column.resize(ships_);
  }
  std::int32_t* status = scene.columns[Scene::kStatus].data();
  for (const Postings& postings : batches_) {
    for (const Posting& posting : postings) {
      for (int i = 0; posting.crew.any_learning() && i < posting.crew.ships(); ++i) {
        status[i] = posting.crew.learning(i) ? Scene::kLearning : 0;
      }
      status += posting.crew.ships();
    }
  }
  for (const auto& driven : driven_) scene.columns[Scene::kStatus][driven.first] |= Scene::kDriven;
  game_->describe(scene);
  return scene;
}

bool Match::learning(int ship) const {
  const auto [posting, place] = locate(ship);
  return posting.crew.learning(place);
}

Pilot Match::pilot(int ship) const {
  const auto [posting, place] = locate(ship);
  return posting.crew.pilot(place);
}

std::vector<float> Match::senses(int ship) const {
  check_ship(ship);
  const Channels& channels = spec_.game->channels;
  const FlushDenormals flush;
  Signals signals;
  signals.fit(channels);
  game_->observe(batch(ship / kBatchShips), (1U << channels.sensor_sets.size()) - 1, signals);
  std::vector<float> values(channels.inputs.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = signals.inputs[i][ship % kBatchShips];
  return values;
}

std::vector<std::vector<float>> Match::activations(int ship) const {
  const auto [posting, place] = locate(ship);
  const FlushDenormals flush;
  Signals signals;
  signals.fit(spec_.game->channels);
  game_->observe(batch(ship / kBatchShips), posting.crew.sensors(), signals);
  return posting.crew.activations(place, signals);
}

}  // namespace arena
