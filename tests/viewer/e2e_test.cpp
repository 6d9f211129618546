// The real viewer on a real server, as a second client sees it.
#include <gmock/gmock.h>

#include <csignal>

#include <thread>
#include "client/connection/client.hpp"
#include "client/viewer/model/camera.hpp"
#include "client/viewer/model/layout.hpp"
#include "client/viewer/model/moment.hpp"
#include "client/viewer/model/session.hpp"
#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "tests/viewer/desktop.hpp"
#include "tests/viewer/made_up.hpp"

namespace arena::viewer {
namespace {

using test::Desktop;
using testing::HasSubstr;

const test::Arguments kSmallArena{"--course", "classic", "--learner", "quick", "--ships", "3"};

// A second client, logged in as the host so that it can hold the ships still.
class Witness {
 public:
  explicit Witness(const test::Server& server, const std::string& arena = "")
      : client_(loop_, server.as_host(),
                {.stage = [this](const Stage& sent) { stage = sent; },
                 .scene =
                     [this](const Sight& sent) {
                       scene = sent;
                       arrivals.insert(arrivals.end(), sent.arrivals.begin(), sent.arrivals.end());
                     }}) {
    proto::ClientMessage message;
    message.mutable_watch()->set_arena(arena);
    client_.request(message);
    set_paused(true);
  }

  bool sees(const std::function<bool()>& condition) {
    return loop_.run_until(condition, std::chrono::seconds(60));
  }
  bool sees_target() {
    return sees([this] { return !scene.targets.empty(); });
  }
  void set_paused(bool paused) {
    proto::ClientMessage message;
    message.mutable_set_pace()->set_paused(paused);
    message.mutable_set_pace()->set_speed(paused ? 1 : 8);
    client_.request(message);
    EXPECT_TRUE(sees([&] { return scene.paused == paused; }));
  }
  Point target() const { return to_pixels(scene.targets.at(0).x, scene.targets.at(0).y); }
  // Where a viewer that shows the whole arena draws `position`.
  Point on_screen(Point position) const {
    return Camera(bounds(stage).size(), Layout(Desktop::kWindowSize, false).viewport)
        .to_screen(position);
  }

  Stage stage;
  Sight scene;
  std::vector<Scene::Arrival> arrivals;

 private:
  net::Loop loop_;
  Client client_;
};

// Far from the corner of the classic course where ships start and have their goals.
constexpr Point kEmptySpace{560, 300};

class ViewerAtScale : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, ViewerAtScale, testing::Values(1, 2));

TEST_P(ViewerAtScale, AClickPlacesATargetADragMovesItAndAShipReachesIt) {
  const test::Server server(kSmallArena);
  Witness witness(server);
  Desktop desktop({server.address().text()}, GetParam());

  desktop.click(witness.on_screen(kEmptySpace));
  ASSERT_TRUE(witness.sees_target());
  EXPECT_LT(length(witness.target() - kEmptySpace), 2);
  const std::uint32_t target = witness.scene.targets[0].id;

  const Point elsewhere{420, 220};
  desktop.drag(witness.on_screen(kEmptySpace), witness.on_screen(elsewhere));
  ASSERT_TRUE(witness.sees([&] { return length(witness.target() - elsewhere) < 2; }));

  witness.set_paused(false);
  ASSERT_TRUE(witness.sees([&] { return !witness.arrivals.empty(); }));
  EXPECT_EQ(witness.arrivals[0].target, target);
  EXPECT_LT(length(to_pixels(witness.arrivals[0].x, witness.arrivals[0].y) - elsewhere), 2);

  desktop.press("Escape");
  EXPECT_EQ(desktop.viewer().wait(), 0);
}

TEST(Viewer, InALargeArenaGetsWhatItLooksAtAndItsShipEvenAfterARestart) {
  test::Server server({"--ships", "3000", "--learner", "classic"});
  Notices notices;
  Session session({server.address()}, "", 2999, notices);
  Rect view{{0, 0}, {1e6, 1e6}};
  const auto comes_to_see = [&](const auto& holds) {
    for (int turn = 0; turn < 6000; ++turn) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      session.poll(0.01F);
      if (!session.connected()) continue;
      session.look_at(view, 0.01F);
      if (holds(session.feed()->timeline.newest())) return true;
    }
    return false;
  };
  EXPECT_TRUE(comes_to_see([](const Sight& sight) {
    return sight.part->density && sight.part->ids == std::vector{2999};
  }));
  view = {{3000, 2000}, {5000, 3000}};
  const auto has_view = [&](const Sight& sight) {
    return sight.part->detail && Rect::of(*sight.part->detail).contains(view) && sight.row(2999);
  };
  EXPECT_TRUE(comes_to_see(has_view));
  const std::uint64_t serial = session.feed()->serial;
  server.restart(SIGTERM);
  EXPECT_TRUE(comes_to_see(
      [&](const Sight& sight) { return session.feed()->serial != serial && has_view(sight); }));
}

TEST(Viewer, OnlyTheHostTurnsGravityOff) {
  const test::Server server(kSmallArena);
  Witness witness(server);
  {
    Desktop spectator({server.address().text()});
    spectator.press("g");
    // Requests are handled in order, so the key has had its chance once the target shows.
    spectator.click(witness.on_screen(kEmptySpace));
    ASSERT_TRUE(witness.sees_target());
    EXPECT_TRUE(witness.scene.gravity);
  }
  Desktop host({"--invite", server.host_invite_file()});
  host.press("g");
  EXPECT_TRUE(witness.sees([&] { return !witness.scene.gravity; }));
}

