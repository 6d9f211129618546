// A real server, real sockets and the command-line tool.

#include <sys/resource.h>

#include <csignal>
#include <list>

#include "client/connection/client.hpp"
#include "common/net/dial.hpp"
#include "tests/e2e/user.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

double metric(const Server& server, const std::string& name) {
  const std::string text = fetch("http://" + server.address().text() + "/metrics").output;
  return std::stod(text.substr(text.find("\n" + name + " ") + name.size() + 2));
}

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
  eventually([&] { return server.process().errors().find("shutting down") != std::string::npos; });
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

}  // namespace
}  // namespace arena::test
