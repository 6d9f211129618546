// The one tick loop: observe, decide, step, learn. A match has no clock, socket or thread of its
// own, and the same specification and commands always give the same state. The loop is in
// match.cpp, the commands in commands.cpp, and what only looks at a match in inspection.cpp.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "common/match/crews.hpp"
#include "common/sim/game.hpp"

namespace arena {

struct MatchSpec {
  const GameInfo* game = nullptr;
  std::string course;  // empty: the default
  std::uint64_t seed = 0;
  std::vector<Squad> squads;
  std::vector<std::uint64_t> worlds;  // as in GameSetup
  Tick first_tick = 0;
  std::string drawing;  // as in GameSetup; it takes the place of `course`
};

// Flies ships from outside the match. It is called on every tick of every batch, for different
// batches at once, and may replace the pilots' actions with others within the channels' ranges.
using Steering = std::function<void(Batch batch, Columns& actions)>;

class Match {
 public:
  explicit Match(MatchSpec spec);

  // How ticks are split between calls makes no difference.
  void advance(Tick ticks, const Steering& steering = {});
  // Advances to the tick of the next scene.
  void advance_scene();
  // Advances until `last_tick`, or the first scene at which the game is over. Shows every scene
  // on the way, if asked, which changes nothing.
  void play_out(Tick last_tick, const std::function<void(const Scene&)>& show = {});

  // Commands take effect at the current tick. One that is refused throws and changes nothing.
  void set_learning(bool on, std::optional<int> ship = {});
  void set_gravity(bool on) { game_->set_gravity(on); }
  // With `nets`, pilots also go back to what they entered the match as; newborns are born anew.
  void reset(bool nets);
  std::uint32_t place_target(const PlaceTarget& command);
  void move_target(const MoveTarget& command) { game_->move_target(command, tick_); }
  void drop_targets(std::uint32_t owner) { game_->drop_targets(owner); }
  // Overrides a ship's pilot with one level for each action, until called with none.
  void drive(int ship, std::vector<float> actions);
  // Gives a teachable ship other weights.
  void put_net(int ship, std::span<const float> weights);
  // These two are for arenas. The ships after a removed squad move up; all else goes on as it was.
  void add_squad(Squad squad);
  void remove_squad(int squad);
  // As `Game::restart_world`, for pilots that don't learn. It can't while one is between decisions.
  bool restart_world(int world, std::uint64_t seed);

  const MatchSpec& spec() const { return spec_; }
  const Game& game() const { return *game_; }
  Tick tick() const { return tick_; }
  int ships() const { return crews_.ships(); }
  std::vector<float> scores() const;
  void visit_state(StateVisitor& visitor);
  // The same in pieces: all but the pilots, then the pilots of each batch.
  void visit_world(StateVisitor& visitor);
  void visit_batch(int index, StateVisitor& visitor);
  int batches() const { return crews_.batches(); }
  std::uint64_t hash();
  // Also takes the events since the last call. Given an old scene's columns, it reuses their
  // memory.
  Scene scene(Scene::Columns spare = {});
  // All but the names: those of the arena and its squads are left to the caller.
  Stage stage() const;

  // These throw if there is no such ship.
  void check_ship(int ship) const { crews_.check_ship(ship); }
  bool learning(int ship) const;
  Pilot pilot(int ship) const;
  int squad_of(int ship) const { return crews_.posting_of(ship).squad; }
  // What the ship senses now, by input channel.
  std::vector<float> senses(int ship) const;
  // The net's inputs and then each layer's values, for what the ship senses now.
  std::vector<std::vector<float>> activations(int ship) const;

 private:
  Tick next_scene_tick() const;
  void start_nets(Posting& posting) const;
  void run(int batch_index, Tick until, const Steering& steering);
  void take_over(Batch ships, Signals& signals) const;
  void remake_game(int first_gone, int gone);

  MatchSpec spec_;
  Tick tick_;
  std::uint32_t resets_ = 0;
  std::unique_ptr<Game> game_;
  Crews crews_;
  std::map<int, std::vector<float>> driven_;
};

}  // namespace arena
