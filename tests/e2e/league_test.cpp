// A teacher, two students and a stranger, over TLS.

#include <unistd.h>

#include <csignal>

#include "client/connection/client.hpp"
#include "tests/e2e/user.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Classroom : public testing::Test {
 protected:
  Classroom() {
    host.log_in(contents(server.host_invite_file()));
    host.folder.write("class.csv",
                      "\xEF\xBB\xBFName;Mail\r\nAda Ash;a@x\r\nBo & \"Co\";b@x\r\nCy;c@x\r\n");
    invites = host("invite --roster ~/class.csv")["invites"];
    ada.log_in(invites[0]["invite"]);
    bo.log_in(invites[1]["invite"]);
    ada("train --game chase --generations 40 --out ~/p.pilot");
    bo("train --game chase --generations 6 --seed 2 --hidden 64 --out ~/p.pilot");
    submitted = ada("submit ~/p.pilot --name Arrow --game race");
    bo("submit ~/p.pilot --name Blimp --game race");
  }

  json standings() const { return stranger("standings --game race")["pilots"]; }

  void await_ratings() const {
    eventually([&] { return host("pilots").dump().find("playing") == std::string::npos; });
  }

  Server server{{"--ships", "2", "--learner", "classic"}};
  User host;
  User ada;
  User bo;
  User stranger{server};
  json invites;
  json submitted;
};

TEST_F(Classroom, PilotsAreRankedChallengedAndWatchedAcrossARestart) {
  EXPECT_EQ(submitted["hash"], ada("inspect ~/p.pilot")["hash"]);
  EXPECT_EQ(ada("submit ~/p.pilot --name arrow --game race")["version"], 1);
  server.restart(SIGKILL);
  await_ratings();
  const json arrow = row(standings(), "Arrow");
  EXPECT_EQ(arrow["owner"], "Ada Ash");
  EXPECT_GT(arrow["low"], row(standings(), "Blimp")["high"]);
  EXPECT_LT(arrow["low"], arrow["rating"]);
  EXPECT_FALSE(row(standings(), "stock", "owner").is_null());
  EXPECT_THAT(stranger.text("standings --game race --csv"),
              HasSubstr(",Blimp,\"Bo & \"\"Co\"\"\","));

  const json challenge = bo("challenge Blimp Arrow --game race --seeds 8");
  EXPECT_EQ(challenge["matches"], 16);
  EXPECT_GT(challenge["pilots"][1]["win_share"], 0.5);
  eventually([&] {
    return stranger.text("watch --arena show --seconds 0").find("Blimp") != std::string::npos;
  });
  EXPECT_GE(row(stranger("standings --game race --head-to-head")["pilots"], "Blimp")["matches"],
            16);

  // A match whose frames weren't kept is made again, and a local series gives the same result.
  const std::string id = std::to_string(challenge["match"].get<std::int64_t>() + 2);
  const json verdict = stranger("verify --match " + id);
  host("recording " + id + " --out ~/m.replay");
  host("download Arrow --out ~/a.pilot");
  host("download Blimp --out ~/b.pilot");
  const json replayed = host("verify ~/m.replay ~/a.pilot ~/b.pilot");
  EXPECT_EQ(replayed["pilots"], verdict["pilots"]);
  host("match ~/b.pilot ~/a.pilot --game race --record ~/local.replay --match-seed " +
       replayed["seed"].dump());
  EXPECT_EQ(host("verify ~/local.replay ~/a.pilot ~/b.pilot")["hash"], replayed["hash"]);
  EXPECT_THAT(contents(host.folder / "m.replay"),
              Not(HasSubstr(contents(ada.folder / "p.pilot").substr(400, 32))));

  // Results belong to the weights: a new version starts afresh, and the old one gets its own back.
  bo("train --game chase --generations 1 --out ~/q.pilot");
  const json second = bo("submit ~/q.pilot --name Blimp --game race");
  EXPECT_EQ(second["version"], 2);
  EXPECT_EQ(second["matches"], 0);
  EXPECT_GT(bo("submit ~/p.pilot --name Blimp --game race")["matches"], 16);
}

