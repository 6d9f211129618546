#include "common/pilot/crew.hpp"

#include <cassert>

namespace arena {
namespace {

Packing packing_for(const Design& design, Nets nets, int ships) {
  // Learning sums in another order in each packing, so a learner's must not depend on its company.
  if (nets == Nets::teachable) {
    return rule_of(design.learner).yardstick == Yardstick::last_tick ? Packing::ships
                                                                     : Packing::neurons;
  }
  if (ships < kGroup / 2) return Packing::neurons;
  return nets == Nets::shared ? Packing::shared : Packing::ships;
}

}  // namespace

void Crew::Desk::fit(const Design& design) {
  inputs.grow(design.inputs.size());
  outputs.grow(design.outputs.size());
  misses.grow(design.outputs.size());
}

Crew::Crew(const Design& design, Nets nets, const Channels& channels, int first_slot, int ships)
    : design_(&design),
      seats_(design, channels, first_slot, ships),
      bank_(design.layers, packing_for(design, nets, ships), ships, nets == Nets::teachable) {
  if (seats_.wiring.keyed && bank_.packing() == Packing::neurons) {
    memo_ = std::make_unique<Memo>(ships, design.outputs.size());
  }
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

void Crew::set_learning(int ship, bool on) {
  assert(!on || bank_.momentum_offset() > 0);
  seats_.learning = (seats_.learning & ~(ShipSet{1} << ship)) | (ShipSet{on} << ship);
}

void Crew::let_go() {
  std::ranges::fill(seats_.memory.all(), 0.0f);
}

void Crew::decide(Signals& signals, Desk& desk) {
  desk.fit(*design_);
  ShipSet unknown = first_slots(ships());
  if (memo_) {
    std::array<float, kBatchShips> keys;
    unknown =
        memo_->recall(read_keys(seats_, signals, memo_->current_keys(), keys.data()), keys.data());
  }
  read_inputs(seats_, signals, desk.inputs);
  if (unknown != 0) {
    desk.pass.choose(bank_, unknown);
    forward(bank_, desk.inputs, desk.pass, outputs(desk));
    if (memo_) memo_->remember(unknown);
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
  // Packed by ships, the pass of this tick's decision covers them all. Else only few need one.
  if (bank_.packing() == Packing::neurons) {
    desk.pass.choose(bank_, learners);
    forward(bank_, desk.inputs, desk.pass, outputs(desk));
  }
  backward(bank_, desk.inputs, desk.pass, desk.misses, learners, design_->learning_rate);
  if (design_->learner == Learner::modular) keep_modules_apart(learners);
  if (memo_) memo_->forget(learners);
}

void Crew::keep_modules_apart(ShipSet ships) {
  const NetBank::Stratum& last = bank_.strata().back();
  for_each_slot(ships, [&](int ship) {
    float* const weights = bank_.weights(ship) + last.weights;
    float* const momentum = weights + bank_.momentum_offset();
    for_each_crossing(last, [=, row = last.row](int output, int input) {
      weights[input * row + output] = momentum[input * row + output] = 0;
    });
  });
}

std::vector<std::vector<float>> Crew::activations(int ship, const Signals& signals) const {
  Desk desk;
  desk.fit(*design_);
  read_inputs(seats_, signals, desk.inputs);
  desk.pass.choose(bank_, ShipSet{1} << ship);
  forward(bank_, desk.inputs, desk.pass, desk.outputs);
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
  std::vector<float> weights(design_->parameters());
  std::vector<float> momentum(weights.size());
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
    if (!visitor.writes()) continue;
    set_learning(ship, learns != 0);
    put_net(ship, weights, momentum);
  }
}

}  // namespace arena
