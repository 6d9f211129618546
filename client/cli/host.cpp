// The host's commands for entrants, events and backups.

#include <ctime>

#include "client/cli/commands.hpp"
#include "client/cli/csv.hpp"
#include "client/cli/league_command.hpp"
#include "client/cli/output.hpp"
#include "common/core/limits.hpp"

namespace arena::cli {
namespace {

// A server that wasn't told its public address writes "localhost", which is no use to others.
std::string reachable(const std::string& line, const Destination& server) {
  if (line.empty()) return line;
  net::Invite invite = net::Invite::parse(line);
  const auto is_local = [](const net::Address& address) {
    return address.same_server({"localhost", address.port});
  };
  if (is_local(invite.address)) invite.address = server.address;
  static bool said = false;
  if (is_local(invite.address) && !std::exchange(said, true)) {
    fmt::print(stderr,
               "note: this invite works only on the server's own machine; for others, start the "
               "server with --listen and --public-address\n");
  }
  return invite.text();
}

void add_invite(Command program) {
  struct Roster {
    std::string file;
    std::string column;
  };
  const auto roster = std::make_shared<Roster>();
  const LeagueCommand invite(program, "invite", "Print an entrant's invite (host)", League::INVITE,
                             "invites");
  const Flag name = invite.name("NAME", "The entrant");
  invite.command()
      .text("--roster", "F.csv", roster->file, "Invite a whole class, and print CSV")
      .excludes(name);
  invite.command().text("--column", "HEADING", roster->column, "The roster's column of names");
  invite.command().toggle(
      "--reissue", [&request = invite.request()] { request.set_action(League::REISSUE); },
      "Replace the entrant's invite; their pilots stay");
  invite.action([roster](const LeagueCommand& self) {
    League& request = self.request();
    const bool single = roster->file.empty();
    if (single ? request.names().empty() : request.action() == League::REISSUE) {
      throw Error("give a NAME, or --roster without --reissue");
    }
    if (!single) {
      const std::string text = read_file(roster->file, limits::kSettingsBytes);
      try {
        for (const std::string& each : read_roster(text, roster->column)) request.add_names(each);
      } catch (const Error& error) {
        throw Error("{}: {}", roster->file, error.what());
      }
    }
    proto::Table table = self.ask().table();
    const Json sent = table_json(table);
    for (int row = 0; row < table.rows_size(); ++row) {
      table.mutable_rows(row)->mutable_cells()->rbegin()->set_text(
          reachable(sent[row].value("invite", ""), self.where().destination()));
    }
    const Json invites = table_json(table);
    if (!single) return self.report().print({{"invites", invites}}, to_csv(table));
    const std::string line = invites.at(0).value("invite", "");
    if (line.empty())
      throw Error("{} is an entrant already; --reissue makes a new invite",
                  in_quotes(request.names(0)));
    self.report().print(invites.at(0), line);
  });
}

void add_people(Command program) {
  const LeagueCommand entrants(program, "entrants", "List the entrants (host)", League::ENTRANTS,
                               "entrants");
  LeagueCommand(program, "revoke", "End an entrant's invite; their pilots stay (host)",
                League::REVOKE)
      .name("NAME", "")
      .required();
  LeagueCommand(program, "delete-entrant",
                "Delete an entrant with all their pilots and results (host)",
                League::DELETE_ENTRANT)
      .name("NAME", "")
      .required();
  LeagueCommand(program, "watching", "Let anyone watch, or only the invited (host)",
                League::SET_PRIVATE)
      .choice({"open", "invited"});

  const LeagueCommand rename(program, "rename", "Rename a pilot (host)", League::RENAME);
  rename.name("NAME", "").required();
  rename.name("NEW_NAME", "").required();
  rename.game();

  const LeagueCommand registration(program, "registration",
                                   "Print one invite that anyone can register with (host)",
                                   League::SET_REGISTRATION);
  registration.choice({"close", "open"});
  registration.action([](const LeagueCommand& self) {
    const std::string line = reachable(self.ask().text(), self.where().destination());
    self.report().print({{"invite", line}}, line.empty() ? "registration is closed" : line);
  });
}

// "+90m" from now, or a date and time: local unless it ends in Z or an offset.
std::int64_t parse_deadline(std::string text) {
  if (const auto unit = std::string_view("smhd").find(text.empty() ? '?' : text.back());
      text.starts_with('+') && unit != std::string::npos) {
    constexpr std::array kSeconds{1, 60, 3600, 86'400};
    return std::time(nullptr) +
           parse_number<std::int64_t>(text.substr(1, text.size() - 2), 1, 1'000'000) *
               kSeconds[unit];
  }
  std::ranges::replace(text, 'T', ' ');
  for (const std::string_view format :
       {"%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M%z", "%Y-%m-%d %H:%M:%S%z"}) {
    std::tm time{.tm_isdst = -1};
    const char* end = strptime(text.c_str(), std::string(format).c_str(), &time);
    if (!end || *end != '\0') continue;
    const std::tm given = time;
    const std::time_t seconds =
        format.ends_with('z') ? timegm(&time) - given.tm_gmtoff : std::mktime(&time);
    if (time.tm_mday == given.tm_mday) return seconds;
  }
  throw Error("{} is not a time; write '2030-01-31 14:00', with Z for UTC, or +90m",
              in_quotes(text));
}

void add_events(Command program) {
  const LeagueCommand tournament(program, "tournament",
                                 "Play a tournament, and show its final (host)",
                                 League::ROUND_ROBIN, "results");
  tournament.event();
  tournament.names("NAME", "The pilots; by default the whole ladder");
  tournament.game().required();
  tournament.seeds();
  tournament.csv();
  tournament.command().toggle(
      "--knockout", [&request = tournament.request()] { request.set_action(League::KNOCKOUT); },
      "Instead of a round robin");

  const LeagueCommand contest(program, "contest", "Open a contest (host)", League::OPEN_CONTEST,
                              "events");
  contest.event();
  contest.game().required();
  League& request = contest.request();
  contest.command()
      .value("--deadline", "TIME", "'2030-01-31 14:00' in local time, or +90m, +2h, +7d",
             [&request](const auto& word) { request.set_deadline(parse_deadline(word)); })
      .required();
  contest.command().value("--max-weights", "N", "The largest net allowed",
                          [&request](const auto& word) {
                            request.set_max_weights(parse_number(word, 1, limits::kPilotWeights));
                          });

  const LeagueCommand close(program, "close-contest",
                            "Play a contest now, before its deadline (host)", League::CLOSE_CONTEST,
                            "results");
  close.event();
  close.csv();
}

void add_backup(Command program) {
  const auto output = std::make_shared<Output>(true);
  const LeagueCommand backup(program, "backup", "Save all that a running server keeps (host)",
                             League::BACKUP);
  output->add_flags(backup.command(), "F.backup", "`arena-server --restore` reads it");
  backup.action([output](const LeagueCommand& self) {
    output->check(output->path());
    Remote remote(self.where().destination());
    std::string bytes;
    proto::ClientMessage message;
    *message.mutable_league() = self.request();
    do {
      message.mutable_league()->set_offset(bytes.size());
      const proto::Reply piece = remote.ask(message);
      bytes += piece.file();
      message.mutable_league()->set_event(piece.text());
    } while (bytes.size() > message.league().offset());
    output->write(output->path(), bytes);
    self.report().print({{"out", output->path()}, {"bytes", bytes.size()}},
                        "wrote " + printable(output->path()));
  });
}

}  // namespace

void add_host(Command program) {
  add_invite(program);
  add_people(program);
  add_events(program);
  add_backup(program);
}

}  // namespace arena::cli
