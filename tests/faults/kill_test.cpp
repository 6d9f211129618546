// kill -9 at random moments, while entrants submit, launch, recall and challenge, the ladder plays
// and a checkpoint is being written. scripts/check-kills runs more rounds than the usual few.

#include <csignal>
#include <random>

#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

using Hashes = std::map<std::string, std::string>;  // by name

int from_environment(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text ? parse_number(text, 1, INT_MAX) : otherwise;
}

// Makes one request after another, and remembers what the server has acknowledged.
class BusyEntrant {
 public:
  BusyEntrant(const Destination& host, const std::string& name, std::uint32_t seed)
      : name_(name), login_(new_entrant(host, name)), random_(seed) {}

  void work_until(const std::atomic<bool>& killed) {
    try {
      while (!killed) act();
    } catch (const Error& error) {
      EXPECT_TRUE(killed) << error.what();
    }
  }

  // A request that got no answer may or may not have been carried out. Takes its own from `flying`.
  void check(std::set<std::string>& flying) {
    const Hashes stored = pilots_by_name(login_, "hash");
    EXPECT_THAT(stored, testing::AnyOf(known_.submitted, hoped_.submitted));
    Hashes launched;
    for (const State* state : {&known_, &hoped_}) {
      for (const auto& [name, hash] : state->launched) {
        if (flying.erase(hash) == 0) continue;
        EXPECT_TRUE(launched.emplace(name, hash).second);
      }
    }
    EXPECT_THAT(launched, testing::AnyOf(known_.launched, hoped_.launched));
    known_ = hoped_ = {stored, launched};
    for (const std::uint64_t match : std::exchange(matches_, {})) {
      proto::ClientMessage verify = league_request(Request::VERIFY);
      verify.mutable_league()->set_match(match);
      EXPECT_NO_THROW(ask(login_, verify)) << match;
    }
  }

  std::map<std::string, int> acknowledged;

 private:
  struct State {
    Hashes submitted;
    Hashes launched;
  };

  void act() {
    const std::string name = fmt::format("{} {}", name_, random_() % 3);
    const PilotFile file = pilot_number(random_());
    const auto choice = random_() % 4;
    const char* kind = "launches";
    if (choice == 0) {
      kind = "submissions";
      hoped_.submitted[name] = content_hash(file.pilot);
      ask(login_, submission(name, file));
    } else if (choice == 1 && known_.submitted.contains(name)) {
      kind = "challenges";
      proto::ClientMessage challenge = league_request(Request::CHALLENGE, {name, "stock:fox"});
      challenge.mutable_league()->set_seeds(1);
      const proto::Reply reply = ask(login_, challenge);
      matches_.push_back(static_cast<std::uint64_t>(cell(reply.table(), 0, "match").number()));
    } else if (choice == 2 && hoped_.launched.erase(name) > 0) {
      kind = "recalls";
      ask(login_, recall_request(name));
    } else {
      hoped_.launched[name] = content_hash(file.pilot);
      ask(login_, launch_request(name, file));
    }
    known_ = hoped_;
    ++acknowledged[kind];
  }

  std::string name_;
  Destination login_;
  std::mt19937_64 random_;
  State known_;
  State hoped_;
  std::vector<std::uint64_t> matches_;
};

std::set<std::string> launched_hashes(const Server& server, int own_ships) {
  std::set<std::string> hashes;
  for (int ship = ships_in(server) - 1; ship >= own_ships; --ship) {
    proto::ClientMessage save;
    save.mutable_save_ship()->set_ship(ship);
    EXPECT_TRUE(
        hashes.insert(content_hash(decode_pilot(ask(server.as_host(), save).file()).pilot)).second);
  }
  return hashes;
}

// A result that anyone has seen in the standings counts as acknowledged too.
void expect_no_result_lost(const Server& server, std::map<std::string, double>& matches_by_hash) {
  const proto::Table table = ask(server.as_host(), league_request(Request::STANDINGS)).table();
  for (int row = 0; row < table.rows_size(); ++row) {
    const double matches = cell(table, row, "matches").number();
    EXPECT_LE(std::exchange(matches_by_hash[cell(table, row, "hash").text()], matches), matches);
  }
}

TEST(Kills, LoseNothingThatWasAcknowledged) {
  const int kills = from_environment("ARENA_TEST_KILLS", 4);
  const int ships = from_environment("ARENA_TEST_SHIPS", 1500);
  std::mt19937 random(from_environment("ARENA_TEST_SEED", 1));
  const auto pause = [&](int most_ms) {
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % most_ms));
  };
  Server server({"--ships", std::to_string(ships), "--learner", "quick"});
  std::vector<BusyEntrant> entrants;
  for (const char* name : {"Ada", "Bo", "Cy"})
    entrants.emplace_back(server.as_host(), name, random());
  std::map<std::string, double> matches_by_hash;
  for (int kill = 0; kill < kills && !HasFailure(); ++kill) {
    std::atomic<bool> killed = false;
    {
      std::vector<std::jthread> threads;
      threads.reserve(entrants.size());
      for (BusyEntrant& entrant : entrants)
        threads.emplace_back([&] { entrant.work_until(killed); });
      pause(1500 + ships / 50);
      EXPECT_NO_THROW(expect_no_result_lost(server, matches_by_hash));
      pause(20);
      killed = true;
      EXPECT_EQ(server.stop(SIGKILL), 128 + SIGKILL);
    }
    if (kill % 4 == 3) {
      const Process killed_while_it_starts(server.command());
      pause(200);
    }
    server.start();
    std::set<std::string> flying = launched_hashes(server, ships);
    for (BusyEntrant& entrant : entrants) entrant.check(flying);
    EXPECT_THAT(flying, testing::IsEmpty());
    expect_no_result_lost(server, matches_by_hash);
  }
  std::map<std::string, int> totals;
  for (const BusyEntrant& entrant : entrants) {
    for (const auto& [kind, count] : entrant.acknowledged) totals[kind] += count;
  }
  EXPECT_FALSE(totals.empty());
  for (const auto& [kind, count] : totals) fmt::print("{} {} were acknowledged\n", count, kind);
}

TEST(Kills, ALaunchAndARecallLastFromTheMomentOfTheirReplies) {
  Server server({"--ships", "2", "--learner", "quick"});
  const Destination host = server.as_host();
  ask(host, launch_request("One", pilot_number(1)));
  server.restart(SIGTERM);
  ask(host, launch_request("Two", pilot_number(2)));
  ask(host, recall_request("One"));
  server.restart(SIGKILL);
  EXPECT_THAT(launched_hashes(server, 2),
              testing::ElementsAre(content_hash(pilot_number(2).pilot)));
}

}  // namespace
}  // namespace arena::test
