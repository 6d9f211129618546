#include "common/match/match.hpp"

#include <cassert>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "common/core/simd.hpp"
#include "common/match/dice.hpp"
#include "common/match/threads.hpp"

namespace arena {
namespace {

class HashVisitor final : public StateVisitor {
 public:
  bool writes() const override { return false; }
  Hasher hasher;

 private:
  void visit(std::string_view /*name*/, std::span<std::byte> bytes) override {
    hasher.add_all(bytes);
  }
};

Nets nets_of(const Squad& squad) {
  if (squad.teachable) return Nets::teachable;
  const bool one_net = squad.pilots->size() == 1 && !squad.pilots->front().weights.empty();
  return one_net ? Nets::shared : Nets::fixed;
}

}  // namespace

Match::Match(MatchSpec spec) : spec_(std::move(spec)), tick_(spec_.first_tick) {
  spec_.course = spec_.game->course(spec_.course).name;
  for (int squad = 0; squad < std::ssize(spec_.squads); ++squad) post(squad);
  assert(ships_ > 0);
  game_ = spec_.game->create({spec_.course, spec_.seed, ships_, spec_.worlds});
  for_each_parallel(static_cast<int>(batches_.size()), [this](int index) {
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

void Match::advance(Tick ticks) {
  const Tick end = tick_ + ticks;
  while (tick_ < end) {
    const Tick meeting = game_->next_meeting(tick_);
    const Tick until = std::min(end, meeting);
    for_each_parallel(static_cast<int>(batches_.size()),
                      [this, until](int index) { run(index, until); });
    tick_ = until;
    if (tick_ != meeting) continue;
    const FlushDenormals flush;
    game_->settle(tick_);
  }
}

void Match::run(int batch_index, Tick until) {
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
    if (proposed) game_->preview(ships, signals);
    game_->step(ships, tick, signals);
    for_each_slot(learning, [&](int i) { postings[i].crew.learn(signals, desks[i]); });
  }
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
  for_each_parallel(static_cast<int>(batches_.size()), [&](int index) {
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
  visitor.value("tick", tick_);
  visitor.value("resets", resets_);
  game_->visit_state(visitor);
  for (Postings& postings : batches_) {
    for (Posting& posting : postings) posting.crew.visit_state(visitor);
  }
}

std::uint64_t Match::hash() {
  HashVisitor visitor;
  visit_state(visitor);
  return visitor.hasher.value();
}

Scene Match::scene() {
  Scene scene{.tick = tick_, .resets = resets_};
  for (auto& column : scene.columns) column.resize(ships_);
  std::int32_t* status = scene.columns[Scene::kStatus].data();
  for (const Postings& postings : batches_) {
    for (const Posting& posting : postings) {
      for (int i = 0; i < posting.crew.ships(); ++i) {
        *status++ = posting.crew.learning(i) ? Scene::kLearning : 0;
      }
    }
  }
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

std::vector<std::vector<float>> Match::activations(int ship) const {
  const auto [posting, place] = locate(ship);
  const FlushDenormals flush;
  Signals signals;
  signals.fit(spec_.game->channels);
  game_->observe(batch(ship / kBatchShips), posting.crew.sensors(), signals);
  return posting.crew.activations(place, signals);
}

}  // namespace arena
