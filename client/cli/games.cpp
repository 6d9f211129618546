// arena games: the catalogue.

#include "client/cli/commands.hpp"
#include "client/cli/report.hpp"
#include "common/games/catalogue.hpp"

namespace arena::cli {
namespace {

Json describe(const GameInfo& game, std::string& text) {
  Json object{{"name", game.name},
              {"summary", game.summary},
              {"rules_version", game.rules_version},
              {"ticks_per_second", game.ticks_per_second},
              {"episode_ticks", game.episode_ticks}};
  text += fmt::format("{}: {}\n", game.name, game.summary);
  for (const Course& course : game.courses) {
    object["courses"].push_back({{"name", course.name}, {"summary", course.summary}});
    text += fmt::format("  course {}: {}\n", course.name, course.summary);
  }
  for (const SensorSet& set : game.channels.sensor_sets) {
    std::vector<std::string> names;
    for (const int input : set.inputs) {
      const Channel& channel = game.channels.inputs[input];
      object["sensors"][set.name].push_back({{"name", channel.name}, {"meaning", channel.meaning}});
      names.push_back(channel.name);
    }
    text += fmt::format("  sensors {}: {}\n", set.name, joined(names));
  }
  std::vector<std::string> names;
  for (const Channel& action : game.channels.actions) {
    object["actions"].push_back({{"name", action.name},
                                 {"meaning", action.meaning},
                                 {"low", action.low},
                                 {"high", action.high}});
    names.push_back(action.name);
  }
  text += fmt::format("  actions: {}\n", joined(names));
  return object;
}

}  // namespace

void add_games(Command program) {
  const auto report = std::make_shared<Report>();
  Command command = program.subcommand("games", "List the games, their courses and channels");
  report->add_flag(command);
  command.action([report] {
    Json object;
    std::string text;
    for (const GameInfo& game : catalogue()) object["games"].push_back(describe(game, text));
    report->print(object, text);
  });
}

}  // namespace arena::cli
