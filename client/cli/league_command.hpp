// A command that sends one league request, which its arguments fill in, and prints the answer.
#pragma once

#include "client/cli/remote.hpp"
#include "client/cli/report.hpp"

namespace arena::cli {

using League = proto::LeagueRequest;

// A list with an object for each row.
Json table_json(const proto::Table& table);
std::string table_text(const proto::Table& table);

// Copies share their state, so an action may hold one.
class LeagueCommand {
 public:
  // Unless `action` is called, it asks and prints the table, which JSON has under `key`.
  LeagueCommand(Command program, const std::string& name, const std::string& help,
                League::Action action, const std::string& key = "pilots");

  Command command() const { return command_; }
  League& request() const { return *state_->message.mutable_league(); }
  const Report& report() const { return state_->report; }
  const ServerOptions& where() const { return state_->where; }

  // Each adds an argument.
  Flag name(const std::string& argument, const std::string& help) const;
  void names(const std::string& argument, const std::string& help) const;
  Flag game() const;
  void event() const;
  void seeds() const;
  void csv() const;
  // `words` are for off and for on.
  void choice(const std::vector<std::string>& words) const;

  void action(const std::function<void(const LeagueCommand&)>& run) const;
  proto::Reply ask() const;
  void print(const proto::Table& table) const;

 private:
  struct State {
    ServerOptions where;
    Report report;
    proto::ClientMessage message;
    std::vector<std::string> more_names;
    std::string key;
    bool csv = false;
  };

  Command command_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace arena::cli
