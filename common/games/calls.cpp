#include "common/games/calls.hpp"

#include <map>

#include "common/games/target_checks.hpp"

namespace arena {
namespace {

constexpr float kCallingDistance = 400;
constexpr Tick kLifeTicks = 60 * kThrusterTicksPerSecond;

}  // namespace

void Calls::grow() {
  call_of_.grow_to_ships(ships_.ships);
  for (auto* column : {&own_x_, &own_y_, &lead_}) column->grow_to_ships(ships_.ships);
}

Point Calls::checked(Point at) const {
  check_inside(at, ships_.bounds);
  return at;
}

// The nearest come first. A ship changes hands only if that leaves its last owner no fewer than the
// new one, so placing targets faster gains nothing.
std::vector<int> Calls::recruit(const PlaceTarget& command) const {
  std::map<std::uint32_t, std::uint32_t> owners;  // of the calls that count
  for (const Call& call : std::span(calls_).first(command.shares ? count_ : 0)) {
    if (std::ranges::count(command.absent_owners, call.owner) == 0) owners[call.id] = call.owner;
  }
  std::map<std::uint32_t, int> held;
  for (int ship = 0; ship < ships_.ships; ++ship) {
    if (called(ship) && owners.contains(call_of_[ship])) ++held[owners[call_of_[ship]]];
  }
  const auto holder = [&](int ship) {
    const auto found = called(ship) ? owners.find(call_of_[ship]) : owners.end();
    return found == owners.end() ? nullptr : &held[found->second];
  };
  int& mine = held[command.owner];
  const auto is_free = [&](const int* theirs) {
    return theirs == nullptr || theirs == &mine || *theirs > mine + 1;
  };

  std::vector<std::pair<float, int>> near;
  std::pair<float, int> nearest{HUGE_VALF, -1};
  const int end = command.ship ? *command.ship + 1 : ships_.ships;
  for (int ship = command.ship.value_or(0); ship < end; ++ship) {
    if (!is_free(holder(ship))) continue;
    const float gap = distance(ships_.position(ship), command.at);
    if (gap < kCallingDistance) near.emplace_back(gap, ship);
    nearest = std::min(nearest, {gap, ship});
  }
  if (nearest.second < 0) {
    throw Error("{} called by someone else's target, and you have your share",
                command.ship ? "that ship is" : "every ship is");
  }
  if (near.empty()) return {nearest.second};
  std::ranges::sort(near);
  std::vector<int> crew;
  for (const auto& [gap, ship] : near) {
    int* const theirs = holder(ship);
    if (!is_free(theirs)) continue;
    if (theirs != nullptr) --*theirs;
    ++mine;
    crew.push_back(ship);
  }
  return crew;
}

void Calls::make_room(std::uint32_t owner) {
  if (std::ranges::count(calls(), owner, &Call::owner) >= limits::kTargetsPerSpectator) {
    end(std::ranges::find(calls(), owner, &Call::owner)->id);
  }
  if (count_ == calls_.size()) {
    throw Error("the arena already has its limit of {} targets", limits::kTargetsPerArena);
  }
}

std::uint32_t Calls::place(const PlaceTarget& command, Tick now) {
  const Point at = checked(command.at);
  const std::vector<int> crew = recruit(command);
  make_room(command.owner);
  calls_[count_++] = {++last_id_, command.owner, at, now + kLifeTicks};
  for (const int ship : crew) {
    if (!called(ship)) {
      own_x_[ship] = ships_.goal_x[ship];
      own_y_[ship] = ships_.goal_y[ship];
    }
    call_of_[ship] = last_id_;
    lead_[ship] = 0;
    ships_.set_goal(ship, at);
  }
  return last_id_;
}

void Calls::move(const MoveTarget& command, Tick now) {
  const auto call = std::ranges::find(calls(), command.target, &Call::id);
  if (call == calls().end()) throw Error("target {} is gone", command.target);
  check_mover(command, call->owner);
  call->at = checked(command.to);
  call->expires = now + kLifeTicks;
  for (const int ship : crew_of(call->id)) ships_.set_goal(ship, call->at);
}

std::vector<int> Calls::crew_of(std::uint32_t id) const {
  std::vector<int> crew;
  for (int ship = 0; ship < ships_.ships; ++ship) {
    if (call_of_[ship] == id) crew.push_back(ship);
  }
  return crew;
}

void Calls::end(std::uint32_t id) {
  for (const int ship : crew_of(id)) {
    ships_.set_goal(ship, {own_x_[ship], own_y_[ship]});
    call_of_[ship] = 0;
    lead_[ship] = 0;
  }
  const auto call = std::ranges::find(calls(), id, &Call::id);
  std::shift_left(call, calls().end(), 1);
  calls_[--count_] = {};
}

void Calls::drop(std::uint32_t owner) {
  for (const Call call : std::vector(calls().begin(), calls().end())) {
    if (call.owner == owner) end(call.id);
  }
}

void Calls::clear() {
  while (any()) end(calls_[0].id);
}

void Calls::arrive(int ship, Tick tick) {
  lead_[ship] = std::max(lead_[ship], ships_.claim(ship, kRoundTicks - tick % kRoundTicks));
}

std::vector<int> Calls::settle(Tick now) {
  struct Tally {
    std::uint32_t ships = 0;
    int leader = 0;
    float lead = 0;
  };
  std::map<std::uint32_t, Tally> tallies;
  for (int ship = 0; ship < ships_.ships; ++ship) {
    if (!called(ship)) continue;
    Tally& tally = tallies[call_of_[ship]];
    ++tally.ships;
    if (lead_[ship] > tally.lead) tally = {tally.ships, ship, lead_[ship]};
  }
  std::vector<int> winners;
  for (const Call call : std::vector(calls().begin(), calls().end())) {
    const Tally tally = tallies[call.id];
    if (tally.lead > 0) {
      winners.push_back(tally.leader);
      if (arrivals_.size() < calls_.size()) {
        arrivals_.push_back({call.id, static_cast<std::uint32_t>(tally.leader), to_units(call.at.x),
                             to_units(call.at.y), tally.ships - 1});
      }
    }
    if (tally.lead > 0 || tally.ships == 0 || now >= call.expires) end(call.id);
  }
  return winners;
}

void Calls::visit_state(StateVisitor& visitor) {
  visitor.field("calls", std::span<Call>(calls_));
  visitor.value("call_count", count_);
  visitor.value("last_call", last_id_);
  visitor.per_ship("call", call_of_.first(ships_.ships));
  visitor.per_ship("own_x", own_x_.first(ships_.ships));
  visitor.per_ship("own_y", own_y_.first(ships_.ships));
  visitor.per_ship("lead", lead_.first(ships_.ships));
}

void Calls::describe(Scene& scene) {
  scene.arrivals = std::exchange(arrivals_, {});
  if (!any()) return;
  std::map<std::uint32_t, std::uint32_t> crews;
  for (int ship = 0; ship < ships_.ships; ++ship) {
    if (!called(ship)) continue;
    ++crews[call_of_[ship]];
    scene.columns[Scene::kStatus][ship] |= Scene::kCalled;
  }
  for (const Call& call : calls()) {
    scene.targets.push_back(
        {call.id, call.owner, to_units(call.at.x), to_units(call.at.y), crews[call.id]});
  }
}

}  // namespace arena
