// The pilots of consecutive ships in one batch, all of one design, deciding and learning together.
#pragma once

#include <memory>

#include "common/core/state.hpp"
#include "common/core/tick.hpp"
#include "common/pilot/choice.hpp"
#include "common/pilot/dense.hpp"
#include "common/pilot/memo.hpp"

namespace arena {

// What may become of a crew's nets, which decides how they are stored.
enum class Nets {
  teachable,  // each ship has its own, and can be frozen and thawed
  fixed,      // each ship has its own, which never changes
  shared,     // all ships fly one, which never changes
};

class Crew {
 public:
  // Scratch space that carries a tick from `decide` to `learn`. One serves many crews in turn.
  struct Desk {
    void fit(const Design& design);

    Columns inputs;
    Columns outputs;
    Columns misses;
    Pass pass;
  };

  // All ships start frozen, with zero weights. `design` must outlive the crew.
  Crew(const Design& design, Nets nets, const Channels& channels, int first_slot, int ships,
       PagePool& pool);

  // `ship` counts from the crew's first, here and below.
  void put_net(int ship, std::span<const float> weights, std::span<const float> momentum);
  Pilot pilot(int ship) const;
  // Thaws these ships and freezes the others.
  void set_learners(ShipSet ships);
  ShipSet learners() const { return seats_.learning; }
  bool learning(int ship) const { return ((seats_.learning >> ship) & 1) != 0; }
  // Forgets the held actions, as at the start of a flight.
  void let_go(ShipSet ships);

  bool decides_at(Tick tick) const { return tick % design_->decision_ticks == 0; }
  bool drives() const { return !seats_.wiring.drives.empty(); }
  SensorMask sensors() const { return seats_.wiring.sensors; }
  bool any_learning() const { return seats_.learning != 0; }
  // Whether the last decision needs to know what `signals.proposed` would have done.
  bool proposes() const {
    return seats_.exploring != 0 && seats_.rule->yardstick == Yardstick::own_action;
  }

  void decide(Signals& signals, Desk& desk);
  // Writes the held actions.
  void act(Signals& signals) const;
  void learn(const Signals& signals, Desk& desk);

  // The inputs and then every layer's values, for the observations in `signals`.
  std::vector<std::vector<float>> activations(int ship, const Signals& signals) const;
  void visit_state(StateVisitor& visitor);

  // The memory that its ticks go through.
  std::span<const float> footprint() const { return bank_.contents(any_learning()); }
  int first_slot() const { return seats_.first; }
  int ships() const { return seats_.ships; }
  int distinct_nets() const { return bank_.packing() == Packing::shared ? 1 : ships(); }

 private:
  const Columns& outputs(const Desk& desk) const { return memo_ ? memo_->outputs() : desk.outputs; }
  void run_nets(ShipSet ships, Desk& desk) const;
  void repack(Packing packing);
  void keep_modules_apart(ShipSet ships);

  const Design* design_;
  Seats seats_;
  NetBank bank_;
  std::unique_ptr<Memo> memo_;
  bool repacks_ = false;  // by ships while all are frozen, and else by neurons
};

}  // namespace arena
