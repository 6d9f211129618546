// A real server, real sockets and the command-line tool.

#include <sys/resource.h>

#include <csignal>
#include <list>

#include "client/connection/client.hpp"
#include "common/net/dial.hpp"
#include "common/net/secrets.hpp"
#include "tests/e2e/user.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

// Sends any bytes, and notes why the server hangs up.
struct RawPeer final : net::Link::Listener {
  RawPeer(const Server& server, std::string bytes) {
    net::dial(loop, server.address(), "",
              [this](auto opened, const std::string&) { link = std::move(opened); });
    loop.run_until([this] { return link != nullptr; });
    link->start(*this, 1 << 20);
    link->send(std::make_shared<const std::string>(std::move(bytes)));
    loop.run_until([this] { return !reason.empty(); });
  }
  void on_message(std::string_view) override {}
  void on_sent() override {}
  void on_closed(const std::string& why) override { reason = why; }

  net::Loop loop;
  std::shared_ptr<net::Link> link;
  std::string reason;
};

TEST(Hosting, ServesPagesAndShutsDownCleanly) {
  Server server;
  for (const std::string scheme : {"http://", "https://"}) {
    EXPECT_EQ(fetch(scheme + server.address().text() + "/healthz").output, "ok\n");
    EXPECT_NE(fetch(scheme + server.address().text() + "/nothing").status, 0);
  }
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(server.host_invite_file()).permissions(),
            perms::owner_read | perms::owner_write);
  const Finished second =
      run({program("arena-server"), "--listen", "127.0.0.1:0", "--data", server.data()});
  EXPECT_THAT(second.errors, HasSubstr("another server is using the data folder"));

  Process watcher(User(server).command("watch --seconds 1000"));
  eventually([&] { return metric(server, "arena_spectators{arena=\"main\"}") == 1; });
  // A terminal and a script may both pass on the one Ctrl-C.
  server.process().signal(SIGINT);
  await_log(server, "shutting down");
  server.process().signal(SIGTERM);
  EXPECT_EQ(server.process().wait(), 0);
  EXPECT_EQ(watcher.wait(), 1);
  EXPECT_THAT(watcher.errors(), HasSubstr("the server is shutting down"));
}

TEST(Hosting, NamesABadFlagOrVariable) {
  const std::string server = program("arena-server");
  EXPECT_THAT(run({server, "--ships", "0"}).errors,
              HasSubstr("--ships: '0' is not a whole number from 1"));
  EXPECT_THAT(run({server, "--check"}, {"ARENA_GAME=golf"}).errors,
              HasSubstr("unknown game 'golf'"));
  EXPECT_THAT(run({server, "--config", "/none.toml"}).errors, HasSubstr("can't read /none.toml"));
  EXPECT_EQ(run({server, "--check", "--config", data_file("arenas.toml")}).status, 0);
  EXPECT_THAT(run({server, "--check", "--certificate", "no.pem", "--key", "no.pem"}).errors,
              HasSubstr("no.pem"));
}

TEST(Hosting, EveryFlagCanComeFromTheEnvironment) {
  const std::string server = program("arena-server");
  const std::string help = run({server, "--help"}).output;
  for (const std::string& line : split(help, '\n')) {
    if (!line.starts_with("  --") || line.starts_with("  --version")) continue;
    std::string name = line.substr(4, line.find(' ', 4) - 4);
    for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(toupper(letter));
    EXPECT_THAT(help, HasSubstr("Env:ARENA_" + name + ")"));
  }
  const TempFolder folder;
  const Arguments environment{"ARENA_LISTEN=127.0.0.1:0",
                              "ARENA_DATA=" + folder / "data",
                              "ARENA_PUBLIC_ADDRESS=arena.test:81",
                              "ARENA_GAME=flapper",
                              "ARENA_SHIPS=5",
                              "ARENA_SEED=9",
                              "ARENA_FIRST_TICK=700",
                              "ARENA_EVOLVE=true",
                              "ARENA_FRESH=1",
                              "ARENA_CHECK=false"};
  Process process({server, "--ships", "6"}, environment);
  process.await_line("listening on ");
  EXPECT_THAT(process.errors(), testing::ContainsRegex("6 ships play flapper .* 9, from tick 700"));
  EXPECT_THAT(contents(folder / "data/host.invite"), HasSubstr("//arena.test:81/"));
  EXPECT_THAT(run({server}, {"ARENA_CHECK=1", "ARENA_EVOLVE=1", "ARENA_SHIPS=2"}).errors,
              HasSubstr("an arena that evolves"));
}

