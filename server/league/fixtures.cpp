#include "server/league/fixtures.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"
#include "server/league/table.hpp"

namespace arena {
namespace {

constexpr int kUsualChallengeSeeds = 64;
constexpr std::size_t kTopPilots = 4;
constexpr int kSpectatorsAllowances = 4;
constexpr std::size_t kMostQuickWork = std::size_t{kUsualChallengeSeeds} * 2 * kSlowWeights;

}  // namespace

std::int64_t seconds_since_1970() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
}

// Spectators have no names, so they share one allowance.
void Fixtures::check_allowance(const Account& account) const {
  const std::size_t allowed =
      (account.id == kNobody ? kSpectatorsAllowances : 1) * std::size_t{limits::kJobsPerAccount};
  if (jobs_.count(account.id) >= allowed)
    throw Error("too many challenges and recordings are waiting; the limit is {}", allowed);
  if (jobs_.size() >= limits::kQueuedJobs) {
    throw Error("the server is busy, with its limit of {} challenges and recordings waiting",
                limits::kQueuedJobs);
  }
}

// Spectators' jobs, and anyone's long ones, have desks where they delay nobody else.
void Fixtures::queue_job(const Account& account, std::span<const Contender> pair, std::size_t seeds,
                         std::function<std::function<proto::Reply()>()> play,
                         const Respond& respond) {
  // A few seeds take as long as a whole group of them.
  const std::size_t work = std::max<std::size_t>(seeds, kGroup) *
                           (pair[0].pilot->weights.size() + pair[1].pilot->weights.size());
  const Referees::Desk desk = work > kMostQuickWork   ? Referees::kSlowRequests
                              : account.id == kNobody ? Referees::kSpectators
                                                      : Referees::kRequests;
  const auto done = [this, job = jobs_.insert(account.id), respond](proto::Reply reply) {
    jobs_.erase(job);
    respond(std::move(reply));
  };
  referees_.run(
      desk, account.id,
      [play = std::move(play), done] { return [conclude = play(), done] { done(conclude()); }; },
      [done](const std::string& reason) { done(refusal(reason)); });
}

void Fixtures::challenge(const Account& account, const std::array<Entry, 2>& pair, int seeds,
                         const Respond& respond) {
  check_allowance(account);
  if (!database_.has_room(0)) throw disk_is_full();
  Series series = fresh_series(find_game(pair[0].game), seeds > 0 ? seeds : kUsualChallengeSeeds);
  series.check_in = [this] { referees_.check_running(); };
  const std::array contenders{entries_.contender(pair[0]), entries_.contender(pair[1])};
  queue_job(
      account, contenders, series.seeds.size(),
      [this, series, contenders, challenger = account.id] {
        return [this, contenders, challenger, played = play_pair(series, contenders, true)] {
          SQLite::Transaction transaction = database_.begin();
          const std::optional<Id> match = results_.store_challenge(played, challenger);
          if (!match) throw Error("one of the pilots has been deleted");
          transaction.commit();
          show_.queue(played.recording, Show::kChallenge);
          proto::Table table = new_table({"name", "points", "matches", "win_share", "match"});
          const Tally tally = played.tally();
          for (int side = 0; const Tally& each : {tally, tally.reversed()}) {
            add_row(table, contenders[side++].name, each.points, each.matches,
                    each.points / each.matches, *match);
          }
          return reply_with(std::move(table));
        };
      },
      respond);
}

std::array<Contender, 2> Fixtures::pair_of(const PlayedSeries& played) {
  const GameInfo& game = *played.series.game;
  if (played.rules_version != game.rules_version) {
    throw Error("that match was played by older rules of {}, so it can't be played again",
                game.name);
  }
  return {entries_.contender(game.name, played.hashes[0]),
          entries_.contender(game.name, played.hashes[1])};
}

void Fixtures::recording(const Account& account, Id match, const Respond& respond) {
  proto::Reply reply;
  if (auto kept = results_.kept_recording(match)) {
    reply.set_file(std::move(*kept));
    return respond(reply);
  }
  check_allowance(account);
  PlayedSeries played = results_.load(match);
  played.series.check_in = [this] { referees_.check_running(); };
  const std::array pair = pair_of(played);
  queue_job(
      account, pair, 1,
      [series = played.series, pair, match, reply]() mutable {
        reply.set_file(record_match(series, pair, static_cast<int>(match % kMatchesPerSeriesId)));
        return [reply] { return reply; };
      },
      respond);
}

