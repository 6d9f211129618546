#include "common/pilot/choice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/pilot/choice.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

// Holds with probability `share`, by the `kBits` of the dice from bit `kFirst` up.
template <int kFirst, int kBits>
HWY_INLINE Mask rolls_under(Words dice, float share) {
  const auto roll = hn::ShiftRight<32 - kBits>(hn::ShiftLeft<32 - kFirst - kBits>(dice));
  const auto bar = hn::Set(kInts, static_cast<int>(share * (1 << kBits)));
  return hn::RebindMask(kFloats, hn::BitCast(kInts, roll) < bar);
}

HWY_INLINE Mask action_bit(Words dice, int output) {
  return hn::RebindMask(kFloats, hn::TestBit(dice, hn::Set(kWords, 1U << (output % kActionBits))));
}

void read_inputs(const Seats& seats, const Signals& signals, Columns& inputs) {
  const int padded = seats.padded;
  float* to = inputs[0];
  for (const Wiring::Input& input : seats.wiring.inputs) {
    const float* from = signals.inputs[input.channel] + seats.first;
    const Floats scale = all(input.scale);
    const Floats offset = all(input.offset);
    for (int i = 0; i < padded; i += kLanes) store(load(from + i) * scale + offset, to + i);
    to += kBatchShips;
  }
}

ShipSet read_keys(const Seats& seats, const Signals& signals, float* keys) {
  const float* const from = signals.inputs[0] + seats.first;
  ShipSet changed = 0;
  for (int i = 0; i < seats.padded; i += kLanes) {
    Floats key = all(0);
    for (const Wiring::Input& input : seats.wiring.inputs) {
      key += load(from + input.channel * kBatchShips + i) * all(input.key_weight);
    }
    key = hn::Round(key);
    changed |= to_set(key != load(keys + i), i);
    store(key, keys + i);
  }
  return changed & first_slots(seats.ships);
}

void choose_actions(Seats& seats, const Columns& outputs, Signals& signals) {
  constexpr int kVectors = kBatchShips / kLanes;
  const int vectors = seats.padded / kLanes;
  const std::uint32_t* const dice = signals.dice.data() + seats.first;
  const std::optional<int> gate = seats.wiring.gate;
  Mask open[kVectors];
  Mask explores[kVectors];
  Mask idles[kVectors];
  ShipSet exploring = 0;
  for (int v = 0, i = 0; v < vectors; ++v, i += kLanes) {
    open[v] = gate ? load(outputs[*gate] + i) > all(0.5f) : hn::FirstN(kFloats, kLanes);
    if (seats.learning == 0) continue;
    const Words rolled = hn::LoadU(kWords, dice + i);
    explores[v] = hn::And(to_mask(seats.learning, i),
                          rolls_under<32 - kExploreBits, kExploreBits>(rolled, kExploringShare));
    idles[v] = rolls_under<kActionBits, kIdleBits>(rolled, seats.rule->idle_share);
    exploring |= to_set(explores[v], i);
  }
  seats.exploring = exploring;

  for (std::size_t index = 0; const Wiring::Drive drive : seats.wiring.drives) {
    const float* const output = outputs[drive.output];
    float* const held = seats.held(index++);
    alignas(32) float own[kBatchShips];
    for (int v = 0, i = 0; v < vectors; ++v, i += kLanes) {
      const Floats last = load(held + i);
      const Floats wanted = load(output + i) * all(drive.scale) + all(drive.offset);
      Floats action = hn::IfThenElse(open[v], clamp(wanted, drive.low, drive.high), last);
      if (exploring != 0) {
        store(action, own + i);
        const Mask bit = action_bit(hn::LoadU(kWords, dice + i), drive.output);
        const Floats random = hn::IfThenElse(bit, all(drive.high), all(drive.low));
        action = hn::IfThenElse(explores[v], hn::IfThenElse(idles[v], last, random), action);
      }
      store(action, held + i);
    }
    if (exploring != 0 && seats.rule->yardstick == Yardstick::own_action) {
      std::copy_n(own, seats.ships, signals.proposed[drive.channel] + seats.first);
    }
  }
}

ShipSet judge(Seats& seats, const Columns& outputs, const Signals& signals, Columns& misses) {
  const bool by_last_tick = seats.rule->yardstick == Yardstick::last_tick;
  const int padded = seats.padded;
  const float* const changes = signals.change.data() + seats.first;
  float* const last_change = seats.last_change();
  const float* const bars =
      by_last_tick ? last_change : signals.proposed_change.data() + seats.first;
  Mask explored[kBatchShips / kLanes];
  ShipSet better = 0;
  for (int i = 0; i < padded; i += kLanes) {
    const Floats change = load(changes + i);
    const Floats bar = load(bars + i);
    better |= to_set(change < bar, i);
    explored[i / kLanes] = to_mask(seats.exploring, i);
    if (by_last_tick)
      store(hn::IfThenElse(to_mask(seats.learning, i), change, bar), last_change + i);
  }
  const ShipSet learners = better & (by_last_tick ? seats.learning : seats.exploring);
  if (learners == 0) return 0;

  const auto write_misses = [&](int output, float if_off, float if_on) HWY_ATTR {
    const std::uint32_t* const dice = signals.dice.data() + seats.first;
    const float* const values = outputs[output];
    float* const to = misses[output];
    for (int i = 0; i < padded; i += kLanes) {
      const Mask bit = action_bit(hn::LoadU(kWords, dice + i), output);
      const Floats target = hn::IfThenElse(bit, all(if_on), all(if_off));
      store(hn::IfThenElseZero(explored[i / kLanes], target - load(values + i)), to + i);
    }
  };
  for (const Wiring::Drive& drive : seats.wiring.drives) {
    write_misses(drive.output, (drive.low - drive.offset) / drive.scale,
                 (drive.high - drive.offset) / drive.scale);
  }
  if (seats.wiring.gate) write_misses(*seats.wiring.gate, 1, 1);
  return learners;
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(read_inputs);
HWY_EXPORT(read_keys);
HWY_EXPORT(choose_actions);
HWY_EXPORT(judge);

Seats::Seats(const Design& design, const Channels& channels, int first_slot, int count,
             PagePool& pool)
    : wiring(design, channels),
      rule(&rule_of(design.learner)),
      first(first_slot),
      ships(count),
      padded(round_up(count, kGroup)),
      memory(pool.take((wiring.drives.size() + 1) * padded)) {}

void read_inputs(const Seats& seats, const Signals& signals, Columns& inputs) {
  HWY_DYNAMIC_DISPATCH(read_inputs)(seats, signals, inputs);
}

ShipSet read_keys(const Seats& seats, const Signals& signals, float* keys) {
  return HWY_DYNAMIC_DISPATCH(read_keys)(seats, signals, keys);
}

void choose_actions(Seats& seats, const Columns& outputs, Signals& signals) {
  HWY_DYNAMIC_DISPATCH(choose_actions)(seats, outputs, signals);
}

ShipSet judge(Seats& seats, const Columns& outputs, const Signals& signals, Columns& misses) {
  return HWY_DYNAMIC_DISPATCH(judge)(seats, outputs, signals, misses);
}

}  // namespace arena
#endif