TEST(Hosting, TheHostsOwnCertificateCanBeRenewed) {
  const TempFolder folder;
  const std::string pem = folder.write("own.pem", net::new_certificate_and_key());
  Server server({"--ships", "1", "--certificate", pem, "--key", pem});
  EXPECT_FALSE(std::filesystem::exists(server.data() + "/server.pem"));
  User host;
  host.log_in(contents(server.host_invite_file()));
  net::Invite invite = net::Invite::parse(host("invite Ada")["invite"].get<std::string>());
  EXPECT_EQ(invite.fingerprint, net::Identity(pem, pem).fingerprint());

  folder.write("own.pem", net::new_certificate_and_key());
  const User ada;
  EXPECT_EQ(ada("login " + invite.text())["role"], "entrant");
  server.restart(SIGTERM);
  ada.expect_refusal("pilots", "certificate is not the one");
  invite.fingerprint = net::Identity(pem, pem).fingerprint();
  EXPECT_THAT(server.process().errors(), HasSubstr("changed to " + invite.fingerprint));
  EXPECT_EQ(ada("login " + invite.text())["role"], "entrant");
}

TEST(Hosting, EveryoneSeesATargetButOnlyTheHostSteers) {
  const TempFolder folder;
  const Server server(
      {"--config",
       folder.write(
           "a.toml",
           "[[arena]]\nships = 5\n[[arena]]\nname = 'quiet'\nships = 3\ntargets = false\n")});
  const User spectator(server);
  User host;
  host.log_in(contents(server.host_invite_file()));
  for (const char* words : {"gravity off", "learning off", "reset", "pause", "speed 2",
                            "invite Ada", "backup --out ~/b"}) {
    spectator.expect_refusal(words, "only the host");
  }
  host("pause");
  const json placed = spectator("target 500 300 --ship 2");
  const json seen = host("watch --seconds 0.3 --spectators 3");
  EXPECT_EQ(seen["targets"],
            json::array({{{"id", placed["target"]}, {"x", 500}, {"y", 300}, {"ships", 1}}}));
  EXPECT_EQ(seen["first_tick"], seen["last_tick"]);
  EXPECT_EQ(seen["ships"], 5);
  host("speed 16");
  host("resume");
  eventually([&] { return host("watch --seconds 0")["targets"].empty(); });
  spectator.expect_refusal("target 1 1 --arena quiet", "doesn't take");
  spectator.expect_refusal("target 1 1 --arena show", "nobody can touch");
  spectator.expect_refusal("watch --arena quite", "did you mean 'quiet'?");
}

TEST(Hosting, AWrongCertificateIsRefusedBeforeTheTokenIsSent) {
  const Server ours;
  const Server impostor;
  const User user(impostor);
  user.expect_refusal("login " + std::string(trimmed(contents(ours.host_invite_file()))),
                      "certificate is not the one");
  EXPECT_EQ(metric(impostor, "arena_sessions_opened_total"), 0);

  net::Invite guessed = read_invite(impostor.host_invite_file());
  guessed.token = read_invite(ours.host_invite_file()).token;
  user.expect_refusal("login " + guessed.text(), "not valid here");
}

