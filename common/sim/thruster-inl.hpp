// How thruster ships move and what they sense, for one vector of ships.
#if defined(ARENA_THRUSTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_THRUSTER_INL
#undef ARENA_THRUSTER_INL
#else
#define ARENA_THRUSTER_INL
#endif

#include "common/core/simd-inl.hpp"
#include "common/sim/thruster.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

struct Motion {
  Floats x, y, vx, vy;
};

HWY_INLINE Ints load(const std::int32_t* from) {
  return hn::LoadU(kInts, from);
}

HWY_INLINE Floats gather(const Aligned<float>& column, Ints index) {
  return hn::GatherIndex(kFloats, column.data(), index);
}

HWY_INLINE void swap_if(Mask mask, Floats& a, Floats& b) {
  const Floats was = a;
  a = hn::IfThenElse(mask, b, a);
  b = hn::IfThenElse(mask, was, b);
}

HWY_INLINE Motion choose(Mask mask, const Motion& yes, const Motion& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.vx, no.vx), hn::IfThenElse(mask, yes.vy, no.vy)};
}

// Writes one vector of ships' inputs, channel after channel.
struct InputWriter {
  HWY_INLINE void value(Floats input) {
    store(input, next);
    next += kBatchShips;
  }
  // These two go with `add_offset_channels` and `add_motion_channels`.
  HWY_INLINE void offset(Floats dx, Floats dy) {
    const Floats scale = all(1) / (length(dx, dy) + all(kHalfOffset));
    value(dx * scale);
    value(dy * scale);
  }
  HWY_INLINE void motion(const Motion& relative) {
    offset(relative.x, relative.y);
    value(relative.vx);
    value(relative.vy);
  }

  float* next;
};

HWY_INLINE Motion load_motion(const Thrusters& ships, int ship) {
  return {load(ships.x.at(ship)), load(ships.y.at(ship)), load(ships.vx.at(ship)),
          load(ships.vy.at(ship))};
}

HWY_INLINE void store_motion(const Motion& motion, Thrusters& ships, int ship) {
  store(motion.x, ships.x.at(ship));
  store(motion.y, ships.y.at(ship));
  store(motion.vx, ships.vx.at(ship));
  store(motion.vy, ships.vy.at(ship));
}

HWY_INLINE Floats distance_to_goal(const Motion& motion, const Thrusters& ships, int ship) {
  return length(load(ships.goal_x.at(ship)) - motion.x, load(ships.goal_y.at(ship)) - motion.y);
}

// A ship stops at a wall and loses its speed into it.
HWY_INLINE void glide(Floats& position, Floats& velocity, float wall) {
  const Floats free = position + velocity;
  position = clamp(free, 0, wall);
  velocity = hn::IfThenElseZero(position == free, velocity);
}

// One tick under the nozzle levels in `slot`, and the pull of gravity.
HWY_INLINE Motion fly(Motion motion, const Columns& nozzles, int slot, Floats pull_x, Floats pull_y,
                      Point bounds) {
  const Floats ax = load(nozzles[kLeft] + slot) - load(nozzles[kRight] + slot);
  const Floats ay = load(nozzles[kUpper] + slot) - load(nozzles[kLower] + slot);
  motion.vx = clamp(all(0.99f) * motion.vx + ax * all(0.2f) + pull_x, -1, 1);
  motion.vy = clamp(all(0.99f) * motion.vy + ay * all(0.2f) + pull_y, -1, 1);
  glide(motion.x, motion.vx, bounds.x);
  glide(motion.y, motion.vy, bounds.y);
  return motion;
}

// Moves a batch one tick by `move(motion, slot)`, and keeps the result only if given somewhere to
// keep it. Sets `change`, and returns the ships that end within reach of their goals.
template <class Move>
HWY_INLINE ShipSet fly_batch(const Thrusters& ships, Batch batch, float* change, Thrusters* moved,
                             const Move& move) {
  ShipSet reached = 0;
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Motion before = load_motion(ships, ship);
    const Motion after = move(before, slot);
    const Floats gap = distance_to_goal(after, ships, ship);
    store(gap - distance_to_goal(before, ships, ship), change + slot);
    reached |= to_set(gap < all(kReach), slot);
    if (moved) store_motion(after, *moved, ship);
  }
  return reached & first_slots(batch.ships);
}

HWY_INLINE Floats velocity_step(Floats velocity) {
  return hn::Floor(all(2) * (velocity + all(1))) * all(0.25f);
}

// Writes the `coarse` and `full` inputs, if wanted.
HWY_INLINE void sense_goal(const Thrusters& ships, Batch batch, SensorMask sensors,
                           Columns& inputs) {
  const Point per_pixel{2 / ships.bounds.x, 2 / ships.bounds.y};
  float* const columns = inputs[0];
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Motion motion = load_motion(ships, ship);
    const Floats dx = load(ships.goal_x.at(ship)) - motion.x;
    const Floats dy = load(ships.goal_y.at(ship)) - motion.y;
    const auto put = [&](int input, Floats value)
                         HWY_ATTR { store(value, columns + input * kBatchShips + slot); };
    if ((sensors & kCoarseSensors) != 0) {
      put(kFirstCoarseInput + 0, indicator(dx < all(0)));
      put(kFirstCoarseInput + 1, velocity_step(motion.vx));
      put(kFirstCoarseInput + 2, indicator(dy < all(0)));
      put(kFirstCoarseInput + 3, velocity_step(motion.vy));
    }
    if ((sensors & kFullSensors) != 0) {
      put(kFirstFullInput + 0, dx * all(0.01f));
      put(kFirstFullInput + 1, dy * all(0.01f));
      put(kFirstFullInput + 2, motion.vx);
      put(kFirstFullInput + 3, motion.vy);
      put(kFirstFullInput + 4, motion.x * all(per_pixel.x) - all(1));
      put(kFirstFullInput + 5, motion.y * all(per_pixel.y) - all(1));
    }
  }
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
