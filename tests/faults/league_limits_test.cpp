// What keeps one entrant from taking the league's time or its disk.

#include <spdlog/spdlog.h>

#include <future>

#include "common/core/limits.hpp"
#include "server/league/fixtures.hpp"
#include "server/league/waiting_room.hpp"
#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

// The league's parts, without the server around them.
class LeagueParts : public testing::Test {
 protected:
  LeagueParts() {
    spdlog::set_level(spdlog::level::warn);
    database.run("PRAGMA synchronous = OFF");
    ladders.load();
  }
  ~LeagueParts() override {
    unblock();
    referees.finish();
    office.finish();
  }

  Entry submit(OwnerId owner, const std::string& name, const PilotFile& file) {
    return entries.submit(owner, race, name, encode_pilot(file));
  }

  PlayedSeries play(const Entry& one, const Entry& other) {
    return play_pair(fresh_series(race, 1), {entries.contender(one), entries.contender(other)},
                     false);
  }

  template <class Task>
  auto in_office(const Task& task) {
    const auto packaged = std::make_shared<std::packaged_task<decltype(task())()>>(task);
    office.post([packaged] { (*packaged)(); });
    return packaged->get_future().get();
  }

  // As a series that takes for ever would.
  void block(Referees::Desk desk) {
    const auto begun = std::make_shared<std::promise<void>>();
    const auto wait = [this, begun] {
      begun->set_value();
      blocked_.wait(true);
      return [] {};
    };
    referees.run(desk, Worker::kOwnLane, wait, [](const std::string&) {});
    begun->get_future().wait();
  }
  void unblock() {
    blocked_ = false;
    blocked_.notify_all();
  }

  const GameInfo& race = find_game("race");
  TempFolder folder;
  Metrics metrics;
  Database database{folder / "arena.db"};
  Entries entries{database};
  Results results{database};
  Events events{database, entries};
  Show show;
  Worker office;
  Referees referees{office};
  Ladders ladders{entries, results, referees, metrics};
  Fixtures fixtures{database, entries, results, events, ladders, referees, show};

 private:
  std::atomic<bool> blocked_ = true;
};

TEST_F(LeagueParts, AnEntrantHasOnlySoManyPilotsAndUploads) {
  int uploads = 0;
  const auto upload = [&](int name) {
    return submit(1, std::to_string(name), pilot_number(++uploads));
  };
  while (uploads < limits::kPilotsPerEntrant) upload(uploads);
  EXPECT_REFUSED(upload(99), "the limit is 20 pilots for each entrant");
  entries.withdraw(upload(0));
  while (uploads <= limits::kVersionsPerEntrant) upload(99);
  EXPECT_REFUSED(upload(99), "the limit is 1000 uploads");
  submit(2, "another's", pilot_number(0));
}

TEST_F(LeagueParts, AllEntrantsPilotsTakeOnlySoMuchOfTheDisk) {
  const auto upload = [&](Entries& store, OwnerId owner) {
    store.submit(owner, race, std::to_string(owner), encode_pilot(pilot_number(owner, {300, 300})));
  };
  Entries small(database, 1 << 20);
  upload(small, 1);
  upload(small, 2);
  EXPECT_REFUSED(upload(small, 3), "the limit is 1 MB for all entrants' pilots");
  upload(small, 2);
  upload(small, kHostOwner);
  Entries restarted(database, 1 << 20);
  EXPECT_REFUSED(upload(restarted, 3), "the limit is 1 MB");
  restarted.remove_owner(1);
  upload(restarted, 3);
}

TEST_F(LeagueParts, APilotThatIsTooLargeOrDoesNotFitIsRefusedAsItIsLocally) {
  EXPECT_REFUSED(entries.submit(1, race, "Huge", std::string(limits::kPilotBytes + 1, 'x')),
                 "limit");
  const PilotFile misfit{"flapper", random_pilot(find_game("flapper"), "", {}, 1)};
  EXPECT_REFUSED(check_fit(misfit, race), "can't play race");
  EXPECT_REFUSED(submit(1, "Misfit", misfit), "can't play race");
  EXPECT_THAT(entries.controlled_by({proto::ENTRANT, 1}), testing::IsEmpty());
}