void Fixtures::verify(const Account& account, Id match, const Respond& respond) {
  check_allowance(account);
  PlayedSeries played = results_.load(match);
  played.series.check_in = [this] { referees_.check_running(); };
  const std::array pair = pair_of(played);
  queue_job(
      account, pair, played.series.seeds.size(),
      [played, pair, match] {
        const SeriesResult again = play_series(played.series, pilots_of(pair));
        if (again.state_hash != played.result.state_hash || again.scores != played.result.scores) {
          throw Error("match {} comes out differently from its stored result", match);
        }
        proto::Table table = new_table({"name", "score"});
        for (int side = 0; side < 2; ++side)
          add_row(table, pair[side].name, again.scores[match % kMatchesPerSeriesId][side]);
        proto::Reply reply = reply_with(std::move(table));
        reply.set_text(fmt::format("{:016x}", again.state_hash));
        return [reply] { return reply; };
      },
      respond);
}

void Fixtures::tournament(const Account& account, const Event& event,
                          const std::vector<Entry>& entries, int seeds, const Respond& respond) {
  events_.check_new_name(event.name);
  if (entries.size() < 2) throw Error("a tournament needs at least two pilots");
  std::vector<Competitor> field;
  field.reserve(entries.size());
  for (const Entry& entry : entries)
    field.push_back({entry.owner, entry.version, entry.hash, entries_.contender(entry)});
  run_event(account, event, std::move(field), seeds, respond);
}

void Fixtures::close_contest(const Account& account, const Event& contest, const Respond& respond) {
  if (contest.finished)
    throw Error("{} has finished; `arena results` shows it", in_quotes(contest.name));
  events_.close_entries(contest, seconds_since_1970());
  run_event(account, contest, events_.field(contest), 0, respond);
}

void Fixtures::start_due_contests() {
  const std::int64_t now = seconds_since_1970();
  const bool trusted = clock_.trusted(ClockWatch::lead_now(), std::chrono::steady_clock::now());
  for (const Event& contest : events_.unfinished()) {
    const bool due = contest.closed || (trusted && contest.deadline <= now);
    // Its results would be thrown away if they could not be stored.
    if (!due || running_events_.contains(lower_case(contest.name)) || !database_.has_room(0))
      continue;
    attempt([&] { close_contest({}, contest, [](const proto::Reply&) {}); });
  }
}

void Fixtures::run_event(const Account& account, const Event& event, std::vector<Competitor> field,
                         int seeds, const Respond& respond) {
  const std::string key = lower_case(event.name);
  if (!running_events_.insert(key).second)
    throw Error("{} is being played now", in_quotes(event.name));
  spdlog::info("the {} {} starts, with {} pilots", event.kind, event.name, field.size());
  const auto done = [this, key, respond](proto::Reply reply) {
    running_events_.erase(key);
    respond(std::move(reply));
  };
  referees_.run(
      Referees::kEvents, Worker::kOwnLane,
      [=, this, field = std::move(field)] {
        return [=, this, played = play_event(event, field, seeds, [this] {
                           referees_.check_running();
                         })]() mutable {
          SQLite::Transaction transaction = database_.begin();
          std::erase_if(played.series, [&](const PlayedSeries& each) {
            return !results_.store(each, event.kind);
          });
          events_.finish(event, field, played.placings);
          transaction.commit();
          spdlog::info("the {} {} has finished", event.kind, event.name);
          ladders_.count(played.series);
          if (!played.final.empty()) show_.queue(played.final, Show::kFinal);
          done(reply_with(events_.results(events_.find(event.name), account)));
        };
      },
      [done](const std::string& reason) { done(refusal(reason)); });
}

// Stock pilots are shown only as long as nobody has entered one of their own.
std::vector<Id> Fixtures::top_pairings() {
  std::vector<Id> entered;
  std::vector<Id> stock;
  for (const GameInfo& game : catalogue()) {
    const bool has_entrants = ladders_.of(game).has_entrants();
    const std::vector<Entry> all = ladders_.of(game).entries(has_entrants ? kTopPilots : 2);
    for (std::size_t second = 1; second < all.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const auto match = results_.latest_match(game, all[first].hash, all[second].hash);
        if (match) (has_entrants ? entered : stock).push_back(*match);
      }
    }
  }
  return entered.empty() ? stock : entered;
}

// It replays stored matches, so watching an idle ladder adds no results.
void Fixtures::fill_show() {
  if (filling_ || !show_.wants_more()) return;
  const std::vector<Id> pairings = top_pairings();
  if (pairings.empty()) return;
  const Id match = pairings[fillers_shown_++ % pairings.size()];
  filling_ = true;
  const auto show = [this, match](const proto::Reply& reply) {
    filling_ = false;
    if (reply.file().empty()) return;
    show_.queue(reply.file(), Show::kFiller);
    attempt([&] { results_.keep_recording(match, reply.file()); });
  };
  if (attempt([&] { recording({.id = kStockOwner}, match, show); })) filling_ = false;
}

}  // namespace arena
