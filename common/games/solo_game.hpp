// What the games that are flown alone have in common: episodes that start and end, and in an arena
// start again.
#pragma once

#include "common/sim/game.hpp"

namespace arena {

class SoloGame : public Game {
 public:
  void step(Batch batch, Tick tick, Signals& signals) override;
  // In an arena, all ships then fly the same episode, a new one each time.
  void reset() override;
  bool restart_world(int world, std::uint64_t seed, Tick now) final;
  // These two are about each ship's first episode since the reset.
  Outcome outcome(int ship) const final;
  bool over() const final;
  void visit_state(StateVisitor& visitor) override;
  // Fills in scores, who is out, and the verdicts.
  void describe(Scene& scene) override;

 protected:
  struct Timing {
    int episode_ticks = 0;
    int rest_ticks = 0;  // between a ship's episodes
    int beat_ticks = 1;  // episodes start only on multiples of this
  };

  // A game calls `reset` once it is built.
  SoloGame(GameSetup setup, Timing timing);

  // For what a world has of its own, before its ship starts.
  virtual void rebuild_world(int /*world*/, std::uint64_t /*seed*/) {}
  virtual void start(int ship, std::uint64_t seed) = 0;
  // Moves only the ships in `flying`, and returns those whose episode this ends early.
  virtual ShipSet fly(Batch batch, ShipSet flying, Signals& signals) = 0;
  // Of the episode that the ship is in, or rests from.
  virtual Outcome judge(int ship) const = 0;
  // What spectators are told when that episode ends.
  virtual Scene::Flash verdict(int ship) const = 0;

  int ships() const { return setup_.ships; }
  const std::string& course() const { return setup_.course; }
  bool endless() const { return setup_.endless(); }
  bool resting(int ship) const { return rest_[ship] > 0; }
  // How many ticks of its episode each ship has flown.
  const Aligned<std::int32_t>& ages() const { return age_; }
  Gauge time_left(int ship, int ticks_per_second) const;
  static Scene::Flash flash(Point at, Rgba colour, std::string text);
  // A scene takes only as many as a spectator could make out.
  static void add_flash(Scene& scene, Scene::Flash flash);
  // Throws unless this is an arena and the point lies within `bounds`.
  void check_target(Point at, Point bounds) const;

 private:
  // Of the episodes before the current one.
  struct Record {
    std::uint32_t episodes = 0;
    std::int32_t total = 0;
    float first_score = 0;
    float first_fitness = 0;
    std::uint32_t first_success = 0;
  };

  void begin_episode(int ship);
  void begin_next_episode(int ship);

  GameSetup setup_;
  Timing timing_;
  std::uint32_t resets_ = 0;
  Aligned<std::int32_t> age_;
  Aligned<std::int32_t> rest_;  // ticks until its next start; 0 in flight
  std::vector<Record> records_;
  std::vector<std::uint8_t> verdict_due_;
};

}  // namespace arena
