#include "common/pilot/crew.hpp"

#include <cassert>

#include "common/core/limits.hpp"

namespace arena {
namespace {

// Larger nets gain nothing from it, and would hold up the tick while they were moved.
constexpr int kMostRepackedWeights = 4096;

// Packed by ships, the empty lanes of private nets take memory and time like the others.
bool nearly_fills_groups(int ships) {
  return 4 * ships >= 3 * round_up(ships, kGroup);
}

Packing packing_for(const Design& design, Nets nets, int ships) {
  // Learning sums in another order in each packing, so a learner's must not depend on its company.
  if (nets == Nets::teachable) {
    return rule_of(design.learner).yardstick == Yardstick::last_tick ? Packing::ships
                                                                     : Packing::neurons;
  }
  if (nets == Nets::shared) return ships < kGroup / 2 ? Packing::neurons : Packing::shared;
  return nearly_fills_groups(ships) ? Packing::ships : Packing::neurons;
}

}  // namespace

void Crew::Desk::fit(const Design& design) {
  inputs.grow(design.inputs.size());
  outputs.grow(design.outputs.size());
  misses.grow(design.outputs.size());
}

Crew::Crew(const Design& design, Nets nets, const Channels& channels, int first_slot, int ships,
           PagePool& pool)
    : design_(&design),
      seats_(design, channels, first_slot, ships, pool),
      bank_(design.layers, packing_for(design, nets, ships), ships, nets == Nets::teachable, pool) {
  if (bank_.packing() != Packing::neurons) return;
  if (seats_.wiring.keys > 0)
    memo_ = std::make_unique<Memo>(ships, seats_.wiring.keys, design.outputs.size(), pool);
  repacks_ = !memo_ && nearly_fills_groups(ships) && design.parameters() <= kMostRepackedWeights;
}

void Crew::repack(Packing packing) {
  if (bank_.packing() == packing) return;
  PagePool pool;
  NetBank bank(design_->layers, packing, ships(), true, pool);
  std::vector<float> weights(design_->parameters());
  std::vector<float> momentum(weights.size());
  for (int ship = 0; ship < ships(); ++ship) {
    bank_.get(ship, weights, momentum);
    bank.put(ship, weights, momentum);
  }
  bank_ = std::move(bank);
}

void Crew::put_net(int ship, std::span<const float> weights, std::span<const float> momentum) {
  assert(std::ssize(weights) == design_->parameters());
  bank_.put(ship, weights, momentum);
  if (memo_) memo_->forget(ShipSet{1} << ship);
}

Pilot Crew::pilot(int ship) const {
  Pilot pilot{*design_, std::vector<float>(design_->parameters())};
  if (bank_.momentum_offset() > 0) pilot.momentum = pilot.weights;
  bank_.get(ship, pilot.weights, pilot.momentum);
  return pilot;
}

void Crew::set_learners(ShipSet ships) {
  assert(ships == 0 || bank_.momentum_offset() > 0);
  seats_.learning = ships & first_slots(seats_.ships);
  if (repacks_) repack(any_learning() ? Packing::neurons : Packing::ships);
}

void Crew::let_go(ShipSet ships) {
  for_each_slot(ships & first_slots(seats_.ships), [&](int ship) {
    seats_.last_change()[ship] = 0;
    for (std::size_t drive = 0; drive < seats_.wiring.drives.size(); ++drive)
      seats_.held(drive)[ship] = 0;
  });
}

void Crew::run_nets(ShipSet ships, Desk& desk) const {
  desk.pass.choose(bank_, ships);
  forward(bank_, desk.inputs, desk.pass);
}

void Crew::decide(Signals& signals, Desk& desk) {
  desk.fit(*design_);
  if (memo_) {
    const ShipSet changed = read_keys(seats_, signals, memo_->current_keys());
    const ShipSet unknown = memo_->look_up(changed);
    read_inputs(seats_, signals, desk.inputs);
    if (unknown != 0) {
      run_nets(unknown, desk);
      memo_->remember(unknown, desk.pass.values(bank_.strata().back(), 0));
    }
    memo_->recall(changed);
  } else {
    read_inputs(seats_, signals, desk.inputs);
    run_nets(first_slots(ships()), desk);
    copy_outputs(bank_, desk.pass, desk.outputs);
  }
  choose_actions(seats_, outputs(desk), signals);
}

void Crew::act(Signals& signals) const {
  for (std::size_t index = 0; const Wiring::Drive& drive : seats_.wiring.drives) {
    std::copy_n(seats_.held(index++), ships(), signals.actions[drive.channel] + first_slot());
  }
}

void Crew::learn(const Signals& signals, Desk& desk) {
  const ShipSet learners = judge(seats_, outputs(desk), signals, desk.misses);
  if (learners == 0) return;
  if (bank_.packing() == Packing::neurons) {
    for_each_slot(learners, [&](int ship) { Lookahead(bank_.momentum(ship)).fetch_all(); });
  }
  // Without a memo, the pass of this tick's decision covers them all.
  if (memo_) run_nets(learners, desk);
  backward(bank_, desk.inputs, desk.pass, desk.misses, learners, design_->learning_rate);
  if (design_->learner == Learner::modular) keep_modules_apart(learners);
  if (memo_) memo_->forget(learners);
}

void Crew::keep_modules_apart(ShipSet ships) {
  const NetBank::Stratum& last = bank_.strata().back();
  std::array<NetBank::Strand, limits::kPilotOutputs> strands;
  for (int output = 0; output < last.outputs; ++output)
    strands[output] = bank_.strand(last, output);
  for_each_slot(ships, [&](int ship) {
    float* const weights = bank_.weights(ship);
    float* const momentum = weights + bank_.momentum_offset();
    for_each_crossing(last, [&](int output, int input) {
      weights[strands[output][input]] = momentum[strands[output][input]] = 0;
    });
  });
}

std::vector<std::vector<float>> Crew::activations(int ship, const Signals& signals) const {
  Desk desk;
  desk.fit(*design_);
  read_inputs(seats_, signals, desk.inputs);
  run_nets(ShipSet{1} << ship, desk);
  std::vector<std::vector<float>> layers = layer_values(bank_, desk.pass, ship);
  std::vector<float>& inputs = *layers.emplace(layers.begin());
  for (std::size_t input = 0; input < design_->inputs.size(); ++input) {
    inputs.push_back(desk.inputs[input][ship]);
  }
  return layers;
}

// Ship by ship and in a pilot's own order, so that nothing depends on batches or packing.
void Crew::visit_state(StateVisitor& visitor) {
  const bool teachable = bank_.momentum_offset() > 0;
  std::vector<float> weights(teachable ? design_->parameters() : 0);
  std::vector<float> momentum(weights.size());
  ShipSet thawed = 0;
  for (int ship = 0; ship < ships(); ++ship) {
    for (std::size_t drive = 0; drive < seats_.wiring.drives.size(); ++drive) {
      visitor.value("held", seats_.held(drive)[ship]);
    }
    if (!teachable) continue;
    std::uint8_t learns = learning(ship) ? 1 : 0;
    bank_.get(ship, weights, momentum);
    visitor.value("last_change", seats_.last_change()[ship]);
    visitor.value("learning", learns);
    visitor.field("weights", std::span(weights));
    visitor.field("momentum", std::span(momentum));
    thawed |= ShipSet{learns != 0} << ship;
    if (visitor.writes()) put_net(ship, weights, momentum);
  }
  if (visitor.writes()) set_learners(thawed);
}

}  // namespace arena