TEST_F(LeagueParts, TheOldestRecordingsAndOwnChallengesGiveWay) {
  const PlayedSeries played =
      play(submit(1, "A", pilot_number(1)), submit(1, "B", pilot_number(2)));
  const Id others = *results.store_challenge(played, 2);
  std::vector<Id> own;
  while (std::ssize(own) <= limits::kKeptChallenges)
    own.push_back(*results.store_challenge(played, 1));
  EXPECT_REFUSED(results.load(own[0]), "there is no match");
  results.load(own[1]);
  results.load(others);

  Results small(database, 3500);
  for (const Id match : std::span(own).subspan(1, 5))
    small.keep_recording(match, std::string(1000, 'x'));
  EXPECT_FALSE(small.kept_recording(own[2]));
  EXPECT_TRUE(small.kept_recording(own[3]));

  database.run(
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
      "INSERT INTO recordings SELECT ?, i, x'00' FROM n",
      limits::kKeptRecordings, others / kMatchesPerSeriesId);
  results.keep_recording(own[9], "x");
  EXPECT_EQ(database.number("SELECT count(*) FROM recordings"), limits::kKeptRecordings);
  EXPECT_TRUE(results.kept_recording(own[9]));
}

TEST_F(LeagueParts, AMatchInFlightCountsForItsOwnWeightsAndRules) {
  const Entry rival = submit(2, "Rival", pilot_number(2));
  PlayedSeries in_flight = play(submit(1, "Arrow", pilot_number(1)), rival);
  const Entry newer = submit(1, "Arrow", pilot_number(3));
  results.store(in_flight, "ladder");
  ++in_flight.rules_version;
  results.store(in_flight, "ladder");
  ladders.load();
  EXPECT_EQ(ladders.of(race).rating(newer).matches, 0);
  EXPECT_EQ(ladders.of(race).rating(rival).matches, 2);
}

TEST_F(LeagueParts, TwentyLargePilotsAndTheirChallengesHoldUpNobodyElse) {
  std::vector<Entry> large;
  while (std::ssize(large) < limits::kPilotsPerEntrant)
    large.push_back(
        submit(1, std::to_string(large.size()), pilot_number(large.size(), {150, 150})));
  const Entry arrow = submit(2, "Arrow", pilot_number(99));
  const Entry fox = entries.find("stock:fox", "race");
  block(Referees::kSlowLadder);
  block(Referees::kSlowRequests);
  const auto answered = std::make_shared<std::array<std::atomic<int>, 3>>();
  const auto challenge = [&](const Entry& first, const Entry& second) {
    in_office([&] {
      fixtures.challenge({proto::ENTRANT, first.owner}, {first, second}, 0,
                         [answered, owner = first.owner](const auto&) { ++(*answered)[owner]; });
    });
  };
  in_office([&] {
    ladders.load();
    ladders.keep_going();
  });
  for (int job = 0; job < limits::kJobsPerAccount; ++job) challenge(large[0], large[1]);
  EXPECT_REFUSED(challenge(large[0], large[1]), "are waiting; the limit is 4");
  challenge(arrow, fox);
  const auto large_matches = [&] {
    double matches = 0;
    for (const Entry& each : large) matches += ladders.of(race).rating(each).matches;
    return matches;
  };
  eventually([&] {
    return (*answered)[2] == 1 && in_office([&] { return ladders.of(race).settled(arrow); });
  });
  EXPECT_EQ(in_office(large_matches), 0);
  EXPECT_EQ((*answered)[1], 0);
  unblock();
  eventually([&] { return in_office(large_matches) > 0; });
}

