// Time going wrong: a wall clock that jumps, a server that is suspended, a thread that is stuck.

#include <sys/ptrace.h>
#include <sys/wait.h>

#include <csignal>

#include "server/league/clock_watch.hpp"
#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

constexpr const char* kTick = "arena_tick{arena=\"main\"}";

void await_ticks(const Server& server, int ticks) {
  eventually([&, until = metric(server, kTick) + ticks] { return metric(server, kTick) >= until; });
}

void expect_whole_stream(Process& watcher) {
  watcher.signal(SIGINT);
  ASSERT_EQ(watcher.wait(), 0) << watcher.errors();
  EXPECT_EQ(json::parse(watcher.output())["resyncs"], 0);
}

TEST(ClockWatch, DoubtsAJumpForwardForAWhile) {
  ClockWatch watch(100h);
  const auto trusted = [&](std::chrono::seconds now, std::chrono::hours lead) {
    return watch.trusted(lead, std::chrono::steady_clock::time_point(now));
  };
  EXPECT_FALSE(trusted(2s, 101h));
  EXPECT_TRUE(trusted(3s, 100h));
  EXPECT_TRUE(trusted(4s, 50h));
  EXPECT_FALSE(trusted(5s, 200h));
  EXPECT_FALSE(trusted(4s + ClockWatch::kDoubt, 200h));
  EXPECT_TRUE(trusted(5s + ClockWatch::kDoubt, 200h));
}

TEST(ClockJump, DisturbsNoStreamAndNeitherEndsNorReopensAContest) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "libfaketime and the sanitizers replace the same functions";
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  GTEST_SKIP() << "libfaketime and the sanitizers replace the same functions";
#endif
#endif
  const TempFolder folder;
  const auto set_clock = [&](const char* offset) {
    write_file(folder / "clock", offset, {.replace = true});
  };
  set_clock("+0");
  Server server({"--ships", "2", "--learner", "quick"},
                {"env", "LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1", "FAKETIME_NO_CACHE=1",
                 "FAKETIME_DONT_FAKE_MONOTONIC=1", "FAKETIME_TIMESTAMP_FILE=" + folder / "clock"});
  User host;
  host.log_in(contents(server.host_invite_file()));
  host("contest Final --game race --deadline +1h");
  host("submit stock:fox --name Mine --game race");
  Process watcher(User(server).command("watch --json"));
  eventually([&] { return metric(server, "arena_spectators{arena=\"main\"}") == 1; });

  set_clock("+400d");
  await_log(server, "the clock has jumped forward");
  await_ticks(server, 320);
  EXPECT_LT(metric(server, kTick), 160 * 600);
  host.expect_refusal("enter Final Mine", "deadline has passed");
  set_clock("+0");
  await_log(server, "the clock has jumped back");
  host("enter Final Mine");

  host("contest Quiz --game race --deadline +3s");
  eventually([&] { return row(host("events")["events"], "Quiz")["state"] == "finished"; });
  set_clock("-400d");
  await_ticks(server, 320);
  host.expect_refusal("enter Quiz Mine", "closed");
  EXPECT_EQ(host("close-contest Final")["results"][0]["pilot"], "Mine");
  expect_whole_stream(watcher);
}

TEST(Suspension, AStoppedServerGoesOnWithoutRacingToCatchUp) {
  Server server({"--ships", "2", "--learner", "quick"});
  Process watcher(User(server).command("watch --json"));
  eventually([&] { return metric(server, "arena_spectators{arena=\"main\"}") == 1; });
  const auto start = std::chrono::steady_clock::now();
  const double first = User(server)("watch --seconds 0")["last_tick"];
  server.process().signal(SIGSTOP);
  std::this_thread::sleep_for(4s);
  server.process().signal(SIGCONT);
  await_ticks(server, 160);
  const double ticks = metric(server, kTick) - first;
  const std::chrono::duration<double> awake = std::chrono::steady_clock::now() - start - 4s;
  EXPECT_LT(ticks, 160 * (awake.count() + 2));
  expect_whole_stream(watcher);
}

// Threads that it starts take its name, so it is the first of them.
pid_t simulation_thread(pid_t process) {
  for (const auto& task :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
    if (contents(task.path() / "comm") == "simulation\n") return std::stoi(task.path().filename());
  }
  return 0;
}

TEST(Health, FailsWhileTheSimulationIsStuck) {
  Server server({"--ships", "2", "--learner", "quick"});
  await_ticks(server, 1);
  const pid_t thread = simulation_thread(server.process().id());
  ASSERT_NE(thread, 0);
  if (ptrace(PTRACE_SEIZE, thread, 0, 0) != 0) GTEST_SKIP() << "this machine allows no ptrace";
  const auto health = [&] { return fetch("http://" + server.address().text() + "/healthz"); };
  EXPECT_EQ(health().output, "ok\n");
  ptrace(PTRACE_INTERRUPT, thread, 0, 0);
  waitpid(thread, nullptr, __WALL);
  constexpr int kCurlsHttpError = 22;
  eventually([&] { return health().status == kCurlsHttpError; });
  ptrace(PTRACE_DETACH, thread, 0, 0);
  eventually([&] { return health().output == "ok\n"; });
}

}  // namespace
}  // namespace arena::test
