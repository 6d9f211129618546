#include "server/line_up.hpp"

#include <numeric>

#include "common/games/catalogue.hpp"
#include "common/pilot/learners.hpp"

namespace arena {
namespace {

constexpr int kDefaultShips = 36;
constexpr int kDefaultPracticeTicks = 30'000;
constexpr int kMostPractisedPilots = 128;  // a larger squad repeats them

std::vector<SquadSettings> squads_of(const ArenaSettings& arena) {
  if (!arena.squads.empty()) return arena.squads;
  const int ships = arena.ships.value_or(kDefaultShips);
  if (!arena.learner.empty()) return {{.ships = ships, .learner = arena.learner}};
  const int frozen = ships / 6;
  const int classic = ships / 3;
  std::vector<SquadSettings> mix{{.ships = ships - classic - 2 * frozen, .learner = "quick"},
                                 {.ships = classic, .learner = "classic"},
                                 {.ships = frozen,
                                  .learner = "quick",
                                  .frozen = true,
                                  .practice_ticks = kDefaultPracticeTicks},
                                 {.ships = frozen,
                                  .learner = "classic",
                                  .frozen = true,
                                  .practice_ticks = kDefaultPracticeTicks}};
  std::erase_if(mix, [](const SquadSettings& squad) { return squad.ships == 0; });
  return mix;
}

// Twice as many learn as are needed, and those that then fly best frozen are kept: a frozen pilot
// with a bad habit would sit in a corner for ever.
std::vector<Pilot> practise(Squad squad, MatchSpec spec, Tick ticks) {
  const int wanted = std::min(squad.ships, kMostPractisedPilots);
  squad.ships = 2 * wanted;
  spec.squads = {squad};
  Match match(spec);
  match.advance(ticks);
  match.set_learning(false);
  match.reset(false);
  match.advance(2 * spec.game->episode_ticks);
  std::vector<int> ranking(squad.ships);
  std::iota(ranking.begin(), ranking.end(), 0);
  const std::vector<float> scores = match.scores();
  std::ranges::stable_sort(ranking, [&](int a, int b) { return scores[a] > scores[b]; });
  std::vector<Pilot> pilots(wanted);
  for (int i = 0; i < wanted; ++i) pilots[i] = match.pilot(ranking[i]);
  return pilots;
}

}  // namespace

LineUp line_up(const ArenaSettings& settings, std::uint64_t seed) {
  const GameInfo& game = find_game(settings.game);
  LineUp result{{&game, settings.course, seed}};
  for (const SquadSettings& wanted : squads_of(settings)) {
    const Learner learner = find_learner(wanted.learner);
    Squad squad = newborn_squad(wanted.ships, learner, game, game.sensors(wanted.sensors));
    std::string label = rule_of(learner).name;
    if (wanted.practice_ticks > 0) {
      const std::uint64_t own_seed = Random(seed, Purpose::practice, result.labels.size()).bits();
      squad.pilots = std::make_shared<const std::vector<Pilot>>(
          practise(squad, {&game, settings.course, own_seed}, wanted.practice_ticks));
      label += ", practised";
    }
    squad.learning = !wanted.frozen;
    result.spec.squads.push_back(squad);
    result.labels.push_back({wanted.ships, wanted.name, label});
  }
  return result;
}

std::vector<std::string> call_signs() {
  return {"Comet",   "Biscuit", "Zephyr",  "Pickle",   "Nova",   "Waffle", "Quasar",  "Mango",
          "Orbit",   "Pebble",  "Kestrel", "Noodle",   "Wobble", "Turnip", "Sputter", "Clover",
          "Gizmo",   "Puffin",  "Ember",   "Doodle",   "Tumble", "Radish", "Pulsar",  "Muffin",
          "Falcon",  "Nimbus",  "Dart",    "Meteor",   "Swift",  "Halo",   "Teacup",  "Lantern",
          "Walrus",  "Button",  "Juniper", "Sprocket", "Acorn",  "Breeze", "Cinder",  "Dynamo",
          "Eclipse", "Fizz",    "Glimmer", "Hiccup",   "Igloo",  "Jelly",  "Kiwi",    "Lemur",
          "Marble",  "Nutmeg",  "Otter",   "Pretzel",  "Quill",  "Ripple", "Saffron", "Thimble",
          "Umbra",   "Vortex",  "Whisker", "Xenon",    "Yonder", "Zigzag", "Bumble",  "Cricket"};
}

}  // namespace arena
