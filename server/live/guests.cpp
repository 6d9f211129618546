#include "server/live/guests.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/pilot/learners.hpp"

namespace arena {
namespace {

bool replaces(const Guest& newer, const Guest& older) {
  return newer.owner == older.owner && newer.driver == older.driver &&
         lower_case(newer.name) == lower_case(older.name);
}

Squad squad_of(const Guest& guest) {
  return {.ships = guest.ships,
          .pilots = std::make_shared<const std::vector<Pilot>>(1, guest.file.pilot),
          .learning = guest.learning,
          .teachable = guest.driver == 0};
}

// Kernels work on whole groups: of ships for a learner that may learn on any tick, else of neurons.
std::int64_t tick_cost(const Squad& squad) {
  constexpr int kPassesToLearn = 3;
  const Design& design = squad.design();
  if (rule_of(design.learner).yardstick == Yardstick::last_tick) {
    return std::int64_t{design.parameters()} * round_up(squad.ships, kGroup) *
           (squad.learning ? kPassesToLearn : 1);
  }
  std::int64_t cost = 0;
  for (const Layer& layer : design.layers) cost += layer.fan_in() * round_up(layer.outputs, kGroup);
  return cost * squad.ships;
}

// What a ship has for a pilot while someone flies it by hand.
Pilot idle_pilot(const GameInfo& game) {
  Design design{.layers = {{1, 1}},
                .inputs = {{kZeroChannel}},
                .outputs = {{game.channels.actions.front().name, 0}}};
  return {std::move(design), {0, 0}};
}

}  // namespace

void Guests::check_room(const Guest& guest, const Squad& squad) const {
  std::int64_t weights = squad.weights();
  std::int64_t entrants_weights = weights;
  int own_ships = guest.ships;
  std::int64_t own_cost = tick_cost(squad);
  std::int64_t entrants_cost = own_cost;
  for (int index = 0; const Squad& each : match_.spec().squads) {
    const Guest* other = index++ < first_squad_ ? nullptr : &guests_[index - 1 - first_squad_];
    if (other && replaces(guest, *other)) continue;
    weights += each.weights();
    if (!other || other->owner == kHostOwner) continue;
    entrants_weights += each.weights();
    entrants_cost += tick_cost(each);
    if (other->owner != guest.owner) continue;
    own_ships += each.ships;
    own_cost += tick_cost(each);
  }
  const auto check = [](std::int64_t amount, std::int64_t limit, std::string_view what) {
    if (amount > limit) throw Error("the limit is {} {}; recall some first", limit, what);
  };
  check(std::ssize(guests_) + 1, limits::kGuestsPerArena, "launched pilots in an arena");
  check(weights, limits::kWeightsPerArena, "weights in an arena");
  if (guest.owner == kHostOwner) return;
  check(own_ships, limits::kShipsPerEntrant, "ships for each entrant in an arena");
  if (own_cost > limits::kTickCostPerEntrant) {
    throw Error(
        "your ships would cost {} multiplications a tick, and the limit is {} for each entrant in "
        "an arena; launch fewer or smaller ones",
        own_cost, limits::kTickCostPerEntrant);
  }
  check(entrants_weights, limits::kEntrantWeightsPerArena,
        "weights for all entrants' ships in an arena");
  check(entrants_cost, limits::kTickCostOfEntrants,
        "multiplications a tick for all entrants' ships in an arena");
}

void Guests::add(Guest guest, Squad squad) {
  if (!guest.encoded) guest.encoded = std::make_shared<const std::string>(encode_pilot(guest.file));
  match_.add_squad(std::move(squad));
  if (guest.serial == 0) guest.serial = last_serial_ + 1;
  last_serial_ = std::max(last_serial_, guest.serial);
  note_change(guests_.emplace_back(std::move(guest)));
}

void Guests::note_change(const Guest& guest) {
  ++revision_;
  if (guest.driver == 0) ++launches_revision_;
}

void Guests::restore(Guest guest) {
  Squad squad = squad_of(guest);
  add(std::move(guest), std::move(squad));
}

void Guests::launch(Guest guest, bool learning) {
  check_fit(guest.file, *match_.spec().game);
  guest.learning = learning;
  Squad squad = squad_of(guest);
  check_room(guest, squad);
  add(std::move(guest), std::move(squad));
  const auto last = std::prev(guests_.end());
  const auto old =
      std::find_if(guests_.begin(), last, [&](const Guest& each) { return replaces(*last, each); });
  if (old == last) return;
  match_.remove_squad(first_squad_ + static_cast<int>(old - guests_.begin()));
  guests_.erase(old);
}

void Guests::recall(const std::string& name, const Account& account) {
  const int before = revision_;
  remove_if([&](const Guest& guest) {
    return account.controls(guest.owner) && lower_case(guest.name) == lower_case(name);
  });
  if (revision_ == before)
    throw Error("you have launched nothing named {} in this arena", in_quotes(name));
}

void Guests::remove_if(const std::function<bool(const Guest&)>& leaves) {
  for (int index = static_cast<int>(guests_.size()) - 1; index >= 0; --index) {
    if (!leaves(guests_[index])) continue;
    match_.remove_squad(first_squad_ + index);
    note_change(guests_[index]);
    guests_.erase(guests_.begin() + index);
  }
}

void Guests::update(const std::function<void(Guest&)>& change) {
  for (Guest& guest : guests_) {
    const std::pair before(guest.name, guest.hidden);
    change(guest);
    if (before != std::pair(guest.name, guest.hidden)) note_change(guest);
  }
}

void Guests::board(SessionId session, const Account& account, std::int64_t now_ms) {
  if (std::ranges::count(guests_, session, &Guest::driver) > 0)
    throw Error("you already fly a ship");
  const GameInfo& game = *match_.spec().game;
  launch({.name = account.name,
          .file = {game.name, idle_pilot(game)},
          .owner = account.id,
          .driver = session},
         false);
  steer(session, {}, now_ms);
}

void Guests::steer(SessionId session, std::vector<float> actions, std::int64_t now_ms) {
  const auto guest = std::ranges::find(guests_, session, &Guest::driver);
  if (guest == guests_.end()) throw Error("you have no ship here; board one first");
  if (actions.empty()) actions = {0};
  match_.drive(first_ship(*guest), std::move(actions));
  guest->steered_ms = now_ms;
}

void Guests::free_silent_seats(std::int64_t now_ms) {
  remove_if([now_ms](const Guest& guest) {
    return guest.driver != 0 &&
           std::chrono::milliseconds(now_ms - guest.steered_ms) > limits::kSteeringSilence;
  });
}

int Guests::first_ship(const Guest& guest) const {
  int ship = match_.ships();
  for (const Guest* later = &guest; later != guests_.data() + guests_.size(); ++later)
    ship -= later->ships;
  return ship;
}

const Guest* Guests::of_ship(int ship) const {
  const int index = match_.squad_of(ship) - first_squad_;
  return index < 0 ? nullptr : &guests_[index];
}

}  // namespace arena