TEST_F(Classroom, NobodyTouchesOrReadsAnothersPilot) {
  bo.expect_refusal("submit ~/p.pilot --name ARROW --game chase", "belongs to someone else");
  bo.expect_refusal("withdraw Arrow", "not your pilot");
  bo.expect_refusal("publish Arrow", "not your pilot");
  bo.expect_refusal("download Arrow --out ~/stolen", "private");
  bo.expect_refusal("launch Arrow", "private");
  bo.expect_refusal("rename Arrow Dud", "only the host");
  EXPECT_EQ(bo("pilots")["pilots"].size(), 1);
  for (const char* words : {"submit stock:ace --name X", "challenge Arrow Blimp", "withdraw Arrow",
                            "launch stock:ace", "pilots"}) {
    stranger.expect_refusal(words, "log in");
  }
  for (const char* name : {"<b>x</b>", "=1+1", "a\x1b[2Jb<", "stock:ace"}) {
    bo.expect_refusal(std::string("submit ~/p.pilot --name ") + name, "the name");
  }

  const int ship = ada("launch Arrow")["ship"];
  const std::string save = "save --force --out ~/saved --ship " + std::to_string(ship);
  const auto inspection_for = [&](const Destination& destination) {
    net::Loop loop;
    std::optional<proto::Inspection> seen;
    Client client(loop, destination,
                  {.inspection = [&](const auto& inspection) { seen = inspection; }});
    proto::ClientMessage message;
    message.mutable_watch();
    client.request(message);
    message.mutable_follow()->set_ship(ship);
    client.request(message);
    loop.run_until([&] { return seen.has_value(); });
    return *seen;
  };
  EXPECT_EQ(inspection_for(server.as_spectator()).layers_size(), 0);
  EXPECT_EQ(inspection_for(server.as_host()).layers_size(), 3);
  bo.expect_refusal(save, "private");
  EXPECT_EQ(ada(save)["hash"], submitted["hash"]);
  ada("publish Arrow");
  EXPECT_EQ(stranger(save)["hash"], submitted["hash"]);
  stranger("download Arrow --out ~/published");
  bo.expect_refusal("launch ~/p.pilot --name Arrow", "belongs to someone else");
  const std::string copy = bo("launch Arrow")["ship"].dump();
  ada("publish Arrow --undo");
  bo.expect_refusal("save --out ~/kept --ship " + copy, "there is no ship");
  ada("withdraw Arrow");
  EXPECT_TRUE(row(standings(), "Arrow").is_null());

  const std::string token = net::Invite::parse(invites[0]["invite"].get<std::string>()).token;
  EXPECT_THAT(server.process().errors() + contents(server.data() + "/arena.db") +
                  contents(server.data() + "/arena.db-wal"),
              Not(HasSubstr(token)));
}

TEST_F(Classroom, TheHostDecidesWhoIsIn) {
  host.expect_refusal("invite cy", "--reissue");
  const std::string reissued = host("invite Ada_Ash --reissue")["invite"];
  ada.expect_refusal("pilots", "not valid");
  ada.log_in(reissued);
  EXPECT_EQ(ada("pilots")["pilots"][0]["name"], "Arrow");
  host("rename Arrow Dart");
  EXPECT_EQ(row(standings(), "Dart")["hash"], submitted["hash"]);
  host("revoke Ada_Ash");
  ada.expect_refusal("pilots", "not valid");

  const std::string open = host("registration open")["invite"];
  const User walk_in;
  walk_in.expect_refusal("register " + open + " Cy", "taken");
  EXPECT_EQ(walk_in("register " + open + " Dee")["role"], "entrant");
  host("registration close");
  User().expect_refusal("register " + open + " Eve", "not valid");

  host("delete-entrant Ada_Ash");
  EXPECT_TRUE(row(standings(), "Dart").is_null());
  EXPECT_THAT(contents(server.data() + "/arena.db") + contents(server.data() + "/arena.db-wal"),
              Not(HasSubstr("Ada Ash")));

  host("watching invited");
  stranger.expect_refusal("watch --seconds 0", "needs an invite");
  EXPECT_THAT(fetch("http://" + server.address().text()).output, Not(HasSubstr("Blimp")));
  EXPECT_EQ(walk_in("watch --seconds 0")["ships"], 2);
}

