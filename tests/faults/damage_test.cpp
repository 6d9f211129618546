// Damaged files in the data folder are named and left as they are.

#include <csignal>
#include <fstream>

#include "server/league/database.hpp"
#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

class DamagedFolder : public testing::Test {
 protected:
  DamagedFolder() {
    ask(ada, submission("Arrow", pilot_number(1)));
    ask(ada, launch_request("Dart", pilot_number(2)));
    server.stop(SIGTERM);
  }

  std::string file(const std::string& name) const { return server.data() + "/" + name; }
  void overwrite(const std::string& name, const std::string& bytes) const {
    std::ofstream(file(name), std::ios::binary) << bytes;
  }

  // Then puts the file back.
  void expect_refusal(const std::string& name, const std::string& damaged,
                      const std::string& words) const {
    const std::string whole = contents(file(name));
    overwrite(name, damaged);
    const Finished outcome = run(server.command());
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors,
                testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(words)));
    EXPECT_TRUE(contents(file(name)) == damaged) << name << " was changed";
    overwrite(name, whole);
  }

  void change(const char* sql) const { ASSERT_GT(Database(file("arena.db")).run(sql), 0) << sql; }

  Server server{{"--ships", "600", "--learner", "quick"}};
  Destination ada = new_entrant(server.as_host(), "Ada Ash");
};

TEST_F(DamagedFolder, ASmallFileIsNamedAndKept) {
  for (const auto& [name, words] : {std::pair("server.pem", "can't use"),
                                    {"host.invite", "delete it to get a new one"},
                                    {"format", "is damaged"}}) {
    const std::string whole = contents(file(name));
    for (const std::string& damaged :
         {std::string(), whole.substr(0, whole.size() / 2), std::string(whole.size(), '\0')}) {
      expect_refusal(name, damaged, words);
    }
  }
  expect_refusal("format", "thrust-arena data 2\n", "upgrade it");
  server.start();
  EXPECT_EQ(pilots_by_name(ada, "hash").size(), 1);
}

TEST_F(DamagedFolder, TheDatabaseIsNamedAndKept) {
  const std::string whole = contents(file("arena.db"));
  expect_refusal("arena.db", "", "is empty");
  expect_refusal("arena.db", whole.substr(0, whole.size() / 2), "malformed");
  expect_refusal("arena.db", std::string(whole).replace(0, 100, 100, 'x'), "not a database");
  expect_refusal("arena.db", std::string(whole).replace(8192, 8192, 8192, 'x'), "can't use");
  expect_refusal("arena.db", std::string(whole).replace(whole.find("Ada Ash"), 3, "Eve"),
                 "damaged");
}

TEST_F(DamagedFolder, ALostFileIsReported) {
  std::filesystem::remove(file("arena.db"));
  std::filesystem::remove(file("server.pem"));
  server.start();
  EXPECT_THAT(server.process().errors(),
              testing::AllOf(testing::HasSubstr("arena.db has gone"),
                             testing::HasSubstr("the certificate is not the one in")));
}

TEST_F(DamagedFolder, ACheckpointIsKeptUntilTheHostGivesItUp) {
  const std::string whole = contents(file("arena.db"));
  for (const char* sql :
       {"UPDATE pieces SET bytes = zeroblob(length(bytes)) WHERE generation > 0 AND number = 2",
        "DELETE FROM pieces WHERE generation > 0 AND number = 2",
        "DELETE FROM pieces WHERE generation > 0 AND number = 0",
        "UPDATE pieces SET bytes = x'' WHERE generation < 0 AND number = 0",
        "DELETE FROM pieces WHERE generation < 0 AND number > 0"}) {
    overwrite("arena.db", whole);
    change(sql);
    for (int attempt = 0; attempt < 2; ++attempt)
      EXPECT_THAT(run(server.command()).errors, testing::HasSubstr("can't resume arena main"))
          << sql;
  }
  const Server fresh({"--ships", "600", "--learner", "quick", "--fresh"}, {}, server.data());
  EXPECT_EQ(ships_in(fresh), 600);
  EXPECT_EQ(pilots_by_name(fresh.as_host(), "hash").size(), 1);
}

TEST_F(DamagedFolder, AStoredPilotIsSetAsideUntilItIsSubmittedAgain) {
  change("UPDATE versions SET file = zeroblob(99) WHERE id = (SELECT max(id) FROM versions)");
  Database(file("arena.db")).run("DELETE FROM series");
  server.start();
  await_log(server, "the pilot Arrow is damaged");
  ask(ada, submission("Bolt", pilot_number(3)));
  eventually([&] { return pilots_by_name(ada, "state")["Bolt"] == "rated"; });
  EXPECT_EQ(pilots_by_name(ada, "state")["Arrow"], "damaged");
  EXPECT_REFUSED(ask(ada, league_request(Request::DOWNLOAD, {"Arrow"})), "damaged");
  ask(ada, submission("Arrow", pilot_number(1)));
  eventually([&] { return pilots_by_name(ada, "state")["Arrow"] == "rated"; });
}

TEST_F(DamagedFolder, ADamagedBackupIsNamedAndRestoresNothing) {
  server.start();
  User host;
  host.log_in(contents(server.host_invite_file()));
  host("backup --out ~/whole.backup");
  const std::string whole = contents(host.folder / "whole.backup");
  const std::string half = host.folder.write("half.backup", whole.substr(0, whole.size() / 2));
  EXPECT_THAT(
      run({program("arena-server"), "--data", host.folder / "new", "--restore", half}).errors,
      testing::HasSubstr("can't restore " + half));
  for (const char* name : {"new/arena.db", "new/arena.draft", "new/host.invite"})
    EXPECT_FALSE(std::filesystem::exists(host.folder / name));
}

// Ada has a ship in each of two arenas.
class DeletedEntrant : public testing::Test {
 protected:
  DeletedEntrant() {
    const Destination ada = new_entrant(server.as_host(), "Ada");
    proto::ClientMessage launch = launch_request("Dart", file);
    ask(ada, launch);
    launch.set_arena("past");
    ask(ada, launch);
  }

  bool has_trace() const {
    const std::string weights(reinterpret_cast<const char*>(file.pilot.weights.data()), 16);
    return (contents(server.data() + "/arena.db-wal") + contents(server.data() + "/arena.db"))
               .find(weights) != std::string::npos;
  }

  const std::string one_arena = "[[arena]]\nships = 2\nlearner = 'quick'\n";
  const PilotFile file = pilot_number(1);
  TempFolder folder;
  Server server{{"--config", folder.write("a.toml", one_arena + one_arena + "name = 'past'")}};
};

TEST_F(DeletedEntrant, LeavesNoPilotInAnyArenaPastOrPresent) {
  folder.write("a.toml", one_arena);
  server.restart(SIGTERM);
  eventually([&] { return has_trace(); });
  ask(server.as_host(), league_request(Request::DELETE_ENTRANT, {"Ada"}));
  eventually([&] { return !has_trace(); });
}

TEST_F(DeletedEntrant, LeavesNoneWhenTheServerDiesBeforeItsArenasAreRewritten) {
  server.stop(SIGTERM);
  Database(server.data() + "/arena.db").run("DELETE FROM entrants");
  folder.write("a.toml", one_arena);
  server.start();
  await_log(server, "checkpoint of arena past held a deleted entrant's ships");
  eventually([&] { return !has_trace(); });
}

}  // namespace
}  // namespace arena::test
