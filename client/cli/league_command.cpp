#include "client/cli/league_command.hpp"

#include "client/cli/csv.hpp"
#include "common/core/limits.hpp"

namespace arena::cli {
namespace {

constexpr std::size_t kHashDigitsShown = 12;

void check_shape(const proto::Table& table) {
  for (const proto::Table::Row& row : table.rows()) {
    if (row.cells_size() != table.columns_size()) throw Error("the server sent a ragged table");
  }
}

}  // namespace

Json table_json(const proto::Table& table) {
  check_shape(table);
  Json list = Json::array();
  for (const proto::Table::Row& row : table.rows()) {
    Json& object = list.emplace_back();
    for (int i = 0; const auto& cell : row.cells()) {
      object[table.columns(i++)] = cell.has_number() ? number(cell.number())
                                   : cell.has_text() ? Json(cell.text())
                                                     : Json();
    }
  }
  return list;
}

std::string table_text(const proto::Table& table) {
  check_shape(table);
  if (table.rows().empty()) return table.columns().empty() ? "done" : "none";
  std::vector<std::vector<std::string>> rows{{table.columns().begin(), table.columns().end()}};
  for (const proto::Table::Row& row : table.rows()) {
    std::vector<std::string>& cells = rows.emplace_back();
    for (const auto& cell : row.cells()) {
      const std::size_t length =
          rows[0][cells.size()] == "hash" ? kHashDigitsShown : std::string::npos;
      cells.push_back(cell.has_number() ? fmt::format("{}", std::round(cell.number() * 1000) / 1000)
                                        : cell.text().substr(0, length));
    }
  }
  return cli::table(rows);
}

LeagueCommand::LeagueCommand(Command program, const std::string& name, const std::string& help,
                             League::Action action, const std::string& key)
    : command_(program.subcommand(name, help)) {
  state_->key = key;
  request().set_action(action);
  state_->where.add_flag(command_);
  state_->report.add_flag(command_);
  this->action([](const LeagueCommand& self) { self.print(self.ask().table()); });
}

Flag LeagueCommand::name(const std::string& argument, const std::string& help) const {
  return command().value(argument, "", help, [&into = request()](const std::string& word) {
    into.add_names(printable(trimmed(word)));
  });
}

void LeagueCommand::names(const std::string& argument, const std::string& help) const {
  command().texts(argument, "", state_->more_names, help);
}

Flag LeagueCommand::game() const {
  return command().value("--game", "G", "The game",
                         [&into = request()](const auto& word) { into.set_game(printable(word)); });
}

void LeagueCommand::event() const {
  command()
      .value("EVENT", "", "The event's name",
             [&into = request()](const auto& word) { into.set_event(printable(word)); })
      .required();
}

void LeagueCommand::seeds() const {
  command().value("--seeds", "N", "For each pairing; each is played in every seat rotation",
                  [&into = request()](const auto& word) {
                    into.set_seeds(parse_number(word, 1, limits::kSeedsPerSeries));
                  });
}

void LeagueCommand::csv() const {
  command().toggle("--csv", state_->csv, "Print CSV");
}

void LeagueCommand::choice(const std::vector<std::string>& words) const {
  command()
      .value("STATE", joined(words, "|"), "",
             [&into = request(), words](const std::string& word) {
               into.set_on(choose("state", word, words) == 1);
             })
      .required();
}

void LeagueCommand::action(const std::function<void(const LeagueCommand&)>& run) const {
  command().action([self = *this, run] {
    for (const std::string& more : self.state_->more_names)
      self.request().add_names(printable(trimmed(more)));
    run(self);
  });
}

proto::Reply LeagueCommand::ask() const {
  return Remote(where().destination()).ask(state_->message);
}

void LeagueCommand::print(const proto::Table& table) const {
  const Json object =
      table.columns().empty() ? Json{{"ok", true}} : Json{{state_->key, table_json(table)}};
  report().print(object, state_->csv ? to_csv(table) : table_text(table));
}

}  // namespace arena::cli