TEST_F(Classroom, AContestFreezesWithARowForEveryone) {
  User copycat;
  copycat.log_in(host("invite Dee")["invite"]);
  User lazy;
  lazy.log_in(host("invite Eve")["invite"]);
  host.expect_refusal("contest Final --game race --deadline 2001-01-01_10:00", "already passed");
  host("contest Final --game race --deadline +1h --max-weights 200");
  bo.expect_refusal("enter Final Blimp", "allows 200");
  bo.expect_refusal("enter Final Arrow", "not your pilot");
  ada("enter Final Arrow");
  copycat.folder.write("p.pilot", contents(ada.folder / "p.pilot"));
  copycat("submit ~/p.pilot --name Echo --game race --contest Final");
  lazy("submit stock:diver --name Mine --game race --contest Final");
  EXPECT_EQ(stranger("results Final")["results"].size(), 0);

  const json results = host("close-contest Final")["results"];
  ASSERT_EQ(results.size(), 5);
  for (const auto& [entrant, flag] : std::map<std::string, std::string>{
           {"Ada Ash", "identical"}, {"Dee", "identical"}, {"Eve", "stock"}, {"Cy", "no entry"}}) {
    EXPECT_EQ(row(results, entrant, "entrant")["flag"], flag);
  }
  EXPECT_EQ(results[0]["place"], results[1]["place"]);
  ada.expect_refusal("enter Final Arrow", "closed");
  ada("submit stock:ace --name Arrow --game race");
  host("invite Latecomer");
  server.restart(SIGKILL);
  EXPECT_EQ(host("results Final")["results"], results);
  EXPECT_THAT(host.text("results Final --csv"), HasSubstr("\n,Cy,,,,,,no entry,\n"));

  host("contest Quiz --game race --deadline +2s");
  eventually([&] { return row(stranger("events")["events"], "Quiz")["state"] == "finished"; });
}

TEST_F(Classroom, TournamentsRunAndABackupRestoresEverything) {
  const json league = host("tournament League Arrow Blimp --game race --seeds 8")["results"];
  EXPECT_EQ(league[0]["pilot"], "Arrow");
  EXPECT_EQ(league[0]["matches"], 16);
  const json cup = host("tournament Cup --knockout --game race --seeds 4")["results"];
  EXPECT_EQ(cup.size(), standings().size());
  EXPECT_EQ(cup[1]["place"], 2);
  host.expect_refusal("tournament cup --game race", "already");

  host("backup --out ~/all.backup");
  server.process().signal(SIGKILL);
  server.process().wait();
  const Arguments restore{program("arena-server"), "--data", server.data(), "--restore",
                          host.folder / "all.backup"};
  EXPECT_THAT(run(restore).errors, HasSubstr("restore into an empty folder"));
  std::filesystem::remove_all(server.data());
  EXPECT_EQ(run(restore).status, 0);
  server.restart(SIGKILL);
  EXPECT_EQ(host("results Cup")["results"], cup);
  EXPECT_EQ(ada("pilots")["pilots"][0]["hash"], submitted["hash"]);
}

TEST_F(Classroom, ThePageShowsStandingsInARealBrowser) {
  const TempFolder profile;
  Arguments browser{"chromium",
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--no-proxy-server",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--user-data-dir=" + profile.path().string(),
                    "--dump-dom",
                    "http://" + server.address().text()};
  if (geteuid() == 0) browser.emplace_back("--no-sandbox");
  const std::string page = run(browser).output;
  EXPECT_THAT(page, HasSubstr("<td>Blimp</td><td>Bo &amp; \"Co\"</td>"));
  EXPECT_THAT(page, HasSubstr("<td>main</td><td>chase</td>"));
  EXPECT_THAT(page, HasSubstr("arena-viewer " + server.address().text()));
}

// Both samples hold the same league and arena. The second has one more launched pilot.
TEST(DataFolder, OfEveryVersionOpensWhole) {
  for (const auto& [sample, ships] : {std::pair("version1-data", 3), {"version2-data", 4}}) {
    SCOPED_TRACE(sample);
    const TempFolder folder;
    std::filesystem::copy(data_file(sample), folder.path());
    Server server({"--ships", "2", "--learner", "classic"}, {}, folder.path());
    for (int start = 0; start < 2; ++start) {
      if (start > 0) server.restart(SIGKILL);
      User host;
      host.log_in(contents(server.host_invite_file()));
      EXPECT_EQ(row(host("standings --game race")["pilots"], "Arrow")["owner"], "Ada");
      EXPECT_EQ(host("results Final")["results"][0]["pilot"], "Arrow");
      EXPECT_FALSE(host("matches Arrow --game race")["series"].empty());
      EXPECT_EQ(host("watch --seconds 0")["ships"], ships);
      host("download Arrow --out ~/a.pilot");
      host("save --ship 1 --out ~/live.pilot");
      EXPECT_EQ(host("inspect ~/live.pilot")["hash"],
                "2b11730fd2debd5b27df8e0daa2de6c957fe0adfd3683dd5879b4f2af04217c8");
    }
  }
}

}  // namespace
}  // namespace arena::test
