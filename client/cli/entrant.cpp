// An entrant's commands, and those that read the ladders.

#include "client/cli/commands.hpp"
#include "client/cli/league_command.hpp"
#include "client/cli/output.hpp"
#include "common/games/catalogue.hpp"
#include "common/match/squad.hpp"
#include "common/stock/stock.hpp"

namespace arena::cli {
namespace {

void add_submit(Command program) {
  const auto reference = std::make_shared<std::string>();
  const LeagueCommand submit(program, "submit", "Enter a pilot on a server's ladder",
                             League::SUBMIT);
  submit.command().text("PILOT", "", *reference, "A file, or stock:NAME").required();
  submit.name("--name", "Its name on the ladder; by default the file's");
  submit.game();
  submit.command().text("--contest", "EVENT", *submit.request().mutable_event(),
                        "Also make it your entry in this contest");
  submit.action([reference](const LeagueCommand& self) {
    const PilotFile file = load_pilot(*reference);
    League& request = self.request();
    if (request.game().empty()) request.set_game(file.game);
    if (request.names().empty()) request.add_names(pilot_name(*reference));
    check_fit(file, find_game(request.game()));
    request.set_pilot(encode_pilot(file));
    const Json entry = table_json(self.ask().table()).at(0);
    std::string text = printable(fmt::format("{} is on the {} ladder as version {}, with hash {}",
                                             entry.value("name", ""), entry.value("game", ""),
                                             entry.value("version", 0), entry.value("hash", "")));
    if (!request.event().empty()) {
      request.set_action(League::ENTER);
      request.clear_pilot();
      self.ask();
      text += fmt::format("\nit is your entry in {}", in_quotes(request.event()));
    }
    self.report().print(entry, text);
  });
}

// For a request whose answer is a file.
void save_answer(const LeagueCommand& command, const std::string& kind) {
  const auto output = std::make_shared<Output>();
  output->add_flags(command.command(), kind, "Where to save it");
  command.action([output](const LeagueCommand& self) {
    output->check(output->path());
    output->write(output->path(), self.ask().file());
    self.report().print({{"out", output->path()}}, "wrote " + printable(output->path()));
  });
}

LeagueCommand on_pilot(Command program, const std::string& name, const std::string& help,
                       League::Action action) {
  LeagueCommand command(program, name, help, action);
  command.name("NAME", "The pilot's name on the ladder").required();
  command.game();
  return command;
}

void add_own_pilots(Command program) {
  const LeagueCommand pilots(program, "pilots", "List your submitted pilots and their state",
                             League::PILOTS);
  on_pilot(program, "withdraw", "Take a pilot off the ladder", League::WITHDRAW);
  const LeagueCommand publish =
      on_pilot(program, "publish", "Let everyone inspect and download a pilot", League::PUBLISH);
  publish.request().set_on(true);
  publish.command().toggle(
      "--undo", [&request = publish.request()] { request.set_on(false); }, "Make it private again");
  save_answer(on_pilot(program, "download", "Fetch one of your pilots, or a published one",
                       League::DOWNLOAD),
              "F.pilot");

  const LeagueCommand enter(program, "enter", "Choose your entry in a contest", League::ENTER);
  enter.event();
  enter.name("NAME", "One of your submitted pilots").required();

  const LeagueCommand challenge =
      on_pilot(program, "challenge", "Play a series on the server, and show it", League::CHALLENGE);
  challenge.name("OPPONENT", "Another pilot on the ladder").required();
  challenge.seeds();
  challenge.action([](const LeagueCommand& self) {
    const proto::Table table = self.ask().table();
    const Json pilots = table_json(table);
    self.report().print({{"pilots", pilots},
                         {"matches", pilots.at(0).at("matches")},
                         {"match", pilots.at(0).at("match")}},
                        table_text(table) + "watch it with: arena-viewer --arena show");
  });
}

void add_reading(Command program) {
  const LeagueCommand standings(program, "standings", "Show a game's ladder", League::STANDINGS);
  standings.game().required();
  standings.csv();
  standings.command().toggle(
      "--head-to-head",
      [&request = standings.request()] { request.set_action(League::HEAD_TO_HEAD); },
      "Show each pair's results instead");

  const LeagueCommand matches(program, "matches", "List the latest series and their match ids",
                              League::MATCHES, "series");
  matches.name("NAME", "Only this pilot's");
  matches.game().required();

  const LeagueCommand recording(program, "recording", "Fetch a recording of a rated match",
                                League::RECORDING);
  recording.command()
      .value("ID", "", "The match",
             [&request = recording.request()](const auto& word) {
               request.set_match(parse_number<std::int64_t>(word, 0, INT64_MAX));
             })
      .required();
  save_answer(recording, "F.replay");

  const LeagueCommand events(program, "events", "List contests and tournaments", League::EVENTS,
                             "events");
  const LeagueCommand results(program, "results", "Show an event's results", League::RESULTS,
                              "results");
  results.event();
  results.csv();
}

}  // namespace

void add_entrant(Command program) {
  add_submit(program);
  add_own_pilots(program);
  add_reading(program);
}

}  // namespace arena::cli
