#include "server/league/entrants.hpp"

#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "common/net/secrets.hpp"
#include "server/league/names.hpp"
#include "server/league/table.hpp"

namespace arena {

Entrants::Entrants(Database& database, Accounts& accounts, net::Invite host)
    : database_(database), accounts_(accounts), host_(std::move(host)) {
  publish();
}

void Entrants::publish() {
  Accounts::Holders holders{{sha256(host_.token), {proto::HOST, kHostOwner, "host"}}};
  if (!database_.number("SELECT 1 FROM settings WHERE key = 'private'")) holders[""] = {};
  if (const auto digest = database_.text("SELECT value FROM settings WHERE key = 'registration'")) {
    holders[*digest] = {.may_register = true};
  }
  for (auto row = database_.query(
           "SELECT token_digest, id, name FROM entrants WHERE token_digest NOT NULL");
       row.executeStep();) {
    holders[row.getColumn(0).getString()] = {proto::ENTRANT, row.getColumn(1).getInt64(),
                                             row.getColumn(2).getString()};
  }
  accounts_.replace(std::move(holders));
}

std::string Entrants::invite_with(const std::string& token) const {
  return net::Invite{host_.address, token, host_.fingerprint}.text();
}

proto::Table Entrants::invite(std::span<const std::string> names) {
  proto::Table table = new_table({"name", "invite"});
  SQLite::Transaction transaction = database_.begin();
  for (const std::string& name : names) {
    check_public_name("the name", name);
    if (lower_case(name) == "host" || lower_case(name) == "stock")
      throw Error("the name {} is reserved", in_quotes(name));
    if (database_.number("SELECT 1 FROM entrants WHERE name = ?", name)) {
      add_row(table, name, "");
      continue;
    }
    const std::string token = net::new_token();
    database_.run("INSERT INTO entrants (name, token_digest) VALUES (?, ?)", name, sha256(token));
    add_row(table, name, invite_with(token));
  }
  if (database_.number("SELECT count(*) FROM entrants") > limits::kEntrants) {
    throw Error("the limit is {} entrants", limits::kEntrants);
  }
  transaction.commit();
  publish();
  return table;
}

proto::Table Entrants::reissue(const std::string& name) {
  const std::string token = net::new_token();
  database_.run("UPDATE entrants SET token_digest = ? WHERE id = ?", sha256(token), find(name));
  publish();
  proto::Table table = new_table({"name", "invite"});
  add_row(table, name, invite_with(token));
  return table;
}

void Entrants::revoke(OwnerId entrant) {
  database_.run("UPDATE entrants SET token_digest = NULL WHERE id = ?", entrant);
  publish();
}

void Entrants::remove(OwnerId entrant) {
  database_.run("DELETE FROM entrants WHERE id = ?", entrant);
}

std::string Entrants::set_registration(bool open) {
  const std::string token = net::new_token();
  if (open) {
    database_.run("REPLACE INTO settings VALUES ('registration', ?)", sha256(token));
  } else {
    database_.run("DELETE FROM settings WHERE key = 'registration'");
  }
  publish();
  return open ? invite_with(token) : "";
}

void Entrants::set_private(bool on) {
  database_.run(on ? "REPLACE INTO settings VALUES ('private', 1)"
                   : "DELETE FROM settings WHERE key = 'private'");
  publish();
}

OwnerId Entrants::find(const std::string& name) {
  if (const auto id = database_.number("SELECT id FROM entrants WHERE name = ?", name)) return *id;
  throw Error("there is no entrant named {}", in_quotes(name));
}

proto::Table Entrants::list() {
  return table_of(database_.query(
      "SELECT name, iif(token_digest IS NULL, 'revoked', 'invited') AS state, "
      "(SELECT count(*) FROM pilots WHERE owner = e.id AND NOT withdrawn) AS pilots "
      "FROM entrants e ORDER BY name"));
}

}  // namespace arena
