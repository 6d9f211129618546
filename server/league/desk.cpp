// What each league request does, and who may make it.

#include <spdlog/spdlog.h>

#include <cmath>

#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "server/league/backup.hpp"
#include "server/league/league.hpp"
#include "server/league/names.hpp"
#include "server/league/table.hpp"

namespace arena {

using Request = proto::LeagueRequest;

struct LeagueDesk {
  void serve() const {
    if (request.action() >= Request::INVITE) {
      account.need_host("do that");
      return serve_host();
    }
    if (request.action() >= Request::SUBMIT) {
      account.need_login("do that");
      return serve_entrant();
    }
    serve_anyone();
  }

  void serve_anyone() const {
    const auto match = static_cast<Id>(request.match());
    switch (request.action()) {
      case Request::STANDINGS:
        league.ladders_.publish();
        return answer(*league.standings(game()));
      case Request::HEAD_TO_HEAD:
        return answer(league.ladders_.of(game()).head_to_head());
      case Request::MATCHES:
        return answer(league.results_.list(game(), request.names().empty() ? "" : entry().hash));
      case Request::RECORDING:
        return league.fixtures_->recording(account, match, respond);
      case Request::VERIFY:
        return league.fixtures_->verify(account, match, respond);
      case Request::EVENTS:
        return answer(league.events_.list());
      case Request::RESULTS:
        return answer(league.events_.results(event(), account));
      case Request::DOWNLOAD:
        return download(entry());
      case Request::REGISTER:
        return sign_up();
      default:
        unknown();
    }
  }

  void serve_entrant() const {
    switch (request.action()) {
      case Request::SUBMIT:
        return submit();
      case Request::PILOTS:
        return answer(describe(league.entries_.controlled_by(account)));
      case Request::WITHDRAW:
        league.entries_.withdraw(own_entry());
        return entry_changed(entry());
      case Request::PUBLISH:
        league.entries_.publish(own_entry(), request.on());
        return entry_changed(entry());
      case Request::CHALLENGE:
        return challenge();
      case Request::ENTER:
        return enter(event());
      default:
        unknown();
    }
  }

  void serve_host() const {
    if (request.action() != Request::ENTRANTS && request.offset() == 0) {
      spdlog::info("the host asks for {}", Request::Action_Name(request.action()));
    }
    Entrants& entrants = league.entrants_;
    switch (request.action()) {
      case Request::INVITE:
        return answer(entrants.invite(std::vector(request.names().begin(), request.names().end())));
      case Request::REISSUE:
        return answer(entrants.reissue(name()));
      case Request::REVOKE:
        entrants.revoke(entrants.find(name()));
        league.sync_guests();
        return respond({});
      case Request::ENTRANTS:
        return answer(entrants.list());
      case Request::DELETE_ENTRANT:
        return delete_entrant(entrants.find(name()));
      case Request::RENAME:
        return rename(entry());
      case Request::SET_REGISTRATION: {
        proto::Reply reply;
        reply.set_text(entrants.set_registration(request.on()));
        return respond(reply);
      }
      case Request::SET_PRIVATE:
        entrants.set_private(request.on());
        return respond({});
      case Request::ROUND_ROBIN:
        return tournament(kRoundRobin);
      case Request::KNOCKOUT:
        return tournament(kKnockout);
      case Request::OPEN_CONTEST:
        return open_contest();
      case Request::CLOSE_CONTEST:
        return league.fixtures_->close_contest(account, event(), respond);
      case Request::BACKUP:
        return back_up();
      default:
        unknown();
    }
  }

  [[noreturn]] static void unknown() {
    throw Error("the request is empty, or newer than this server");
  }

  const GameInfo& game() const { return find_game(request.game()); }
  Event event() const { return league.events_.find(request.event()); }
  Entry entry(int index = 0) const { return league.entries_.find(name(index), request.game()); }

  const std::string& name(int index = 0) const {
    if (index >= request.names_size()) throw Error("the request lacks a name");
    return request.names(index);
  }

  int seeds() const {
    if (request.seeds() > limits::kSeedsPerSeries)
      throw Error("the limit is {} seeds", limits::kSeedsPerSeries);
    return static_cast<int>(request.seeds());
  }

  Entry controlled(Entry found) const {
    if (found.owner == kStockOwner || !account.controls(found.owner))
      throw Error("{} is not your pilot", in_quotes(found.name));
    return found;
  }
  Entry own_entry() const { return controlled(entry()); }

  void answer(proto::Table table) const { respond(reply_with(std::move(table))); }

  void send_file(std::string bytes) const {
    proto::Reply reply;
    reply.set_file(std::move(bytes));
    respond(std::move(reply));
  }

