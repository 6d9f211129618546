// Spectators' targets. Each calls one ship, or all ships near it, away from their own goals: the
// first to arrive wins, and all go back to their own.
#pragma once

#include <array>

#include "common/core/limits.hpp"
#include "common/sim/thruster.hpp"

namespace arena {

class Calls {
 public:
  // Races are judged this often. Arrivals are timed, so the order within a round still counts.
  static constexpr int kRoundTicks = 8;

  explicit Calls(Thrusters& ships) : ships_(ships) {}

  // Follows the number of ships.
  void grow();
  std::uint32_t place(const PlaceTarget& command, Tick now);
  void move(const MoveTarget& command, Tick now);
  void drop(std::uint32_t owner);
  void clear();

  bool any() const { return count_ > 0; }
  bool called(int ship) const { return call_of_[ship] != 0; }
  // For kernels: 0 for each ship that is not called.
  const std::uint32_t* by_ship() const { return call_of_.data(); }
  // Notes that a called ship is within reach. Safe for different ships at once.
  void arrive(int ship, Tick tick);
  // Sends a ship back with no arrival, and leaves its goal to the caller. Safe as `arrive` is.
  void release(int ship) { call_of_[ship] = 0; }
  Tick next_meeting(Tick now) const {
    return any() ? (now / kRoundTicks + 1) * kRoundTicks : kForever;
  }
  // Ends a round, and returns the ships that won a target in it.
  std::vector<int> settle(Tick now);

  void visit_state(StateVisitor& visitor);
  void describe(Scene& scene);

 private:
  struct Call {
    std::uint32_t id = 0;
    std::uint32_t owner = 0;
    Point at;
    Tick expires = 0;
  };

  std::span<Call> calls() { return std::span(calls_).first(count_); }
  Point checked(Point at) const;
  std::vector<int> recruit(const PlaceTarget& command) const;
  void make_room(std::uint32_t owner);
  std::vector<int> crew_of(std::uint32_t id) const;
  void end(std::uint32_t id);

  Thrusters& ships_;
  std::array<Call, limits::kTargetsPerArena> calls_{};  // oldest first
  std::uint32_t count_ = 0;
  std::uint32_t last_id_ = 0;
  Aligned<std::uint32_t> call_of_;
  Aligned<float> own_x_, own_y_;  // the goal that a called ship goes back to
  Aligned<float> lead_;           // 0 until it arrives; then higher the earlier and closer it was
  std::vector<Scene::Arrival> arrivals_;
};

}  // namespace arena
