// A disk that is full, is read-only or fails every write.

#include <sys/resource.h>

#include <csignal>
#include <fstream>

#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

constexpr const char* kFailures = "arena_checkpoint_failures_total{arena=\"main\"}";

// A small file system, which only the programs that `enter_` runs can see.
class SmallDisk : public testing::Test {
 protected:
  void SetUp() override {
    const Arguments mount{"unshare", "-Urm", "mount", "-t", "tmpfs", "tmpfs", place_.path()};
    if (run(mount).status != 0) GTEST_SKIP() << "this machine allows no private mounts";
    holder_.emplace(
        Arguments{"unshare", "-Urm", "sh", "-c",
                  "mount -t tmpfs -o size=128m tmpfs \"$0\" && echo mounted && exec sleep 300",
                  place_.path()});
    holder_->await_line("mounted");
    enter_ = {"nsenter", "-U", "-m", "--preserve-credentials", "-t", std::to_string(holder_->id())};
  }

  // The same path as seen from outside.
  std::string outside(const std::string& name) const {
    return fmt::format("/proc/{}/root{}", holder_->id(), place_ / name);
  }

  void leave_free(std::uintmax_t bytes) const {
    make_room();
    const std::uintmax_t free = std::filesystem::space(outside("")).available;
    std::ofstream(outside("filler")) << std::string(free - bytes, 'x');
  }
  void make_room() const { std::filesystem::remove(outside("filler")); }

  void remount(const std::string& mode) const {
    Arguments command = enter_;
    command.insert(command.end(), {"mount", "-o", "remount,bind," + mode, place_.path()});
    ASSERT_EQ(run(command).errors, "");
  }

  Server& start(const std::string& ships) {
    return server_.emplace(Arguments{"--ships", ships, "--learner", "quick"}, enter_,
                           place_ / "data");
  }
  Destination host() const {
    return invited_destination(read_invite(outside("data/host.invite")), {});
  }

 private:
  TempFolder place_;
  std::optional<Process> holder_;
  Arguments enter_;
  std::optional<Server> server_;
};

TEST_F(SmallDisk, NearlyFullItRefusesWhatWouldFillItAndTellsTheHost) {
  leave_free(8 << 20);
  Server& server = start("600");
  const Destination ada = new_entrant(host(), "Ada");
  const std::string limit = "the limit keeps 64 MB free";
  EXPECT_REFUSED(ask(ada, submission("Arrow", pilot_number(1))), limit);
  EXPECT_REFUSED(ask(ada, launch_request("Arrow", pilot_number(1))), limit);
  EXPECT_REFUSED(ask(ada, league_request(Request::CHALLENGE, {"stock:fox", "stock:fox"})), limit);
  EXPECT_REFUSED(ask(host(), league_request(Request::BACKUP)), "MB free on the server's disk");
  await_log(server, "so uploads, launches and challenges are refused");
  await_log(server, "arena main can't be saved");
  EXPECT_GT(metric(server, kFailures), 0);
  EXPECT_EQ(metric(server, kCheckpointTime), 0);
  EXPECT_LT(metric(server, "arena_disk_room_bytes"), 9 << 20);

  make_room();
  ask(ada, submission("Arrow", pilot_number(1)));
  await_log(server, "arena main is being saved again");
  EXPECT_GT(metric(server, kCheckpointTime), 0);
}

TEST_F(SmallDisk, FullItLosesNothingAndRecoversOnceThereIsRoom) {
  Server& server = start("2");
  const Destination ada = new_entrant(host(), "Ada");
  ask(ada, submission("Arrow", pilot_number(1)));
  leave_free(0);
  // Until the files have no slack left.
  std::vector<Destination> invited;
  EXPECT_REFUSED(
      while (true) invited.push_back(new_entrant(host(), std::to_string(invited.size()))),
      "disk is full");
  await_log(server, "the store failed: database or disk is full");
  EXPECT_EQ(ships_in(server), 2);
  server.stop(SIGKILL);
  leave_free(0);
  const Finished refused = run(server.command());
  EXPECT_THAT(refused.errors, testing::ContainsRegex("can't use .*data.*disk"));

  make_room();
  server.start();
  EXPECT_EQ(pilots_by_name(ada, "hash")["Arrow"], content_hash(pilot_number(1).pilot));
  for (const Destination& each : invited) ask(each, league_request(Request::PILOTS));
}

TEST_F(SmallDisk, ReadOnlyItStopsTheServerWithTheCause) {
  Server& server = start("2");
  ask(host(), submission("Arrow", pilot_number(1)));
  server.stop(SIGKILL);
  remount("ro");
  const Finished refused = run(server.command());
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, testing::HasSubstr("arena.db: Read-only file system"));
  remount("rw");
  server.start();
  EXPECT_EQ(pilots_by_name(host(), "hash").size(), 1);
}

// As when the kernel makes a faulty disk read-only. No page of the database fits in the limit,
// though a few lines of log do.
void refuse_writes(Server& server, bool on) {
  const rlimit size{on ? 4096 : RLIM_INFINITY, RLIM_INFINITY};
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_FSIZE, &size, nullptr), 0);
}

TEST(FailingDisk, NothingIsAcknowledgedUntilWritesWorkAgain) {
  Server server({"--ships", "2", "--learner", "quick"});
  const Destination host = server.as_host();
  ask(host, launch_request("Early", pilot_number(1)));
  refuse_writes(server, true);
  EXPECT_REFUSED(ask(host, submission("Arrow", pilot_number(2))), "the server's store failed");
  EXPECT_REFUSED(ask(host, recall_request("Early")), "a restart would undo it");
  EXPECT_THAT(pilots_by_name(host, "hash"), testing::IsEmpty());
  await_log(server, "arena main can't be saved");
  EXPECT_GT(metric(server, kFailures), 0);
  eventually([&] { return metric(server, "arena_store_failures_total") > 0; });
  EXPECT_EQ(ships_in(server), 2);

  refuse_writes(server, false);
  ask(host, submission("Arrow", pilot_number(2)));
  eventually([&] { return pilots_by_name(host, "state")["Arrow"] == "rated"; });
  ask(host, launch_request("Late", pilot_number(3)));
  refuse_writes(server, true);
  EXPECT_EQ(server.stop(SIGTERM), 1);
  EXPECT_THAT(server.process().errors(), testing::HasSubstr("not every arena could be saved"));
  server.start();
  EXPECT_EQ(pilots_by_name(host, "hash").size(), 1);
  ask(host, recall_request("Late"));
  EXPECT_REFUSED(ask(host, recall_request("Early")), "nothing named");
}

}  // namespace
}  // namespace arena::test
