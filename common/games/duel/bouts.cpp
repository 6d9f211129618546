#include "common/games/duel/bouts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/duel/bouts.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/trig-inl.hpp"
#include "common/sim/encounter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

using duel::Bouts;

constexpr SensorMask kCombatSensors = 2;
constexpr int kSensedShots = 2;
constexpr float kCloseShave = 40;  // a shot that will pass closer than this is a threat
constexpr float kGoodRange = 120;

// The sine and cosine of the turn that would point a gun along (dx, dy).
struct Aim {
  Floats side, ahead;
};

HWY_INLINE Aim aim_of(Floats gun, Floats dx, Floats dy) {
  const Floats scale = all(1) / hn::Max(length(dx, dy), all(1));
  const Floats x = cos_degrees(gun);
  const Floats y = sin_degrees(gun);
  return {(x * dy - y * dx) * scale, (x * dx + y * dy) * scale};
}

void sense_shots(const Bouts& bouts, const Motion& own, Ints enemy, InputWriter& put) {
  Nearest<kSensedShots> coming;
  for (const duel::Shot& shot : bouts.shots) {
    const Motion seen{gather(shot.x, enemy) - own.x, gather(shot.y, enemy) - own.y,
                      gather(shot.vx, enemy) * all(1 / duel::kShotSpeed),
                      gather(shot.vy, enemy) * all(1 / duel::kShotSpeed)};
    const Mask comes =
        hn::And(gather(shot.flying, enemy) > all(0), seen.x * seen.vx + seen.y * seen.vy < all(0));
    coming.offer(seen, hn::IfThenElse(comes, seen.x * seen.x + seen.y * seen.y, all(kFar)));
  }
  for (const Motion& shot : coming.motions) put.motion(shot);
  const Motion& first = coming.motions[0];
  const Floats miss = first.x * first.vy - first.y * first.vx;
  const Floats threat =
      hn::CopySign(hn::Max(all(1) - hn::Abs(miss) * all(1 / kCloseShave), all(0)), miss);
  put.value(threat * first.vy);
  put.value(all(0) - threat * first.vx);
}

void sense_duel(const Bouts& bouts, Batch batch, SensorMask sensors, Columns& inputs) {
  const Thrusters& ships = bouts.ships;
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Motion own = load_motion(ships, ship);
    const Ints enemy = load(bouts.enemy.at(ship));
    const Motion other{gather(ships.x, enemy) - own.x, gather(ships.y, enemy) - own.y,
                       gather(ships.vx, enemy), gather(ships.vy, enemy)};
    const Aim aim = aim_of(load(bouts.gun.at(ship)), other.x, other.y);
    InputWriter put{inputs[0] + slot};
    put.value(clamp(aim.side * all(4), -1, 1));
    put.value(aim.ahead);
    put.value(own.vx);
    put.value(own.vy);
    put.motion(other);
    if ((sensors & kCombatSensors) == 0) continue;

    const Floats range = hn::Max(length(other.x, other.y), all(1));
    put.value(range * all(1.0f / 200) - all(1));
    put.value((other.x * other.vy - other.y * other.vx) / range);
    put.value(own.x * all(2 / ships.bounds.x) - all(1));
    put.value(own.y * all(2 / ships.bounds.y) - all(1));
    put.value(load(bouts.reload.at(ship)) * all(1 / duel::kReloadTicks));
    put.value(load(bouts.health.at(ship)) * all(1 / duel::kHealth));
    put.value(gather(bouts.health, enemy) * all(1 / duel::kHealth));
    sense_shots(bouts, own, enemy, put);
  }
}

struct Move {
  Motion motion;
  Floats gun;
  Floats astray;  // 0 with the gun on the enemy and within range of it
  Floats change;
};