  proto::Table describe(const std::vector<Entry>& entries) const {
    proto::Table table = new_table(
        {"name", "game", "owner", "version", "state", "access", "rating", "matches", "hash"});
    for (const Entry& each : entries) {
      const Ladder& ladder = league.ladders_.of(find_game(each.game));
      const Rating rating = each.withdrawn ? Rating() : ladder.rating(each);
      add_row(table, each.name, each.game, each.owner_name, each.number,
              each.withdrawn                     ? "withdrawn"
              : league.entries_.is_damaged(each) ? "damaged"
              : ladder.settled(each)             ? "rated"
                                                 : "playing",
              each.published ? "published" : "private",
              rating.matches > 0 ? std::optional(std::round(rating.value)) : std::nullopt,
              rating.matches, each.hash);
    }
    return table;
  }

  void entry_changed(const Entry& changed) const {
    league.ladders_.entry_changed(changed);
    league.sync_guests_of(changed);
    answer(describe({changed}));
  }

  void submit() const {
    entry_changed(league.entries_.submit(account.id, game(), name(), request.pilot()));
  }

  // There is one draft, so each piece must be asked for under the name that the first came with.
  void back_up() const {
    if (request.offset() == 0) {
      league.backup_name_ = net::new_token();
    } else if (request.event() != league.backup_name_) {
      throw Error("another backup got in the way; try again");
    }
    league.backup_asked_ = std::chrono::steady_clock::now();
    proto::Reply reply;
    reply.set_file(backup_piece(league.database_, league.folder_, request.offset()));
    reply.set_text(league.backup_name_);
    respond(std::move(reply));
  }

  void download(const Entry& found) const {
    if (!found.published && !account.controls(found.owner)) {
      throw Error("{} is private: only its owner and the host can download it",
                  in_quotes(found.name));
    }
    league.entries_.pilot(found.version);  // a damaged one is not handed out
    send_file(league.entries_.file(found.version));
  }

  void sign_up() const {
    if (!account.may_register)
      throw Error("registering takes the invite that `arena registration open` prints");
    proto::Table table = league.entrants_.invite({&name(), 1});
    if (table.rows(0).cells(1).text().empty())
      throw Error("the name {} is taken", in_quotes(name()));
    answer(std::move(table));
  }

  Entry racing(const Entry& found) const {
    if (found.withdrawn) throw Error("{} has been withdrawn", in_quotes(found.name));
    return found;
  }

  void challenge() const {
    const Entry first = racing(entry());
    league.fixtures_->challenge(account, {first, racing(league.entries_.find(name(1), first.game))},
                                seeds(), respond);
  }

  void enter(const Event& contest) const {
    const Entry chosen = controlled(league.entries_.find(name(), contest.game->name));
    league.events_.enter(contest, chosen, seconds_since_1970());
    answer(describe({chosen}));
  }

  void rename(const Entry& old) const {
    SQLite::Transaction transaction = league.database_.begin();
    league.entries_.rename(controlled(old), name(1));
    league.results_.forget_recordings(old);
    transaction.commit();
    std::set<Id> versions;
    for (auto row = league.database_.query("SELECT id FROM versions WHERE pilot = ?", old.id);
         row.executeStep();) {
      versions.insert(row.getColumn(0).getInt64());
    }
    league.arenas_->for_all_guests([old, versions, renamed = name(1)](Guests& guests) {
      guests.update([&](Guest& guest) {
        if (versions.contains(guest.entry) && guest.name == old.name) guest.name = renamed;
      });
    });
    entry_changed(league.entries_.find(name(1), old.game));
  }

  void delete_entrant(OwnerId entrant) const {
    SQLite::Transaction transaction = league.database_.begin();
    for (const Entry& each : league.entries_.controlled_by({proto::ENTRANT, entrant}))
      league.results_.forget_recordings(each);
    league.events_.remove_owner(entrant);
    league.entries_.remove_owner(entrant);
    league.entrants_.remove(entrant);
    transaction.commit();
    league.entrants_.publish();
    league.ladders_.load();
    league.sync_guests();
    league.arenas_->renew_checkpoints();
    league.shelves_.forget_deleted_entrants();
    discard_backup_draft(league.folder_);
    respond({});
  }

  // The named pilots, or else the whole ladder, strongest first.
  void tournament(const char* kind) const {
    std::set<Id> named;
    for (int index = 0; index < request.names_size(); ++index)
      named.insert(racing(entry(index)).id);
    std::vector<Entry> field = league.ladders_.of(game()).entries();
    std::erase_if(field,
                  [&](const Entry& each) { return !named.empty() && !named.contains(each.id); });
    league.fixtures_->tournament(account, {request.event(), kind, &game()}, field, seeds(),
                                 respond);
  }

  void open_contest() const {
    if (request.deadline() <= seconds_since_1970()) throw Error("the deadline has already passed");
    league.events_.add(
        {request.event(), kContest, &game(), request.deadline(),
         static_cast<int>(std::min<std::uint32_t>(request.max_weights(), limits::kPilotWeights))});
    answer(league.events_.list());
  }

  League& league;
  const Account& account;
  const Request& request;
  const Respond& respond;
};

void serve_league_request(League& league, const Account& account, const Request& request,
                          const Respond& respond) {
  LeagueDesk{league, account, request, respond}.serve();
}

}  // namespace arena
