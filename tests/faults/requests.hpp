// Requests made straight over the protocol, for tests that make too many to run a program for each.
#pragma once

#include "client/cli/remote.hpp"
#include "tests/e2e/user.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/pilots.hpp"

namespace arena::test {

using Request = proto::LeagueRequest;

// In a session of its own. Throws a refusal.
inline proto::Reply ask(const Destination& as, const proto::ClientMessage& message) {
  return cli::Remote(as).ask(message);
}

inline proto::ClientMessage league_request(Request::Action action, const Arguments& names = {}) {
  proto::ClientMessage message;
  message.mutable_league()->set_action(action);
  message.mutable_league()->set_game("race");
  for (const std::string& name : names) message.mutable_league()->add_names(name);
  return message;
}

// It can play chase and race.
inline PilotFile pilot_number(std::uint64_t number, const std::vector<int>& hidden = {4}) {
  return {"chase", random_pilot(find_game("chase"), "", hidden, number)};
}

inline proto::ClientMessage submission(const std::string& name, const PilotFile& file) {
  proto::ClientMessage message = league_request(Request::SUBMIT, {name});
  message.mutable_league()->set_pilot(encode_pilot(file));
  return message;
}

inline proto::ClientMessage launch_request(const std::string& name, const PilotFile& file) {
  proto::ClientMessage message;
  message.mutable_launch()->set_name(name);
  message.mutable_launch()->set_pilot(encode_pilot(file));
  return message;
}

inline proto::ClientMessage recall_request(const std::string& name) {
  proto::ClientMessage message;
  message.mutable_recall()->set_name(name);
  return message;
}

inline const proto::Table::Cell& cell(const proto::Table& table, int row, const char* column) {
  const auto index = std::ranges::find(table.columns(), column) - table.columns().begin();
  return table.rows(row).cells(static_cast<int>(index));
}

inline Destination new_entrant(const Destination& host, const std::string& name) {
  const proto::Reply reply = ask(host, league_request(Request::INVITE, {name}));
  return invited_destination(net::Invite::parse(cell(reply.table(), 0, "invite").text()), {});
}

// Each of the account's pilots, and its text in `column`.
inline std::map<std::string, std::string> pilots_by_name(const Destination& as,
                                                         const char* column) {
  const proto::Table table = ask(as, league_request(Request::PILOTS)).table();
  std::map<std::string, std::string> pilots;
  for (int row = 0; row < table.rows_size(); ++row)
    pilots[cell(table, row, "name").text()] = cell(table, row, column).text();
  return pilots;
}

inline int ships_in(const Server& server) {
  return User(server)("watch --seconds 0")["ships"];
}

inline constexpr const char* kCheckpointTime = "arena_checkpoint_timestamp_seconds{arena=\"main\"}";

}  // namespace arena::test