TEST(Ladder, RatingsBetweenRefitsStayCloseToTheFit) {
  constexpr int kPilots = 400;
  Ladder ladder;
  std::vector<Entry> pilots;
  for (int id = 0; id < kPilots; ++id)
    ladder.put(pilots.emplace_back(Entry{.id = id, .owner = id, .hash = std::to_string(id)}));
  Random random(1, Purpose::start);
  const auto meet = [&](int first, int second) {
    Tally tally;
    for (int seed = 0; seed < 64; ++seed)
      tally.add_seed(random.uniform(0, 1) < win_chance(first - second) ? 1 : 0, 1);
    ladder.add(pilots[first].hash, pilots[second].hash, tally);
  };
  for (int first = 1; first < kPilots - 1; ++first) {
    for (int rival = 0; rival < 10; ++rival) meet(first, static_cast<int>(random.bits() % first));
  }
  ladder.refit();
  for (const int rival : {100, 300, 350, 390}) {
    meet(kPilots - 1, rival);
    ladder.adjust(pilots.back().hash, pilots[rival].hash);
  }
  ASSERT_FALSE(ladder.fitted());
  const Rating adjusted = ladder.rating(pilots.back());
  ladder.refit();
  EXPECT_NEAR(adjusted.value, ladder.rating(pilots.back()).value, 10);
  EXPECT_NEAR(adjusted.margin(), ladder.rating(pilots.back()).margin(), 2);
}

TEST(Office, AccountsTakeTurnsAndNoneTakesEveryPlace) {
  std::string order;
  Worker worker;
  worker.post([&] {
    for (const char task : std::string("aaaabbc")) worker.post([&, task] { order += task; }, task);
  });
  worker.finish();
  EXPECT_EQ(order, "abcabaa");

  WaitingRoom room;
  const auto fill = [&](OwnerId account) {
    while (true) room.enter(account, 1);
  };
  EXPECT_REFUSED(fill(1), "limit of 128 requests or 64 MB waiting for one entrant");
  EXPECT_REFUSED(fill(kNobody), "limit of 512 requests or 64 MB waiting for spectators");
  EXPECT_REFUSED(room.enter(2, 65 << 20), "for one entrant");
  for (const OwnerId entrant : {2, 3, 4}) EXPECT_REFUSED(fill(entrant), "for one entrant");
  EXPECT_REFUSED(room.enter(5, 1), "limit of 1024 requests or 256 MB waiting in all");
  room.leave(1, 1);
  room.enter(5, 1);
  room.enter(kHostOwner, 1);
}

TEST(NoisyEntrant, UploadsAndChallengesWithoutPauseWhileAnotherIsRated) {
  const Server server({"--ships", "1"});
  const Destination noisy = new_entrant(server.as_host(), "Noisy");
  const Destination ada = new_entrant(server.as_host(), "Ada");
  std::atomic<int> uploads = 0;
  const auto repeat = [&](const std::function<proto::ClientMessage()>& request) {
    return std::jthread([&, request](const std::stop_token& stop) {
      while (!stop.stop_requested()) attempt([&] { ask(noisy, request()); });
    });
  };
  const std::jthread uploader = repeat([&] {
    const int number = ++uploads;
    return submission(std::to_string(number % limits::kPilotsPerEntrant), pilot_number(number));
  });
  const std::jthread challenger =
      repeat([] { return league_request(Request::CHALLENGE, {"0", "1"}); });
  eventually([&] { return uploads > limits::kPilotsPerEntrant; });
  ask(ada, submission("Arrow", pilot_number(0)));
  eventually([&] { return pilots_by_name(ada, "state")["Arrow"] == "rated"; });
  EXPECT_THAT(pilots_by_name(noisy, "state"),
              testing::Contains(testing::Pair(testing::_, "playing")));
}

}  // namespace
}  // namespace arena::test