// A good shot is taken from close by, with the gun on the enemy and the trigger held.
HWY_INLINE Move plan_move(const Bouts& bouts, int ship, const Columns& actions, int slot) {
  const Thrusters& ships = bouts.ships;
  const Motion before = load_motion(ships, ship);
  const Motion after = fly(before, actions, slot, all(0), all(ships.gravity), ships.bounds);
  const Floats turn = load(actions[duel::kTurn] + slot);
  const Floats gun = load(bouts.gun.at(ship)) + turn * all(duel::kTurnDegrees);
  const Aim aim =
      aim_of(gun, load(ships.goal_x.at(ship)) - after.x, load(ships.goal_y.at(ship)) - after.y);
  const auto off_range = [&](const Motion& motion) HWY_ATTR {
    return hn::Abs(distance_to_goal(motion, ships, ship) - all(kGoodRange));
  };
  const Floats turned_toward = turn * clamp(aim.side * all(4), -1, 1);
  const Floats trigger = load(actions[duel::kFire] + slot) * hn::Max(aim.ahead, all(0));
  const Floats aloof =
      hn::Max(distance_to_goal(after, ships, ship) * all(0.5f / kGoodRange) - all(1), all(0));
  return {after, gun, all(1) - aim.ahead + aloof,
          off_range(after) - off_range(before) - all(0.3f) * (turned_toward + trigger)};
}

void judge_duel(const Bouts& bouts, Batch batch, const Columns& actions, float* change) {
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    store(plan_move(bouts, batch.first + slot, actions, slot).change, change + slot);
  }
}

HWY_INLINE void shoot(Bouts& bouts, int ship, const Motion& own, Mask trigger) {
  const Floats reload =
      hn::Max(load(bouts.reload.at(ship)) - load(bouts.fighting.at(ship)), all(0));
  const Mask fires = hn::And(trigger, reload == all(0));
  store(hn::IfThenElse(fires, all(duel::kReloadTicks), reload), bouts.reload.at(ship));
  if (hn::AllFalse(kFloats, fires)) return;
  store(load(bouts.fired.at(ship)) + indicator(fires), bouts.fired.at(ship));
  const auto push = [&](Aligned<float> duel::Shot::* column, Floats newest) HWY_ATTR {
    for (duel::Shot& shot : bouts.shots) {
      Floats older = load((shot.*column).at(ship));
      swap_if(fires, older, newest);
      store(older, (shot.*column).at(ship));
    }
  };
  const Floats x = cos_degrees(load(bouts.gun.at(ship)));
  const Floats y = sin_degrees(load(bouts.gun.at(ship)));
  push(&duel::Shot::x, own.x + x * all(duel::kMuzzle));
  push(&duel::Shot::y, own.y + y * all(duel::kMuzzle));
  push(&duel::Shot::vx, x * all(duel::kShotSpeed));
  push(&duel::Shot::vy, y * all(duel::kShotSpeed));
  push(&duel::Shot::flying, all(1));
}

// A shot ends at the enemy, or after it has passed a wall. Returns where it hit.
HWY_INLINE Mask fly_shot(duel::Shot& shot, const Thrusters& ships, int ship, Mask has_enemy) {
  const Floats flying = load(shot.flying.at(ship));
  const Floats x = load(shot.x.at(ship)) + load(shot.vx.at(ship)) * flying;
  const Floats y = load(shot.y.at(ship)) + load(shot.vy.at(ship)) * flying;
  const Floats dx = x - load(ships.goal_x.at(ship));
  const Floats dy = y - load(ships.goal_y.at(ship));
  const Mask hits = hn::And(hn::And(has_enemy, flying > all(0)),
                            dx * dx + dy * dy < all(duel::kHitDistance * duel::kHitDistance));
  const Mask inside = hn::And(x == clamp(x, -duel::kMuzzle, ships.bounds.x + duel::kMuzzle),
                              y == clamp(y, -duel::kMuzzle, ships.bounds.y + duel::kMuzzle));
  store(x, shot.x.at(ship));
  store(y, shot.y.at(ship));
  store(hn::IfThenElseZero(hn::AndNot(hits, inside), flying), shot.flying.at(ship));
  return hits;
}

