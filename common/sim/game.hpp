// What a game is to the rest of the project: channels, a batched step, scores and an appearance.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/core/random.hpp"
#include "common/core/signals.hpp"
#include "common/core/state.hpp"
#include "common/core/tick.hpp"
#include "common/sim/scene.hpp"
#include "common/sim/stage.hpp"

namespace arena {

inline constexpr Tick kForever = Tick{1} << 60;

struct GameSetup {
  std::string course;  // one of the game's
  std::uint64_t seed = 0;
  int ships = 0;
  // Set for training, scoring and rating: a seed for each of several independent worlds, which play
  // one episode, the same whatever else is in the match. Ship i is in world i modulo their number,
  // so each seat's ships are consecutive; worlds with rivals all fit in one batch. Empty for an
  // arena, which goes on for ever and restarts ships whose episode is over.
  std::vector<std::uint64_t> worlds;
  std::string drawing;  // the text of a course that a user drew; empty for none

  bool endless() const { return worlds.empty(); }
  // For games that are flown alone.
  std::uint64_t seed_of(int ship) const {
    return endless() ? Random(seed, Purpose::world, ship).bits() : worlds[ship];
  }
};

// How a ship has done so far.
struct Outcome {
  float score = 0;
  float fitness = 0;  // what training climbs: the score, smoothed so that near misses count
  std::optional<bool> success;  // in games with a goal
  bool ended = false;           // whether its episode is over before the match is
};

// A read-out for spectators.
struct Gauge {
  std::string label;
  float value = 0;
  std::string unit;
};

// What one of a ship's scanners reads, for spectators who follow it.
struct Ray {
  Point to;  // from the ship's centre
  Rgba colour = 0;
};

struct PlaceTarget {
  Point at;
  std::optional<int> ship;  // none: a race for all ships nearby
  std::uint32_t owner = 0;
  // If set, it leaves other owners a fair share of the ships, unless they have left the server.
  bool shares = false;
  std::vector<std::uint32_t> absent_owners;
};

struct MoveTarget {
  std::uint32_t target = 0;
  Point to;
  std::optional<std::uint32_t> owner;  // if given, another's target is refused
};

class Game {
 public:
  virtual ~Game() = default;

  // These three run for many batches at once, and may touch only their own batch.
  virtual void observe(Batch batch, SensorMask sensors, Signals& signals) const = 0;
  // Sets `proposed_change`, from `proposed`.
  virtual void preview(Batch batch, Signals& signals) const = 0;
  // Applies `actions` and sets `change`.
  virtual void step(Batch batch, Tick tick, Signals& signals) = 0;

  // The next tick, after `now`, at which batches must all stop for `settle`. The longer they run
  // apart, the longer each one's nets stay in the cache.
  virtual Tick next_meeting(Tick /*now*/) const { return kForever; }
  virtual void settle(Tick /*now*/) {}

  // Puts every ship back at its start, with no score.
  virtual void reset() = 0;
  // Has one of several worlds play another episode from now on, just as it would in a new match,
  // and says whether it could. Games whose episodes all last equally long have no need of it.
  virtual bool restart_world(int /*world*/, std::uint64_t /*seed*/, Tick /*now*/) { return false; }
  virtual void set_gravity(bool on) = 0;
  // These throw if the game doesn't take the command. The first returns the target's id.
  virtual std::uint32_t place_target(const PlaceTarget& command, Tick now);
  virtual void move_target(const MoveTarget& command, Tick now);
  virtual void drop_targets(std::uint32_t /*owner*/) {}

  virtual Outcome outcome(int ship) const = 0;
  // Whether every world's episode has ended before its time.
  virtual bool over() const { return false; }
  // Must show all that `step` and `settle` depend on, beyond the setup.
  virtual void visit_state(StateVisitor& visitor) = 0;

  // Fills in what the game knows: bounds, shapes and labels.
  virtual void dress(Stage& stage) const = 0;
  // Changes whenever `dress` would give something new.
  virtual int stage_revision() const { return 0; }
  // Fills the columns, which have their size, and hands over the events since the last call.
  virtual void describe(Scene& scene) = 0;
  virtual std::vector<Gauge> gauges(int ship) const = 0;
  virtual std::vector<Ray> rays(int /*ship*/) const { return {}; }
};

// The course of a game that takes drawings, whenever it is given one.
inline constexpr const char* kDrawnCourse = "drawn";

struct Course {
  std::string name;
  std::string summary;
};

// What `arena train` does for a game unless told otherwise.
struct TrainingDefaults {
  std::string method = "es";
  std::string sensors;  // sensor sets or single inputs, with commas between
  std::vector<int> hidden{16};
  int decision_ticks = 1;
  int population = 64;
  int episodes = 1;        // that each candidate flies in a generation
  Tick episode_ticks = 0;  // 0: the game's own
  float noise = 0.2f;      // the size of mutations
  float step = 0.1f;       // of the evolution strategy
  double seconds = 2;
  // If set, the inputs come in runs with one for each of these evenly spaced directions, and the
  // two actions are a vector. All directions then share one net with `hidden` neurons.
  std::vector<Point> spokes;
};

// A game's entry in the catalogue.
struct GameInfo {
  std::string name;
  std::string summary;
  int rules_version = 0;  // goes up when the same match would end differently
  int ticks_per_second = 0;
  Tick episode_ticks = 0;
  std::vector<Course> courses;  // the first is the default
  int fewest_seats = 1;         // of one world; 1 in games that are flown alone
  int most_seats = 1;
  Channels channels;
  TrainingDefaults training;
  std::unique_ptr<Game> (*create)(const GameSetup&) = nullptr;

  // These take any letter case, and an empty name for the default.
  const Course& course(std::string_view wanted) const;
  // Also takes several sets or single inputs, with commas between.
  SensorSet sensors(std::string_view wanted) const;
};

}  // namespace arena
