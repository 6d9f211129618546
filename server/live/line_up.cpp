#include "server/live/line_up.hpp"

#include <numeric>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"
#include "common/pilot/learners.hpp"
#include "common/stock/stock.hpp"
#include "common/train/genome.hpp"

namespace arena {
namespace {

constexpr int kShipsInFirstGame = 36;
constexpr int kShipsInOtherGames = 12;
constexpr int kEvolvingShips = 48;
constexpr int kDefaultPracticeTicks = 30'000;
constexpr int kMostPractisedPilots = 128;  // a larger squad repeats them

// Shares `ships` among the game's stock pilots.
void add_stock(const GameInfo& game, int ships, std::vector<SquadSettings>& squads) {
  const std::vector<const StockPilot*> stock = stock_for(game.name);
  for (int left = static_cast<int>(stock.size()); const StockPilot* pilot : stock) {
    const int share = (ships + left - 1) / left;
    ships -= share;
    --left;
    squads.push_back({.ships = share, .name = pilot->name, .pilot = pilot->file, .frozen = true});
  }
}

// The first game shows the learners. The others are too hard to learn while people wait.
std::vector<SquadSettings> squads_of(const ArenaSettings& arena) {
  if (!arena.squads.empty()) return arena.squads;
  const GameInfo& game = find_game(arena.game);
  const bool first = &game == &catalogue().front();
  const int ships = arena.ships.value_or(first ? kShipsInFirstGame : kShipsInOtherGames);
  if (!arena.learner.empty()) return {{.ships = ships, .learner = arena.learner}};
  const int stock = first ? ships / 6 : ships;
  const int practised = first ? ships / 12 : 0;
  const int classic = first ? ships / 3 : 0;
  std::vector<SquadSettings> mix{
      {.ships = ships - stock - classic - 2 * practised, .learner = "quick"},
      {.ships = classic, .learner = "classic"}};
  for (const char* learner : {"quick", "classic"}) {
    mix.push_back({.ships = practised,
                   .learner = learner,
                   .frozen = true,
                   .practice_ticks = kDefaultPracticeTicks});
  }
  add_stock(game, stock, mix);
  std::erase_if(mix, [](const SquadSettings& squad) { return squad.ships == 0; });
  return mix;
}

Squad starting_squad(const SquadSettings& wanted, const GameInfo& game) {
  if (wanted.pilot)
    return {wanted.ships, std::make_shared<const std::vector<Pilot>>(1, wanted.pilot->pilot), true};
  return newborn_squad(wanted.ships, find_learner(wanted.learner), game,
                       game.sensors(wanted.sensors));
}

LineUp evolving_line_up(const ArenaSettings& settings, MatchSpec spec) {
  const Genome genome(*spec.game, spec.game->training);
  const int ships = settings.ships.value_or(kEvolvingShips);
  const Pilot first = genome.express(genome.first_genes(Random(spec.seed, Purpose::weights)));
  spec.squads = {{ships, std::make_shared<const std::vector<Pilot>>(1, first)}};
  return {spec, {{ships, "", "evolving"}}};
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
  MatchSpec empty{&game, settings.course, seed};
  empty.drawing = settings.drawing;
  LineUp result{empty};
  result.spec.first_tick = settings.first_tick;
  if (settings.evolve) return evolving_line_up(settings, result.spec);
  std::int64_t weights = 0;
  for (const SquadSettings& wanted : squads_of(settings)) {
    Squad squad = starting_squad(wanted, game);
    weights += squad.weights();
    if (weights > limits::kWeightsPerArena) {
      throw Error("arena {} has more than the limit of {} weights in all", settings.name,
                  limits::kWeightsPerArena);
    }
    std::string label = wanted.pilot ? pilot_label(*wanted.pilot) : wanted.learner;
    if (wanted.practice_ticks > 0) {
      empty.seed = Random(seed, Purpose::practice, result.labels.size()).bits();
      squad.pilots =
          std::make_shared<const std::vector<Pilot>>(practise(squad, empty, wanted.practice_ticks));
      label += ", practised";
    }
    squad.learning = !wanted.frozen.value_or(wanted.pilot.has_value());
    result.spec.squads.push_back(squad);
    result.labels.push_back({wanted.ships, wanted.name, label});
  }
  return result;
}

std::string signature(const ArenaSettings& settings) {
  std::string text = fmt::format(
      "{} {} {} {} {}\n{}\n", settings.game, find_game(settings.game).course(settings.course).name,
      settings.seed ? std::to_string(*settings.seed) : "any", settings.evolve,
      settings.evolve ? settings.ships.value_or(kEvolvingShips) : 0, settings.drawing);
  for (const SquadSettings& squad :
       settings.evolve ? std::vector<SquadSettings>() : squads_of(settings)) {
    text += fmt::format("{} {} {} {} {}\n", squad.ships,
                        squad.pilot ? content_hash(squad.pilot->pilot) : squad.learner,
                        lower_case(squad.sensors), squad.frozen.value_or(squad.pilot.has_value()),
                        squad.practice_ticks);
  }
  if (settings.first_tick != 0) text += fmt::format("from {}\n", settings.first_tick);
  return sha256(text);
}

std::string pilot_label(const PilotFile& file) {
  const auto is_this = [&](const StockPilot& stock) { return stock.file.pilot == file.pilot; };
  return std::ranges::any_of(stock_pilots(), is_this) ? "stock" : shape_text(file.pilot.design);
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