TEST(Viewer, ReturnsToItsArenaAndShipAfterARestart) {
  const test::TempFolder folder;
  test::Server server({"--config", folder.write("arenas.toml",
                                                "[[arena]]\nname = 'first'\nships = 2\n"
                                                "[[arena]]\nname = 'second'\nships = 3\n")});
  Desktop desktop({"--invite", server.host_invite_file(), "--arena", "second", "--follow", "1"});
  server.process().signal(SIGKILL);
  desktop.await_title("Connecting");
  server.restart(SIGKILL);
  desktop.await_title("second: live");

  Witness witness(server, "second");
  const auto before = witness.scene.columns[Scene::kStatus];
  auto expected = before;
  expected.at(1) ^= Scene::kLearning;
  desktop.press("space");
  ASSERT_TRUE(witness.sees([&] { return witness.scene.columns[Scene::kStatus] != before; }));
  EXPECT_EQ(witness.scene.columns[Scene::kStatus], expected);
}

TEST(Viewer, PlaysARecordingAndSeeksInIt) {
  const test::TempFolder folder;
  Desktop desktop({folder.write("match.replay", test::recording_of(600))});
  desktop.press("space");
  desktop.press("Home");
  desktop.await_title("match.replay: 0:00 paused");
  desktop.press("Right");
  desktop.await_title("0:05 paused");
  desktop.click(Layout(Desktop::kWindowSize, false).control_bar.inside({0.6F, 0.5F}));
  desktop.await_title(" [3-7]:.. paused");
  for (const char* key : {"End", "Left", "plus", "plus"}) desktop.press(key);
  desktop.await_title("9:55 paused");
  desktop.press("space");
  desktop.await_title("10:00 paused");
}

TEST(Viewer, SavesTheFollowedPilot) {
  const test::Server server(kSmallArena);
  Witness witness(server);
  Desktop desktop({server.address().text(), "--follow", "1"});
  const std::string stem = lower_case(witness.stage.ship_name(1));
  desktop.press("s");
  desktop.press("s");
  ASSERT_TRUE(witness.sees(
      [&] { return std::filesystem::exists(desktop.folder() / (stem + "-2.pilot")); }));
  const test::Finished outcome =
      test::run({test::program("arena"), "inspect", desktop.folder() / (stem + ".pilot")});
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.output, HasSubstr("quick"));
}

TEST(Viewer, TheHostBoardsSteersAndLeaves) {
  const test::Server server(kSmallArena);
  Witness witness(server);
  witness.set_paused(false);
  Desktop desktop({"--invite", server.host_invite_file()});
  desktop.press("b");
  desktop.await_title("flying");
  ASSERT_TRUE(witness.sees([&] { return witness.scene.ships() == 4; }));
  EXPECT_TRUE(has_status(witness.scene, 3, Scene::kDriven));

  const float start = witness.scene.position(3).x;
  desktop.hold("Right");
  EXPECT_TRUE(witness.sees([&] { return witness.scene.position(3).x > start + 100; }));

  desktop.press("Escape");
  EXPECT_TRUE(witness.sees([&] { return witness.scene.ships() == 3; }));
  desktop.await_title("live");
}

test::Finished run_without_display(test::Arguments flags) {
  flags.insert(flags.begin(), test::program("arena-viewer"));
  return test::run(flags, {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=dummy"});
}

TEST(Viewer, TakesAScreenshotWithoutADisplayButOpensNoWindow) {
  const test::Server server(kSmallArena);
  const test::TempFolder folder;
  const std::string address = server.address().text();
  ASSERT_EQ(
      run_without_display({address, "--follow", "0", "--screenshot", folder / "a.png"}).status, 0);
  EXPECT_THAT(read_file(folder / "a.png", 1 << 24), testing::StartsWith("\x89PNG"));

  const test::Finished outcome = run_without_display({address});
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("no display"));
}

TEST(Viewer, TakesAScreenshotOfARecordingAndRefusesABadOne) {
  const test::TempFolder folder;
  const auto shoot = [&](const std::string& file) {
    return run_without_display({file, "--screenshot", folder / "a.png", "--after", "0.1"});
  };
  const std::string bytes = test::recording_of(2);
  for (const std::string& file :
       {folder / "missing.replay", folder.write("empty.replay", ""), folder.write("text", "hello"),
        folder.write("cut.replay", bytes.substr(0, bytes.size() / 2))}) {
    const test::Finished outcome = shoot(file);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr(file));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
  }
  ASSERT_EQ(shoot(folder.write("whole.replay", bytes)).status, 0);
  EXPECT_THAT(read_file(folder / "a.png", 1 << 24), testing::StartsWith("\x89PNG"));
}

TEST(Viewer, FailsWithTheCause) {
  test::Server server(kSmallArena);
  const test::TempFolder folder;
  const auto errors = [&](const std::string& flag, const std::string& value) {
    const test::Finished outcome = run_without_display(
        {server.address().text(), "--screenshot", folder / "a.png", flag, value});
    EXPECT_NE(outcome.status, 0);
    return outcome.errors;
  };
  EXPECT_THAT(errors("--arena", "nowhere"), HasSubstr("nowhere"));
  EXPECT_THAT(errors("--follow", "3"), HasSubstr("--follow"));
  EXPECT_THAT(errors("--size", "big"), HasSubstr("--size"));
  server.process().signal(SIGTERM);
  server.process().wait();
  EXPECT_THAT(errors("--after", "1"), HasSubstr("refused"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

}  // namespace
}  // namespace arena::viewer