void fight_duel(Bouts& bouts, Batch batch, Signals& signals, ShipSet* hits) {
  Thrusters& ships = bouts.ships;
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Mask fighting = load(bouts.fighting.at(ship)) > all(0);
    store(all(0), signals.change.data() + slot);
    if (hn::AllFalse(kFloats, fighting)) continue;
    const Move move = plan_move(bouts, ship, signals.actions, slot);
    store_motion(choose(fighting, move.motion, load_motion(ships, ship)), ships, ship);
    store_if(fighting, move.gun, bouts.gun.at(ship));
    store_if(fighting, load(bouts.astray.at(ship)) + move.astray, bouts.astray.at(ship));
    store_if(fighting, move.change, signals.change.data() + slot);
  }

  // Both ships have moved before either is bumped or hit, so neither seat goes first.
  bouts.seen.take(ships, batch);
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Mask fighting = load(bouts.fighting.at(ship)) > all(0);
    if (hn::AllFalse(kFloats, fighting)) continue;
    const Ints enemy = load(bouts.enemy.at(ship));
    const Motion before = load_motion(ships, ship);
    const Motion own =
        choose(fighting, bump(before, before, ship, enemy, bouts.seen, ships.bounds), before);
    store_motion(own, ships, ship);
    store_if(fighting, gather(bouts.seen.x, enemy), ships.goal_x.at(ship));
    store_if(fighting, gather(bouts.seen.y, enemy), ships.goal_y.at(ship));
    shoot(bouts, ship, own,
          hn::And(fighting, load(signals.actions[duel::kFire] + slot) > all(0.5f)));
    for (int k = 0; k < duel::kShots; ++k) {
      hits[k] |= to_set(fly_shot(bouts.shots[k], ships, ship, is_other(enemy, ship)), slot);
    }
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(sense_duel);
HWY_EXPORT(judge_duel);
HWY_EXPORT(fight_duel);

Channels duel::channels() {
  const Channels thruster = thruster_channels();
  Channels channels{.actions = thruster.actions};
  channels.actions.push_back(
      {"turn", "turns the gun clockwise, by 1.2 degrees a tick at 1", -1, 1});
  channels.actions.push_back({"fire", "fires above 0.5, if the gun is loaded"});

  std::vector<Channel> aim{{"aim_side", "4 times the sine of the turn to the enemy, -1 to 1"},
                           {"aim_ahead", "the cosine of that turn"},
                           thruster.inputs[kVxInput],
                           thruster.inputs[kVyInput]};
  add_motion_channels(aim, "enemy", "the enemy");
  add_sensor_set(channels, {"aim"}, aim);

  std::vector<Channel> combat{{"range", "the distance to the enemy / 200 - 1"},
                              {"drift", "the enemy's speed across the line of sight, clockwise"},
                              thruster.inputs[kXInput],
                              thruster.inputs[kYInput],
                              {"reload", "1 just after a shot, 0 when loaded"},
                              {"health", "1 when unhurt"},
                              {"enemy_health", "the same, of the enemy"}};
  add_motion_channels(combat, "shot", "the nearest oncoming shot");
  add_motion_channels(combat, "next_shot", "the one after it");
  combat.push_back(
      {"threat_x", "the side on which that shot will pass: 1 long for a square hit, 0 from 40 px"});
  combat.push_back({"threat_y", "the same, downward"});
  add_sensor_set(channels, {"combat", channels.sensor_sets.front().inputs}, combat);
  return channels;
}

void duel::sense(const Bouts& bouts, Batch batch, SensorMask sensors, Columns& inputs) {
  HWY_DYNAMIC_DISPATCH(sense_duel)(bouts, batch, sensors, inputs);
}

void duel::judge(const Bouts& bouts, Batch batch, const Columns& actions, float* change) {
  HWY_DYNAMIC_DISPATCH(judge_duel)(bouts, batch, actions, change);
}

std::array<ShipSet, duel::kShots> duel::fight(Bouts& bouts, Batch batch, Signals& signals) {
  std::array<ShipSet, kShots> hits{};
  HWY_DYNAMIC_DISPATCH(fight_duel)(bouts, batch, signals, hits.data());
  return hits;
}

}  // namespace arena
#endif
