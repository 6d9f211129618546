#include "server/settings.hpp"

#include <toml++/toml.h>

#include <functional>
#include <set>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"
#include "common/match/match.hpp"
#include "common/pilot/learners.hpp"
#include "common/stock/stock.hpp"

namespace arena {
namespace {

using Value = const toml::node&;
using Folder = std::filesystem::path;

struct Key {
  std::string name;
  std::function<void(Value)> take;
};

// An error whose line is known, so that enclosing tables don't claim it.
struct LineError {
  toml::source_index line;
  std::string message;
};

template <class Read>
void at_line(Value node, const Read& read) {
  try {
    read();
  } catch (const Error& error) {
    throw LineError{node.source().begin.line, error.what()};
  }
}

void read_table(const toml::table& table, const std::vector<Key>& keys) {
  std::set<const Key*> seen;
  for (const auto& entry : table) {
    at_line(entry.second, [&] {
      const Key& key = choose_named("key", entry.first.str(), keys);
      if (!seen.insert(&key).second) throw Error("{} is given twice, in two spellings", key.name);
      try {
        key.take(entry.second);
      } catch (const Error& error) {
        throw Error("{}: {}", key.name, error.what());
      }
    });
  }
}

template <class Type>
Type as(Value node, std::string_view expected) {
  if (const std::optional<Type> value = node.value_exact<Type>()) return *value;
  throw Error("expected {}", expected);
}

std::string text(Value node) {
  return std::string(trimmed(as<std::string>(node, "text in quotes")));
}

bool truth(Value node) {
  return as<bool>(node, "true or false");
}

template <class Number>
Number whole(Value node, Number low, Number high) {
  const auto value = as<std::int64_t>(node, "a whole number, without quotes");
  if (value < low || value > high) throw Error("{} is not from {} to {}", value, low, high);
  return static_cast<Number>(value);
}

std::string name(Value node) {
  check_name("the name", text(node));
  return text(node);
}

std::string learner(Value node) {
  return rule_of(find_learner(text(node))).name;
}

template <class Read>
void for_each_table(Value node, std::string_view header, const Read& read) {
  if (!node.is_array_of_tables()) throw Error("start each one with a [[{}]] line", header);
  for (Value table : *node.as_array()) at_line(table, [&] { read(*table.as_table()); });
}

SquadSettings read_squad(const toml::table& table, const Folder& folder) {
  SquadSettings squad;
  std::string pilot;
  bool newborn = false;
  const auto read_pilot = [&](Value v) {
    pilot = is_stock(text(v)) ? text(v) : (folder / text(v)).string();
    squad.pilot = load_pilot(pilot);
  };
  read_table(table, {{"ships", [&](Value v) { squad.ships = whole(v, 1, limits::kShipsPerArena); }},
                     {"name", [&](Value v) { squad.name = name(v); }},
                     {"learner", [&](Value v) { squad.learner = learner(v), newborn = true; }},
                     {"pilot", read_pilot},
                     {"sensors", [&](Value v) { squad.sensors = text(v), newborn = true; }},
                     {"frozen", [&](Value v) { squad.frozen = truth(v); }},
                     {"practice_ticks", [&](Value v) {
                        squad.practice_ticks = whole(v, 0, limits::kPracticeTicks);
                      }}});
  if (squad.pilot && newborn)
    throw Error("a pilot has its own learner and sensors; leave those out");
  if (squad.pilot && squad.name.empty()) squad.name = pilot_name(pilot);
  return squad;
}

// An empty one would be taken for none.
std::string read_drawing(const std::filesystem::path& file) {
  std::string drawing = read_file(file, limits::kSettingsBytes);
  if (drawing.empty()) throw Error("{} is empty", file.string());
  return drawing;
}

ArenaSettings read_arena(const toml::table& table, const Folder& folder) {
  ArenaSettings arena;
  const auto read_squads = [&](Value v) {
    for_each_table(v, "arena.squad",
                   [&](const auto& each) { arena.squads.push_back(read_squad(each, folder)); });
  };
  read_table(table, {{"name", [&](Value v) { arena.name = name(v); }},
                     {"game", [&](Value v) { arena.game = find_game(text(v)).name; }},
                     {"course", [&](Value v) { arena.course = text(v); }},
                     {"drawing", [&](Value v) { arena.drawing = read_drawing(folder / text(v)); }},
                     {"evolve", [&](Value v) { arena.evolve = truth(v); }},
                     {"seed", [&](Value v) { arena.seed = whole<std::int64_t>(v, 0, INT64_MAX); }},
                     {"first_tick",
                      [&](Value v) { arena.first_tick = whole<Tick>(v, 0, kLatestFirstTick); }},
                     {"gravity", [&](Value v) { arena.gravity = truth(v); }},
                     {"targets", [&](Value v) { arena.targets = truth(v); }},
                     {"ships", [&](Value v) { arena.ships = whole(v, 1, limits::kShipsPerArena); }},
                     {"learner", [&](Value v) { arena.learner = learner(v); }},
                     {"squad", read_squads}});
  check_arena(arena);
  return arena;
}

std::vector<ArenaSettings> read_arenas(Value node, const Folder& folder) {
  std::vector<ArenaSettings> arenas;
  std::set<std::string> names;
  for_each_table(node, "arena", [&](const toml::table& table) {
    if (arenas.size() == limits::kArenas) throw Error("the limit is {} arenas", limits::kArenas);
    const ArenaSettings& arena = arenas.emplace_back(read_arena(table, folder));
    if (!names.insert(lower_case(arena.name)).second) {
      throw Error("two arenas are named {}; give each its own name", in_quotes(arena.name));
    }
  });
  return arenas;
}

Settings read_root(const toml::table& table, const std::filesystem::path& folder) {
  Settings settings;
  read_table(
      table,
      {{"listen", [&](Value v) { settings.listen = net::Address::parse(text(v)); }},
       {"public_address", [&](Value v) { settings.public_address = net::Address::parse(text(v)); }},
       {"data", [&](Value v) { settings.data = folder / text(v); }},
       {"certificate", [&](Value v) { settings.certificate = folder / text(v); }},
       {"key", [&](Value v) { settings.key = folder / text(v); }},
       {"threads", [&](Value v) { settings.threads = whole(v, 1, limits::kThreads); }},
       {"arena", [&](Value v) { settings.arenas = read_arenas(v, folder); }}});
  return settings;
}

}  // namespace

Settings parse_settings(std::string_view text, const std::filesystem::path& file) {
  try {
    return read_root(toml::parse(text), file.parent_path());
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: {}", file.string(), error.source().begin.line,
                printable(error.description()));
  } catch (const LineError& error) {
    throw Error("{}:{}: {}", file.string(), error.line, printable(error.message));
  }
}