TEST(Hosting, RubbishAndAStalledReaderDisturbNobodyElse) {
  Server server({"--ships", "4000", "--learner", "classic"});
  Process healthy(User(server).command("watch --json"));
  net::Loop loop;
  Client stalled(loop, server.as_spectator(), {});
  proto::ClientMessage watch;
  watch.mutable_watch();
  stalled.request(watch);
  loop.run_until([&] { return stalled.traffic().frames > 0; });

  EXPECT_THAT(RawPeer(server, "\x1a\x05\x08").reason, HasSubstr("truncated"));
  EXPECT_THAT(RawPeer(server, std::string(100'000, 'x')).reason, HasSubstr("size limit"));
  eventually([&] { return metric(server, "arena_resyncs_total") > 0; });
  EXPECT_TRUE(
      loop.run_until([&] { return stalled.traffic().resyncs > 0; }, std::chrono::seconds(60)));

  healthy.signal(SIGINT);
  ASSERT_EQ(healthy.wait(), 0) << healthy.errors();
  const json seen = json::parse(healthy.output());
  EXPECT_EQ(seen["resyncs"], 0);
  EXPECT_GT(seen["frames"], 20);
}

TEST(Hosting, AcceptsAgainAfterRunningOutOfDescriptors) {
  Server server({"--ships", "1"});
  const rlimit few{40, 40};
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_NOFILE, &few, nullptr), 0);
  {
    net::Loop loop;
    int welcomed = 0;
    std::list<Client> clients;
    for (int i = 0; i < 60; ++i) {
      clients.emplace_back(loop, server.as_spectator(),
                           Client::Events{.welcome = [&](auto&) { ++welcomed; }});
    }
    loop.run_until([&] { return welcomed >= 10; });
    EXPECT_FALSE(loop.run_until([&] { return welcomed == 60; }, std::chrono::milliseconds(500)));
  }
  EXPECT_EQ(fetch("http://" + server.address().text() + "/healthz").output, "ok\n");
}

TEST(Hosting, ShipsAreSavedLaunchedAndResumedExactly) {
  Server server({"--ships", "6", "--learner", "quick"});
  User host;
  host.log_in(contents(server.host_invite_file()));
  User{server}("save --ship 1 --out ~/public.pilot");
  host("train --hidden 40,3 --generations 1 --out ~/odd.pilot");
  EXPECT_EQ(host("launch ~/odd.pilot --ships 2 --learning")["ship"], 6);
  host("pause");
  const json before = host("watch --seconds 0");
  for (const std::string ship : {"3", "7"})
    host(fmt::format("save --ship {0} --out ~/before{0}", ship));
  server.restart(SIGTERM);
  for (const std::string ship : {"3", "7"}) {
    host(fmt::format("save --ship {0} --out ~/after{0}", ship));
    EXPECT_EQ(contents(host.folder / ("after" + ship)), contents(host.folder / ("before" + ship)));
  }
  EXPECT_EQ(host("watch --seconds 0")["last_tick"], before["last_tick"]);
  host("recall odd");
  EXPECT_EQ(host("watch --seconds 0.2")["ships"], 6);
}

TEST(Hosting, AViewOfALargeArenaHasItsShipsOrTheirDensity) {
  const Server server({"--ships", "3000", "--learner", "classic"});
  const User user(server);
  const json near = user("watch --seconds 0.2 --view 0,0,1920,1080");
  EXPECT_GT(near["ships"], 0);
  EXPECT_LT(near["ships"], 300);
  EXPECT_EQ(near["density"], false);
  EXPECT_EQ(user("watch --seconds 0.2 --view 0,0,99999,99999")["density"], true);
  EXPECT_EQ(user("watch --seconds 0.2")["ships"], 3000);
  user.expect_refusal("watch --view 1,2,3", "four numbers");
}

TEST(Hosting, TheHostListsSessionsAndKicksOne) {
  const Server server;
  const User spectator(server);
  User host;
  host.log_in(contents(server.host_invite_file()));
  Process watcher(spectator.command("watch --seconds 1000"));
  json found;
  eventually(
      [&] { return (found = row(host("sessions")["sessions"], "main", "arena")).is_object(); });
  spectator.expect_refusal("kick " + found["session"].dump(), "only the host");
  host("kick " + found["session"].dump());
  EXPECT_EQ(watcher.wait(), 1);
  EXPECT_THAT(watcher.errors(), HasSubstr("kicked"));
  spectator.expect_refusal("target 50 50", "another 10 minutes");
  host("target 50 50");
}

}  // namespace
}  // namespace arena::test