void check_arena(const ArenaSettings& arena) {
  const GameInfo& game = find_game(arena.game);
  if (lower_case(arena.name) == kShowArena)
    throw Error("the name {} is kept for rated matches", kShowArena);
  if (arena.evolve &&
      (!arena.squads.empty() || !arena.learner.empty() || arena.ships.value_or(4) < 4)) {
    throw Error("an arena that evolves takes at least 4 ships, and no squads or learner");
  }
  // Making the game checks its course and its drawing.
  MatchSpec trial{
      &game, arena.course, 0, {newborn_squad(1, Learner::classic, game, game.sensors(""))}};
  trial.drawing = arena.drawing;
  const Match match(trial);
  if (!arena.squads.empty() && (arena.ships || !arena.learner.empty())) {
    throw Error("arena {} has squads, so set ships and learner in those", in_quotes(arena.name));
  }
  std::int64_t ships = 0;
  for (const SquadSettings& squad : arena.squads) {
    game.sensors(squad.sensors);
    if (squad.pilot) check_fit(*squad.pilot, game);
    ships += squad.ships;
  }
  if (ships > limits::kShipsPerArena) {
    throw Error("arena {} has {} ships; the limit is {}", in_quotes(arena.name), ships,
                limits::kShipsPerArena);
  }
}

}  // namespace arena
